"""A challenge as its maker sees it: storing it, getting it back, and changing it."""

from collections.abc import Sized
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from hangmind.game.errors import HangmindError
from hangmind.game.languages import all_languages
from hangmind.game.position import DEFAULT_LIVES, MOST_LIVES
from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.challenges import Challenge, Entry
from hangmind.gameplay.themes import BALLOONS
from hangmind.strategies.simple import checked_secret
from hangmind.web import limits
from hangmind.web.catalogue import Text, ThemeName
from hangmind.web.challenges import label
from hangmind.web.downloads import Download, csv_file
from hangmind.web.store import Store
from hangmind.web.validation import Closed, characters, items, one_of

AnyLanguage = Annotated[str, one_of(all_languages())]


# People can break these rules from the page, so they are worded in the screen's language.
def _check_entries(entries: Sized) -> None:
    most = limits.CHALLENGE_WORDS
    if not entries:
        raise HangmindError(tr("A challenge needs at least one word."))
    if len(entries) > most:
        raise HangmindError(tr("A challenge can have at most {most} words.", most=most))


def _check_lives(lives: int) -> None:
    if not 1 <= lives <= MOST_LIVES:
        raise HangmindError(tr("The lives must be a number from 1 to {most}.", most=MOST_LIVES))


def _check_time_limit(seconds: int) -> None:
    least, most = limits.SHORTEST_TIME_LIMIT, limits.LONGEST_TIME_LIMIT
    if not least <= seconds <= most:
        raise HangmindError(
            tr(
                "The time for a word must be from {least} to {most} seconds.",
                least=least,
                most=most,
            )
        )


_Clue = Annotated[str, characters(limits.CLUE_CHARACTERS)]
_WordsOfClue = Annotated[tuple[_Clue, ...], items(limits.CLUE_CHARACTERS)]


@dataclass(frozen=True)
class DraftEntry(Closed):
    word: Text = ""
    clue: _Clue = ""
    hidden: _WordsOfClue = ()
    shown: _WordsOfClue = ()
    number: int = 0

    def tidied(self) -> Entry:
        word, clue = " ".join(self.word.split()), label(self.clue, limits.CLUE_CHARACTERS)
        return Entry(word, clue, self.hidden, self.shown, self.number)


@dataclass(frozen=True)
class Draft(Closed):
    entries: Annotated[tuple[DraftEntry, ...], _check_entries]
    title: Annotated[str, characters(limits.TITLE_CHARACTERS)] = ""
    language: AnyLanguage = "en"
    lives: Annotated[int, _check_lives] = DEFAULT_LIVES
    theme: ThemeName = BALLOONS.name
    clues_shown: bool = True
    time_limit: Annotated[int, _check_time_limit] | None = None
    points: bool = False

    def tidied(self) -> Challenge:
        return Challenge(
            label(self.title, limits.TITLE_CHARACTERS),
            self.language,
            tuple(entry.tidied() for entry in self.entries),
            self.lives,
            self.theme,
            self.clues_shown,
            self.time_limit,
            self.points,
        )

    def playable(self, earlier: Challenge | None = None) -> Challenge:
        """The challenge, once every word is known to be playable. It may replace an `earlier`."""
        challenge = self.tidied()
        rules = challenge.rules()
        for number, entry in enumerate(challenge.entries, 1):
            if fault := fault_of(entry.word, rules):
                raise HangmindError(tr("Word {number}: {fault}", number=number, fault=fault))
        return replace(challenge, title=challenge.title or tr("A word challenge")).numbered(earlier)


@dataclass(frozen=True)
class Change(Closed):
    draft: Draft
    revision: int
    """That of the challenge which was edited, so that no tab undoes another's changes."""


def fault_of(word: str, rules: Vocabulary) -> str | None:
    try:
        checked_secret(word, rules)
    except HangmindError as error:
        return str(error)
    return None


def create(store: Store, body: Draft) -> Document:
    challenge = body.playable()
    return {"results_key": store.add_challenge(challenge), "title": challenge.title}


def get_draft(store: Store, key: str) -> Document:
    """The challenge as `change` takes it back."""
    stored = store.unlock(key)
    draft = asdict(stored.challenge)
    draft["entries"] = [entry._asdict() for entry in stored.challenge.entries]
    del draft["last_number"]
    return {"draft": draft, "revision": stored.revision}


def change(store: Store, key: str, body: Change) -> Document:
    """A server keeps the key. Where the key holds the challenge, there is a new one."""
    earlier = store.unlock(key).challenge
    challenge = body.draft.playable(earlier)
    # They are alike when a change is sent again because its answer was lost.
    if challenge.numbered() != earlier.numbered():
        key = store.replace_challenge(key, challenge, body.revision)
    return {"results_key": key, "title": challenge.title}


def download_list(body: Draft) -> Download:
    challenge = body.playable()
    rows = [(entry.word, entry.clue) for entry in challenge.entries]
    return csv_file(tr("{title}, words", title=challenge.title), [("word", "clue"), *rows])
