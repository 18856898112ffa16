"""What to tell someone whose board was not read as they may have meant it."""

import re
from collections.abc import Callable

from hangmind.game.alphabet import BLANK, is_letter
from hangmind.game.languages import Language, find_language
from hangmind.game.patterns import shape_of
from hangmind.game.position import Position
from hangmind.game.text import joined, tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.words import bundled

HowToChoose = Callable[[list[Language]], str]
"""Says how to choose one of these languages, which each face does in its own way."""

_LIGATURES = "æœ"


def choose_by_name(languages: list[Language]) -> str:
    if not languages:
        return tr("No bundled language is written that way.")
    names = joined([language.name for language in languages], "or")
    return tr("If you meant another language, choose {names}.", names=names)


def languages_writing(letter: str, among: str) -> list[Language]:
    """The bundled languages that write `letter`, and the most of the letters that it is `among`."""
    codes = dict.fromkeys(entry.language for entry in bundled.catalogue().values())
    written = {code: set(_written(find_language(code))) for code in codes}
    counts = {code: len(own & set(among)) for code, own in written.items() if letter in own}
    return [find_language(code) for code, count in counts.items() if count == max(counts.values())]


def on_folding(vocabulary: Vocabulary, typed: str, how_to_choose: HowToChoose) -> str | None:
    """That letters which the language does not write were read as others, if any were."""
    alphabet, language = vocabulary.alphabet, vocabulary.alphabet.language
    typed = alphabet.lower(typed)
    folded = [
        letter
        for letter in dict.fromkeys(typed)
        if alphabet.keys(letter) != (letter if letter in _LIGATURES else alphabet.accented(letter))
    ]
    if folded:
        # With no language, only the words can tell what is written.
        written = _written(language) if language.code else alphabet.lower("".join(vocabulary.words))
        folded = [letter for letter in folded if letter not in written]
    if not folded:
        return None
    fact = tr(
        "Solving in {name}, with {letters} read as {keys}.",
        name=language.name or vocabulary.name,
        letters=folded,
        keys=[*map(alphabet.keys, folded)],
    )
    return f"{fact} {how_to_choose(languages_writing(folded[0], among=typed))}"


def on_shown_letters(position: Position, typed: str, words_fit: dict[str, bool]) -> str | None:
    """That a shown letter stands in no blank, if that keeps out a word that may well be meant.

    Most Hangman boards keep some word out, as their players know. So it is said only of a board
    with the blanks of a crossword, or of a pattern that `words_fit` says no word fits.
    """
    # Beside underscores, these are as likely to be the end of a sentence.
    crossword = None if BLANK in typed else re.search(r"[?.]", typed.replace("…", "."))
    kept_out = [
        (not fits, position.vocabulary.weight(key), key)
        for pattern, fits in words_fit.items()
        if crossword or not fits
        for key in _kept_out(position, pattern)
    ]
    if not kept_out:
        return None
    *_, key = max(kept_out)
    word, blank = position.vocabulary.spell(key), crossword[0] if crossword else BLANK
    retyped = "".join(blank if c in position.untried else c for c in key)
    if retyped == key:
        return tr("A shown letter stands in no blank, so {word} does not fit.", word=word)
    return tr(
        "A shown letter stands in no blank: type {word} as {pattern}.", word=word, pattern=retyped
    )


def _kept_out(position: Position, pattern: str) -> list[str]:
    """The listed words that would fit `pattern` but for a shown letter in one of its blanks."""
    shown = "".join(filter(is_letter, position.pattern))
    if not shown or BLANK not in pattern:
        return []
    loosely, strictly = (
        re.compile(re.escape(pattern).replace(BLANK, f"[{letters}]")).fullmatch
        for letters in (position.untried + shown, position.untried)
    )
    vocabulary = position.vocabulary
    # Nobody asked for this word, so it is never one to blush at.
    awkward = bundled.awkward_words(vocabulary.alphabet.language.code)
    keys = filter(loosely, vocabulary.candidates(shape_of(pattern)).word_index.words)
    return [key for key in keys if not strictly(key) and key not in awkward]


def _written(language: Language) -> str:
    """Many languages spell the ligatures out, but French is the one that writes them."""
    return language.letters + language.accented + (_LIGATURES if language.code == "fr" else "")
