"""What the kernel and its callers agree on: one record of whole numbers, and the table's shape."""

from ctypes import Structure, c_int64

_FIELDS = (
    # The words of one shape (see `Index`).
    "word_count",
    "alphabet_size",
    "places",  # how many letters a word has
    "letters",  # address; for each word, a mask of its letters
    "cliques",  # address; for each word, the size of its clique, shifted, and its number
    "families",  # address; for each letter and word, the number of its family, in 32 bits
    "weights",  # address, or 0; for each word, its weight
    # Memory.
    "table",  # address
    "stack",  # address
    "tallies",  # address; a zero for each family number, and zeros again afterwards
    # The question.
    "chosen",  # address; the numbers of the candidates, ascending
    "chosen_count",
    "key_offset",  # sets this question's table entries apart from those about other words
    "spare",  # misses that the player can afford, or SUMMING
    "cutoff",
    "breadth",  # letters tried at a large position; 0 for all
    "exact_size",  # positions of at most this many words are not large
    "opening",  # a letter that must be played first, or NO_LETTER
    "shared",  # whether other threads may be asking the same
    "new_buckets",  # if not 0, there is no question: the table is to grow
    "graph",  # if not 0, there is no question: the address of a graph to learn on
    # Limits and progress.
    "work_limit",
    "work",  # positions expanded
    "should_stop",  # address of a Python function, which is called every POLL_INTERVAL positions
    "stop",  # only the searching thread reads or writes it
    # The kernel's own.
    "recursion",  # address of the search function
    "steps",  # of `cover`, of which many make one position's work
    "thread_state",  # Python's, while the GIL is released
    # The answer.
    "value",
    "letter",
)


class SearchRecord(Structure):
    _fields_ = tuple((field, c_int64) for field in _FIELDS)


ENTRY_POINT = "hangmind_search"
POLL_INTERVAL = 4096
"""So many positions take a few milliseconds. Every question gets them, whatever the clock says."""

NO_LETTER = -1
CLIQUE_SIZE_SHIFT = 32

# A table opens with its number of buckets, then marks of what threads are busy with.
BUSY_MARKS = 4096
TABLE_HEAD = 8 + BUSY_MARKS
BUCKET = 8

# A block is 64 words. Its page holds a bitset for each letter, the words' numbers, a bitset of
# the words that open a clique, and the size in the whole list of its first and largest clique.
NUMBERS = 64
STARTS = 128
LARGEST = 130
PAGE = 136

ROW = 64
"""The cells of a row with one number for each letter."""

# A graph is a row of whole numbers (see `LinearProgram`, in honest/linear_program.py).
POSITIONS, WORDS, FIRST_STEP, LAST_STEP = range(4)
MOVES, BRANCHES, CHILDREN, LOSSES, LOST = range(4, 9)  # addresses of 32-bit numbers
ODDS, MOVE_REGRETS, SUMMED_FLOWS, PICKS, WORD_REGRETS, SUMMED_PICKS = range(9, 15)  # of floats
POSITION_CELLS, MOVE_CELLS, WORD_CELLS = range(15, 18)  # of floats to work in
