"""The six files that can be checked, and how a name picks one."""

import re
from pathlib import PurePath

from hangmind.course._checker.evil_class import EVIL_HANGMAN
from hangmind.course._checker.executioners import CLEVER_EXECUTIONER, SIMPLE_EXECUTIONER
from hangmind.course._checker.helpers import HANGMAN
from hangmind.course._checker.players import CLEVER_PLAYER, SIMPLE_PLAYER
from hangmind.course._checker.trial import Subject
from hangmind.game.errors import HangmindError, suggest

SUBJECTS = {
    subject.name: subject
    for subject in (
        HANGMAN,
        SIMPLE_EXECUTIONER,
        SIMPLE_PLAYER,
        CLEVER_EXECUTIONER,
        CLEVER_PLAYER,
        EVIL_HANGMAN,
    )
}
_BY_LETTERS = {name.lower(): subject for name, subject in SUBJECTS.items()}
# What editors and browsers add: `CleverPlayer.py.txt`, `CleverPlayer.py.py`.
_SUFFIX = re.compile(r"(\.py)+(\.txt)?$", re.IGNORECASE)


def _by_letters(name: str) -> Subject | None:
    return _BY_LETTERS.get(re.sub(r"[\W\d_]", "", _SUFFIX.sub("", name)).lower())


def subject_of(path: PurePath) -> Subject | None:
    """What a file's name says it is. `clever_player.py` and `CleverPlayer (1).py` count."""
    return _by_letters(path.name) if _SUFFIX.search(path.name) else None


def subject_named(name: str) -> Subject:
    if subject := _by_letters(name):
        return subject
    raise HangmindError(f"There are no checks for {name!r}. {suggest(name, SUBJECTS)}")
