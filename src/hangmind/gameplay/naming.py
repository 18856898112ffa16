"""The word that a game for people ends on, where several would do."""

from hangmind.game.position import Position
from hangmind.words import bundled
from hangmind.words.load import default_list


def word_to_name(position: Position, last_guess: str) -> str:
    """A cheat's last word: a harmless one if it has any, and of those the commonest."""
    vocabulary = position.vocabulary
    if len(position.candidates) == 1:
        [key] = position.candidates
        was_guessed = vocabulary.alphabet.keys(last_guess) == position.pattern
        typed = vocabulary.as_listed(last_guess) if was_guessed else None  # with its own accents
        return typed or vocabulary.spell(key)
    language = vocabulary.alphabet.language.code or "en"
    awkward = bundled.awkward_words(language)
    # A person's own list seldom says which of its words are common, so a bundled one is asked.
    is_own = not bundled.is_shipped(vocabulary) and language in bundled.catalogue()
    familiar = bundled.load(default_list(language, "en-large")).weights if is_own else {}

    def merit(key: str) -> tuple[bool, float, float, bool]:
        word = vocabulary.spell(key)
        is_drawn = word == position.secret  # so that equal words all get their turn
        return key not in awkward, familiar.get(word, 0), vocabulary.weight(key), is_drawn

    return vocabulary.spell(max(position.candidates, key=merit))


def found_word(position: Position) -> str:
    """The secret of a full board that a person kept in mind. Bare letters stand for any accents."""
    pieces = _pieces(position)
    return " ".join(words[0] if len(words) == 1 else key for key, words in pieces)


def possible_spellings(position: Position) -> tuple[str, ...]:
    """All that `found_word` may stand for. A phrase shows each word's choices: côte/côté."""
    choices = [words for _, words in _pieces(position)]
    return choices[0] if len(choices) == 1 else (" ".join(map("/".join, choices)),)


def _pieces(position: Position) -> list[tuple[str, tuple[str, ...]]]:
    """The whole board if it is listed, or else each of its words, with the ways to spell it."""
    keys = [position.pattern] if position.candidates else position.pattern.split(" ")
    return [(key, position.vocabulary.words_for(key)) for key in keys]
