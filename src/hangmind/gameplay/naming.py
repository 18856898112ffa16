"""The word that a game for people ends on, where several would do."""

from hangmind.game.position import Position
from hangmind.words import bundled
from hangmind.words.load import default_list


def word_to_name(position: Position) -> str:
    """A cheat's last word: a harmless one if it has any, and of those the commonest."""
    vocabulary = position.vocabulary
    language = vocabulary.alphabet.language.code or "en"
    awkward = bundled.awkward_words(language)
    # A person's own list seldom says which of its words are common, so a bundled one is asked.
    is_own = vocabulary.edition is None and language in bundled.catalogue()
    familiar = bundled.load(default_list(language, "en-large")).weights if is_own else {}

    def merit(key: str) -> tuple[bool, float, float, bool]:
        word = vocabulary.spell(key)
        is_drawn = word == position.secret  # so that equal words all get their turn
        return key not in awkward, familiar.get(word, 0), vocabulary.weight(key), is_drawn

    return vocabulary.spell(max(position.candidates, key=merit))


def spellings_of_board(position: Position) -> tuple[str, ...]:
    """What a full board may spell. In a phrase that the list lacks, each word shows its choices."""
    words_for = position.vocabulary.words_for
    if position.candidates:
        return words_for(position.pattern)
    return (" ".join("/".join(words_for(key)) for key in position.pattern.split(" ")),)


def spelled_board(position: Position) -> str:
    """A full board in its true spelling. A word that has several keeps its bare letters."""
    keys = [position.pattern] if position.candidates else position.pattern.split(" ")
    choices = {key: position.vocabulary.words_for(key) for key in keys}
    return " ".join(choices[key][0] if len(choices[key]) == 1 else key for key in keys)
