"""The accents in a typed board, which say more than its keys do: `élè_e` is not élevé."""

import re

from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import shape_of
from hangmind.game.vocabulary import Vocabulary


def narrowed(vocabulary: Vocabulary, board: str) -> Vocabulary:
    """The list, less the words that only the accents of `board` rule out."""
    alphabet = vocabulary.alphabet
    if board == alphabet.keys(board):
        return vocabulary
    # A list that never writes an accent, as the English ones do not, cannot be held to it.
    written = "".join(vocabulary.words).lower()
    board = "".join(c if c in written else alphabet.keys(c) for c in board)
    fitting: set[str] = set()
    refuted: set[str] = set()
    for piece in {board, *board.split(), *re.findall(r"\w+", board)}:
        keys = alphabet.keys(piece)
        fits = re.compile(re.escape(keys).replace(BLANK, ".")).fullmatch
        for key in filter(fits, vocabulary.candidates(shape_of(keys))):
            for word in vocabulary.spellings(key):
                if piece == keys or alphabet.has_accents(word, piece):
                    fitting.add(word)
                else:
                    refuted.add(word)
    refuted -= fitting  # another word of the phrase may be one of them
    if not refuted:
        return vocabulary
    return vocabulary.with_words(word for word in vocabulary.words if word not in refuted)


def as_typed(phrase: str, board: str, vocabulary: Vocabulary) -> str:
    """`phrase`, in which each finished word of `board` keeps its own accents: il a, not il à."""
    words = phrase.split(" ")
    homographs = vocabulary.homographs(words)
    pairs = zip(words, board.split(" "), strict=True)
    return " ".join(typed if typed in homographs.get(word, ()) else word for word, typed in pairs)
