"""Making a challenge: reading a list, previewing it, and storing it."""

from collections.abc import Sized
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from hangmind.game.errors import HangmindError
from hangmind.game.languages import all_languages
from hangmind.game.position import DEFAULT_LIVES, MOST_LIVES
from hangmind.game.record import Document
from hangmind.game.text import tr, tr_plural
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.challenges import Challenge, Entry
from hangmind.gameplay.themes import BALLOONS
from hangmind.strategies.simple import checked_secret
from hangmind.web import limits
from hangmind.web.catalogue import Text, ThemeName
from hangmind.web.challenges import label
from hangmind.web.store import Store
from hangmind.web.validation import Closed, characters, one_of
from hangmind.words.limits import ListLimits
from hangmind.words.load import read_bytes
from hangmind.words.result import Overrides

_LIST_LIMITS = ListLimits(
    limits.CHALLENGE_WORDS, limits.BODY_BYTES, limits.UNPACKED_BYTES, limits.PARSED_CHARACTERS
)
_LONGEST_FILE_NAME = 255
_WORDS_NAMED = 3

AnyLanguage = Annotated[str, one_of(all_languages())]


@dataclass(frozen=True)
class Upload(Overrides):
    """What a page says of a list's bytes."""

    name: str = "the list"
    language: AnyLanguage = "en"


def read_list(content: bytes, query: Upload) -> Document:
    """What a paste or a file holds. Nothing is stored."""
    name = query.name[:_LONGEST_FILE_NAME]
    overrides = Overrides(query.layout, query.separator, query.columns, query.encoding)
    loaded = read_bytes(content, name, query.language, limits=_LIST_LIMITS, overrides=overrides)
    vocabulary, cautions = loaded.vocabulary, [*loaded.cautions]
    longest = limits.CLUE_CHARACTERS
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


# People can break these two rules from the page, so they are worded in the screen's language.
def _check_entries(entries: Sized) -> None:
    most = limits.CHALLENGE_WORDS
    if not entries:
        raise HangmindError(tr("A challenge needs at least one word."))
    if len(entries) > most:
        raise HangmindError(tr("A challenge can have at most {most} words.", most=most))


def _check_lives(lives: int) -> None:
    if not 1 <= lives <= MOST_LIVES:
        raise HangmindError(tr("The lives must be a number from 1 to {most}.", most=MOST_LIVES))


@dataclass(frozen=True)
class DraftEntry(Closed):
    word: Text = ""
    clue: Annotated[str, characters(limits.CLUE_CHARACTERS)] = ""


@dataclass(frozen=True)
class Draft(Closed):
    entries: Annotated[tuple[DraftEntry, ...], _check_entries]
    title: Annotated[str, characters(limits.TITLE_CHARACTERS)] = ""
    language: AnyLanguage = "en"
    lives: Annotated[int, _check_lives] = DEFAULT_LIVES
    theme: ThemeName = BALLOONS.name
    clues_shown: bool = True

    def tidied(self) -> Challenge:
        entries = tuple(
            Entry(" ".join(entry.word.split()), label(entry.clue, limits.CLUE_CHARACTERS))
            for entry in self.entries
        )
        title = label(self.title, limits.TITLE_CHARACTERS)
        return Challenge(title, self.language, entries, self.lives, self.theme, self.clues_shown)

    def playable(self) -> Challenge:
        """The challenge, once every word is known to be playable."""
        challenge = self.tidied()
        rules = challenge.rules()
        for number, (word, _) in enumerate(challenge.entries, 1):
            if fault := _fault(word, rules):
                raise HangmindError(tr("Word {number}: {fault}", number=number, fault=fault))
        return replace(challenge, title=challenge.title or tr("A word challenge"))


def create(store: Store, body: Draft) -> Document:
    challenge = body.playable()
    return {"results_key": store.add_challenge(challenge), "title": challenge.title}


def preview(body: Draft) -> Document:
    """What its players would meet, and why any of its words cannot be played."""
    challenge = body.tidied()
    rules = challenge.rules()
    return {
        "clues": challenge.clues(),
        "faults": [_fault(word, rules) for word, _ in challenge.entries],
        "keyboard_warning": _keyboard_warning(challenge),
        "title_warning": _title_warning(challenge),
    }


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
