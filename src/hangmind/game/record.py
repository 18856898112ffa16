"""A game as plain data, and back again through the referee.

A record carries the listed words of its own shape, so it outlives the list that it was played on.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from hangmind.game.alphabet import is_vowel_sign
from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.patterns import places_of, shape_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary

Document = dict[str, Any]

FORMAT = "hangmind-game"
VERSION = 2


def check_version(document: object, format_name: str, newest: int) -> Document:
    """`document`, once it is known to be of this format, in a version that can be read."""
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise RecordError(f"it is not in the {format_name} format")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise RecordError("it has no version")
    if version > newest:
        raise RecordError(f"it has version {version}, which needs a newer Hangmind")
    return document


def moves_of(position: Position) -> Document:
    """What happened, without the words that it was played on."""
    return {
        "lives": position.starting_lives,
        "opening": position.opening,
        "moves": [{"guess": turn.guess, "places": list(turn.places)} for turn in position.turns],
        "secret": position.secret,
    }


def referee(vocabulary: Vocabulary, played: Mapping[str, Any]) -> Position:
    """Play the result of `moves_of` again, checking every move."""
    position = _opened(vocabulary, _field(played, "opening", str), _field(played, "lives", int))
    for number, move in enumerate(_field(played, "moves", list), 1):
        try:
            position = position.after(_field(move, "guess", str), _field(move, "places", list))
        except HangmindError as error:
            raise RecordError(f"move {number} is wrong: {error}") from error
    if played.get("secret") is None:
        return position
    return position.named(_field(played, "secret", str))


def with_stored_letters(vocabulary: Vocabulary, letters: Iterable[str]) -> Vocabulary:
    """`vocabulary` with a key for each of `letters`."""
    # Kept apart by spaces, since Unicode would join some neighbours into one: न and ़ make ऩ.
    return vocabulary.with_letters(" ".join(letters))


def _opened(vocabulary: Vocabulary, opening: str, lives: int) -> Position:
    """The position before the first recorded move.

    Release 1.0.0 did not take vowel signs for letters: it showed them from the start, and gave
    them no keys. They get their keys here, and count as guessed.
    """
    signs = dict.fromkeys(filter(is_vowel_sign, opening))
    if not signs:
        return Position.start(vocabulary, opening, lives)
    position = Position.start(with_stored_letters(vocabulary, signs), shape_of(opening), lives)
    for sign in signs:
        position = position.after(sign, places_of(sign, opening))
    return position


def to_record(position: Position) -> Document:
    return {"format": FORMAT, "version": VERSION, **moves_of(position), "list": list_of(position)}


def list_of(position: Position) -> Document:
    """As much of its list as a game needs: the rules, and the words that fit its first board."""
    vocabulary, alphabet = position.vocabulary, position.vocabulary.alphabet
    keys = vocabulary.commonest_first(vocabulary.candidates(position.opening))
    return {
        "name": vocabulary.name,
        "edition": vocabulary.edition,
        "language": alphabet.language.code,
        "strict_accents": alphabet.strict,
        "letters": alphabet.letters,
        "words": [word for key in keys for word in vocabulary.words_for(key)],
    }


def from_record(document: object) -> Position:
    """The position that a record ends in. Raises RecordError if any part of it is wrong."""
    record = check_version(document, FORMAT, VERSION)
    try:
        return referee(recorded_list(_field(record, "list", dict)), record)
    except HangmindError as error:
        raise RecordError(str(error)) from error


def recorded_list(listed: Mapping[str, Any]) -> Vocabulary:
    """The inverse of `list_of`."""
    words = _field(listed, "words", list)
    if not all(isinstance(word, str) for word in words):
        raise RecordError("its 'words' are not all text")
    vocabulary = Vocabulary(
        words,
        _field(listed, "language", str),
        strict_accents=_field(listed, "strict_accents", bool),
        name=_field(listed, "name", str),
        weights={word: len(words) - rank for rank, word in enumerate(words)},
        edition=None if listed.get("edition") is None else _field(listed, "edition", int),
    )
    return with_stored_letters(vocabulary, _field(listed, "letters", str))


def _field(document: object, key: str, kind: type) -> Any:
    if not isinstance(document, Mapping) or type(document.get(key)) is not kind:
        raise RecordError(f"its {key!r} is missing or of the wrong kind")
    return document[key]
