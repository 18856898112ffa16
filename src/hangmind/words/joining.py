"""One vocabulary from several lists, or from one category of them."""

from collections.abc import Sequence

from hangmind.game.errors import WordListError, suggest
from hangmind.game.vocabulary import Vocabulary
from hangmind.words.result import LoadedList

BETWEEN_NAMES = " + "
"""Stands between the lists in the name of a joined one."""


def join_lists(lists: Sequence[LoadedList], category: str | None = None) -> Vocabulary:
    """A word keeps its first spelling and clue, and its highest weight.

    The lists must have been read with the same letter rules.
    """
    name = BETWEEN_NAMES.join(each.vocabulary.name for each in lists)
    alphabet = lists[0].vocabulary.alphabet
    spellings: dict[str, str] = {}
    weights: dict[str, float] = {}
    clues: dict[str, str] = {}
    for loaded in lists:
        own = loaded.vocabulary
        # Each list has its own scale, and a word without a weight counts as 1.
        mean = sum(own.weights.values()) / len(own.weights) if any(own.weights.values()) else 1
        for listed in _members(loaded, category) if category else own.words:
            word = spellings.setdefault(alphabet.lower(listed), listed)
            weights[word] = max(weights.get(word, 0), own.weights.get(listed, mean) / mean)
            if listed in own.clues:
                clues.setdefault(word, own.clues[listed])
    if not spellings:
        raise _no_such_category(lists, name, category or "")
    return Vocabulary(
        spellings.values(),
        alphabet.language.code,
        strict_accents=alphabet.strict,
        name=f"{name} ({category})" if category else name,
        weights=weights if any(each.vocabulary.weights for each in lists) else None,
        clues=clues,
    )


def _members(loaded: LoadedList, category: str) -> list[str]:
    wanted = category.strip().casefold()
    return [x for name, words in loaded.members.items() if name.casefold() == wanted for x in words]


def _no_such_category(lists: Sequence[LoadedList], name: str, category: str) -> WordListError:
    known = dict.fromkeys(each for loaded in lists for each in loaded.members)
    if not known:
        return WordListError(f"There are no categories in {name}, so leave out --category.")
    return WordListError(f"There is no category {category!r} in {name}. {suggest(category, known)}")
