"""What the kernel and its callers agree on: one record of whole numbers, and the table's shape."""

FIELDS = (
    # The words of one shape (see `Index`).
    "word_count",
    "alphabet_size",
    "letters",  # address; for each word, a mask of its letters
    "cliques",  # address; for each word, the number of its clique
    "families",  # address; for each letter and word, the number of its family, in 32 bits
    # Memory.
    "table",  # address
    "stack",  # address
    "tallies",  # address; a zero for each family number, and zeros again afterwards
    # The question.
    "chosen",  # address; the numbers of the candidates, ascending
    "chosen_count",
    "stamp",  # sets this question's table entries apart from those about other words
    "spare",  # misses that the player can afford, or SUMMING
    "cutoff",
    "breadth",  # letters tried at a large position; 0 for all
    "exact_size",  # positions of at most this many words are not large
    "opening",  # a letter that must be played first, or NO_LETTER
    "shared",  # whether other threads may be asking the same
    "new_buckets",  # if not 0, there is no question: the table is to grow
    "recursion",  # address; the kernel fills it in
    # Limits and progress.
    "work_limit",
    "work",  # positions expanded
    "stop",
    # The answer.
    "value",
    "letter",
)
SEARCH = [(field, "i8") for field in FIELDS]

SUMMING = 127
"""In place of spare misses: no miss is fatal, and the cost is their sum over all the words."""

MOST_LETTERS = 64
MOST_WORDS = 250_000

NO_LETTER = -1
INFINITE = 1 << 40

# A table opens with its number of buckets, then marks of what threads are busy with.
BUSY_MARKS = 4096
TABLE_HEAD = 8 + BUSY_MARKS
BUCKET = 8

# A limb is 64 words. Its page holds a bitset for each letter, the words' numbers, and a bitset
# of the words that open a clique.
NUMBERS = 64
STARTS = 128
PAGE = 136
