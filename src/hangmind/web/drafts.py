"""Making a challenge: reading a list, previewing it, and checking what the page sends."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace

from hangmind.game.errors import HangmindError
from hangmind.game.languages import all_languages
from hangmind.game.position import DEFAULT_LIVES, MOST_LIVES
from hangmind.game.record import Document
from hangmind.game.text import tr, tr_plural
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.challenges import Challenge, Entry
from hangmind.gameplay.themes import BALLOONS, THEMES
from hangmind.strategies.simple import LONGEST_SECRET, checked_secret
from hangmind.web import limits
from hangmind.web.fields import label, object_with, one_of, text
from hangmind.words.decoding import UnknownEncoding
from hangmind.words.limits import ListLimits
from hangmind.words.load import read_bytes
from hangmind.words.result import Overrides

_LIST_LIMITS = ListLimits(limits.CHALLENGE_WORDS, limits.BODY_BYTES, limits.UNPACKED_BYTES)
_LONGEST_FILE_NAME = 255
_WORDS_NAMED = 3


def read_upload(content: bytes, query: Mapping[str, str]) -> Document:
    """What a paste or a file holds. `query` may give its `name`, `language` and any `Overrides`."""
    language = one_of(query, "language", all_languages(), "en")
    name = query.get("name", "the list")[:_LONGEST_FILE_NAME]
    overrides = Overrides(**{each.name: query.get(each.name, "") for each in fields(Overrides)})
    try:
        loaded = read_bytes(content, name, language, limits=_LIST_LIMITS, overrides=overrides)
    except UnknownEncoding as error:  # its own advice is for the command line
        advice = tr(
            "To read {name}, choose the language of its words, or save it as UTF-8.", name=name
        )
        raise UnknownEncoding(advice) from error
    vocabulary, cautions, longest = loaded.vocabulary, [*loaded.cautions], limits.CLUE_CHARACTERS
    if any(len(clue) > longest for clue in vocabulary.clues.values()):
        cautions.append(tr("Clues of more than {most} characters are cut short.", most=longest))
    return {
        "entries": [
            {"word": word, "clue": vocabulary.clues.get(word, "")[:longest]}
            for word in vocabulary.words
        ],
        "skipped": [*map(asdict, loaded.skipped)],
        "notes": [note for note in loaded.notes if note not in cautions],
        "cautions": cautions,
        "repeats": loaded.repeats,
        "layout": loaded.layout,
        "columns": [*map(asdict, loaded.columns)],
        "alternative": asdict(loaded.alternative) if loaded.alternative else None,
    }


def preview(sent: object) -> Document:
    """What its players would meet, and why any of its words cannot be played."""
    challenge = _draft(sent)
    rules = challenge.rules()
    return {
        "clues": challenge.clues(),
        "faults": [_fault(word, rules) for word, _ in challenge.entries],
        "keyboard_warning": _keyboard_warning(challenge),
        "title_warning": _title_warning(challenge),
    }


def challenge_from_fields(sent: object) -> Challenge:
    """The challenge that a request describes, once every word is known to be playable."""
    challenge = _draft(sent)
    rules = challenge.rules()
    for number, (word, _) in enumerate(challenge.entries, 1):
        if fault := _fault(word, rules):
            raise HangmindError(tr("Word {number}: {fault}", number=number, fault=fault))
    return replace(challenge, title=challenge.title or tr("A word challenge"))


def _draft(sent: object) -> Challenge:
    given = object_with(sent, [each.name for each in fields(Challenge)])
    entries, lives = given.get("entries"), given.get("lives", DEFAULT_LIVES)
    if not isinstance(entries, list) or not entries:
        raise HangmindError(tr("A challenge needs at least one word."))
    if len(entries) > limits.CHALLENGE_WORDS:
        most = limits.CHALLENGE_WORDS
        raise HangmindError(tr("A challenge can have at most {most} words.", most=most))
    if type(lives) is not int or not 1 <= lives <= MOST_LIVES:
        raise HangmindError(tr("The lives must be a number from 1 to {most}.", most=MOST_LIVES))
    return Challenge(
        title=label(given, "title", limits.TITLE_CHARACTERS),
        language=one_of(given, "language", all_languages(), "en"),
        entries=tuple(map(_entry, entries)),
        lives=lives,
        theme=one_of(given, "theme", THEMES, BALLOONS.name),
        clues_shown=one_of(given, "clues_shown", (True, False), default=True),
    )


def _entry(sent: object) -> Entry:
    given = object_with(sent, Entry._fields)
    word = text(given, "word", LONGEST_SECRET)
    return Entry(" ".join(word.split()), label(given, "clue", limits.CLUE_CHARACTERS))


def _fault(word: str, rules: Vocabulary) -> str | None:
    try:
        checked_secret(word, rules)
    except HangmindError as error:
        return str(error)
    return None


def _keyboard_warning(challenge: Challenge) -> str | None:
    if not (odd := challenge.foreign_words()):
        return None
    own = Vocabulary((), challenge.language).alphabet
    return tr_plural(
        "Not every letter of {words} is {language}, so every word gets {count} key in place of"
        " {usual}. Check the spelling and the language.",
        "Not every letter of {words} is {language}, so every word gets {count} keys in place of"
        " {usual}. Check the spelling and the language.",
        len(challenge.rules().alphabet.letters),
        words=_named(odd),
        language=own.language.name,
        usual=len(own.letters),
    )


def _title_warning(challenge: Challenge) -> str | None:
    if not (given_away := challenge.words_in_title()):
        return None
    return tr("Players see the title, and it gives away {words}.", words=_named(given_away))


def _named(words: list[str]) -> list[str]:
    named = [tr("“{word}”", word=word) for word in words[:_WORDS_NAMED]]
    if others := len(words) - len(named):
        named.append(tr_plural("{count} more", "{count} more", others))
    return named
