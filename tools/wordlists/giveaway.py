"""Whether a clue gives its answer away."""

import re

from tools.wordlists import scowl, wordnet

_LITTLE_WORDS = frozenset(
    "the and for not are was has had its who any all one out off can may from that with".split()
)
_ENDING = re.compile(
    r"(?<=...)(ations?|ions?|ments?|ness|ities|ity|ing|i?ed|i?ers?|ors?|i?es|i?ly|ive|al|ic|[eys])$"
)
_SHARED_START = 4
_MERE_PREFIXES = frozenset(
    "comm comp conc conf cons cont conv disc disp dist expe inst inte inter pres proc prop".split()
)


def gives_away(clue: str, answer: str) -> bool:
    """True if the clue holds the answer, even inside a word, or a word of the same stem."""
    text = clue.lower()
    words = set(re.findall(r"[^\W\d]{3,}", text)) - _LITTLE_WORDS
    # Mice gives away mouse, and sang gives away sing.
    irregular = [wordnet.irregular_bases(part) for part in ("noun", "verb")]
    words |= {base for word in words for bases in irregular for base in bases.get(word, ())}
    return answer in text or any(_related(word, answer) for word in words)


def _related(word: str, answer: str) -> bool:
    start = max(word[:end] for end in range(len(word) + 1) if answer.startswith(word[:end]))
    if len(start) >= _SHARED_START and start not in _MERE_PREFIXES:
        return True
    stem, answer_stem = _stem(word), _stem(answer)
    if {word, stem} & {answer, answer_stem}:
        return True
    if (len(stem) > 3 and stem in answer) or (len(answer_stem) > 4 and answer_stem in word):
        return True
    return _is_part_of(word, answer)


def _stem(word: str) -> str:
    """Rough, but the same for run and running, or bake and baker."""
    return re.sub(r"(?<=..)(.)\1$", r"\1", _ENDING.sub("", word))


def _is_part_of(word: str, answer: str) -> bool:
    """Sun is part of sunlight and tie of untie, but car is no part of carrot's meaning."""
    rests = {answer.removeprefix(word), answer.removesuffix(word)} - {answer}
    return any(
        len(word) > 3 or rest in ("un", "re") or (len(rest) > 3 and rest in scowl.words())
        for rest in rests
    )
