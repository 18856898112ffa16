"""One vocabulary from several lists, or from one category of them."""

from collections.abc import Iterable, Sequence

from hangmind.game.errors import WordListError, suggest
from hangmind.game.vocabulary import Vocabulary
from hangmind.words.builder import WordListBuilder
from hangmind.words.limits import DEFAULT_LIMITS
from hangmind.words.result import LoadedList

BETWEEN_NAMES = " + "
"""Stands between the lists in the name of a joined one."""

_MOST_NAMED = 30


def join_lists(lists: Sequence[LoadedList], category: str | None = None) -> Vocabulary:
    """The lists must have been read with the same letter rules."""
    name = BETWEEN_NAMES.join(each.vocabulary.name for each in lists)
    alphabet = lists[0].vocabulary.alphabet
    builder = WordListBuilder(alphabet.language.code, DEFAULT_LIMITS)
    for loaded in lists:
        vocabulary, weights = loaded.vocabulary, loaded.vocabulary.weights
        # Each list has its own scale, and a word without a weight counts as 1.
        mean = sum(weights.values()) / len(weights) if any(weights.values()) else 1
        for word in _members(loaded, category) if category else vocabulary.words:
            weight = weights[word] / mean if word in weights else None
            clue, group = vocabulary.clues.get(word, ""), vocabulary.categories.get(word, "")
            builder.add(0, word, clue, group, weight)
    if not builder.accepted:
        raise _no_such_category(lists, name, category or "")
    return builder.finish(f"{name} ({category})" if category else name, alphabet.strict).vocabulary


def _members(loaded: LoadedList, category: str) -> Iterable[str]:
    wanted = category.strip().casefold()
    for name, words in loaded.members.items():
        if name.casefold() == wanted:
            yield from words


def _no_such_category(lists: Sequence[LoadedList], name: str, category: str) -> WordListError:
    known = list(dict.fromkeys(each for loaded in lists for each in loaded.members))
    if not known:
        return WordListError(f"There are no categories in {name}, so leave out --category.")
    advice = suggest(category, known[:_MOST_NAMED])
    return WordListError(f"There is no category {category!r} in {name}. {advice}")
