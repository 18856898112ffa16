"""The English lists: two sizes of SCOWL, two levels of base words, and the categories."""

from collections.abc import Iterable
from functools import cache, partial

from tools.wordlists import clues, inflection, labels, offensive, scowl
from tools.wordlists.frequency import blended, commonest
from tools.wordlists.giveaway import gives_away
from tools.wordlists.model import Recipes, WordList, category
from tools.wordlists.packages import BuildError
from tools.wordlists.solving import picking

_PLAY_TIER = 35
_EASY, _MEDIUM = 1500, 6000
_EASY_LENGTHS = range(3, 10)
_KNOWN_THING = 0.4  # uses per million
_SHORT_WORDS = labels.words("en", "short")


def recipes() -> Recipes:
    categories = {name: partial(_category, name) for name in labels.clues("categories")}
    categories |= {name: partial(_phrases, name) for name in labels.clues("names_and_sayings")}
    return {
        "en": _for_play,
        "en-easy": lambda: _level("en-easy", "Easy words", _levels()[0]),
        "en-medium": lambda: _level("en-medium", "Medium words", _levels()[1]),
        "en-large": lambda: _level("en-large", "Large dictionary", _large()),
        "en-all": _for_solving,
        **{f"en-{name}": categories[name] for name in sorted(categories)},
    }


def _for_play() -> WordList:
    found = {word: clue for word in _play() if (clue := clues.clue(word))}
    if lacking := sorted(_levels()[1] - found.keys()):
        raise BuildError(f"Write a clue under [reworded] in clues.ini for: {', '.join(lacking)}")
    if telling := [word for word, clue in clues.reworded().items() if gives_away(clue, word)]:
        raise BuildError(f"These are given away by their reworded clues: {', '.join(telling)}")
    return WordList("en", "en", "English", "language", _rated(_play()), found)


def awkward() -> list[str]:
    """The words of en-large, with their inflections, that a game should not end on by choice."""
    labelled = labels.words("en", "awkward") | labels.words("en", "grim")
    return sorted(
        word
        for word in _large()
        if word in _unfit() or labelled & {word, *(base for base, _ in inflection.bases(word))}
    )


def _for_solving() -> WordList:
    return WordList("en-all", "en", "English, for solving", "solving", picking.weights())


def _level(name: str, title: str, words: Iterable[str]) -> WordList:
    return WordList(name, "en", title, "level", _rated(words))


def _category(name: str) -> WordList:
    written = labels.clues("categories")[name]
    for word, clue in written.items():
        if word not in _large() or word in _unfit() or gives_away(clue, word):
            raise BuildError(f"{word!r} in {name} is unknown, unfit or given away by its clue")
    return category("en", name, written, _rated(written))


def _phrases(name: str) -> WordList:
    """A category of entries that no dictionary vouches for, and that may have several words."""
    written = labels.clues("names_and_sayings")[name]
    for entry, clue in written.items():
        if any(gives_away(clue, word) for word in entry.lower().split() if len(word) > 3):
            raise BuildError(f"{entry!r} in {name} is given away by its clue")
    return category("en", name, written)


@cache
def _large() -> dict[str, int]:
    """Every word with its tier."""
    blocked = offensive.blocked_english()
    return {w: tier for w, tier in scowl.words().items() if _is_a_word(w) and w not in blocked}


@cache
def _unfit() -> set[str]:
    return offensive.mature_english() | labels.words("en", "dropped")


@cache
def _play() -> set[str]:
    return {word for word, tier in _large().items() if tier <= _PLAY_TIER} - _unfit()


def _is_a_word(word: str) -> bool:
    """SCOWL also lists the letters, their plurals and some symbols."""
    return len(word) > 2 or word in _SHORT_WORDS


@cache
def _levels() -> tuple[set[str], set[str]]:
    """The commonest base words with a clue. Children know a zebra, though it is seldom said."""
    avoided = labels.words("en", "avoided") | labels.words("en", "grim")
    things = {word for words in labels.clues("categories").values() for word in words}
    bases = {word for word in _play() if _is_base(word)} - avoided
    medium = {*commonest(_rated(bases), _MEDIUM), *(things & bases)}
    short = {word for word in medium if len(word) in _EASY_LENGTHS}
    known_things = {word for word in things & short if blended("en", word) >= _KNOWN_THING}
    return {*commonest(_rated(short), _EASY), *known_things}, medium


def _is_base(word: str) -> bool:
    """A noun, verb or adjective that neither is nor looks like a form of another word."""
    if len(word) < 3 or not clues.is_defined_as_itself(word):
        return False
    if clues.part(word) not in ("noun", "verb", "adj"):
        return False
    if word.endswith("s"):
        return word.endswith(("ss", "us"))
    # GameRunner and number are nouns in their own right, but broken and bigger are not.
    suspect = word.endswith(("ed", "ing")) or clues.part(word) == "adj"
    return not (suspect and any(inflection.bases(word)))


def _rated(words: Iterable[str]) -> dict[str, float]:
    return {word: blended("en", word) for word in words}
