"""Taking a challenge: its cover, a run through its words, and how everybody did."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from secrets import token_urlsafe
from typing import NamedTuple

from hangmind.game.errors import HangmindError
from hangmind.game.position import Outcome
from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.challenges import Challenge, Score, word_tally
from hangmind.gameplay.levels import languages
from hangmind.web import limits
from hangmind.web.fields import label, object_with, one_of
from hangmind.web.games import ID_BYTES, Change, new_record
from hangmind.words import bundled
from hangmind.words.load import default_list

PUPIL, CLASS, TRIAL = KINDS = "pupil", "class", "trial"
"""Who is playing: one pupil, a class on the projector, or the maker. Only pupils are counted."""

_RUN_ID = re.compile(r"[\w-]{22,64}", re.ASCII)


class StoredChallenge(NamedTuple):
    id: str
    challenge: Challenge


class Run(NamedTuple):
    """One person's or one class's way through a challenge."""

    id: str
    name: str
    kind: str
    of: StoredChallenge
    games: list[tuple[str, Score]]
    """The id and the score of each game so far."""

    @property
    def scores(self) -> list[Score]:
        return [score for _, score in self.games]

    @property
    def current_game(self) -> str | None:
        """The id of the game that is under way."""
        if self.games and self.scores[-1].outcome == Outcome.UNFINISHED:
            return self.games[-1][0]
        return None

    @property
    def word_to_deal(self) -> int | None:
        """The number of the next word, unless one is under way or none is left."""
        number = len(self.games) + 1
        return None if self.current_game or number > len(self.of.challenge.entries) else number


def new_run(stored: StoredChallenge, sent: object, others: Mapping[str, str]) -> Run:
    """The run that a request asks for. `others` has the names of the challenge's runs, by id.

    The page chooses the id, so that a request that is sent twice names one run.
    """
    given = object_with(sent, ("id", "name", "kind"))
    run_id, kind = given.get("id") or token_urlsafe(ID_BYTES), one_of(given, "kind", KINDS, PUPIL)
    if not isinstance(run_id, str) or not _RUN_ID.fullmatch(run_id):
        raise HangmindError("id: Send 22 to 64 random letters and digits.")
    taken = [name for other, name in others.items() if other != run_id]
    unnamed = {
        PUPIL: tr("Player {number}", number=len(taken) + 1),
        CLASS: tr("Whole class"),
        TRIAL: tr("Trial"),
    }
    name = label(given, "name", limits.NAME_CHARACTERS) or unnamed[kind]
    return Run(run_id, _distinct([*taken, name])[-1], kind, stored, [])


def _distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after any that came before: Sam, Sam (2)."""
    found: dict[str, str] = {}
    for name in names:
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        unused = next(each for each in numbered if each.casefold() not in found)
        found[unused.casefold()] = unused
    return [*found.values()]


def start_word(challenge: Challenge, number: int) -> Change:
    """The game for one word of the challenge, counted from 1."""
    if challenge.language in languages():
        dictionary = bundled.load(default_list(challenge.language, "en-large"))
    else:
        dictionary = Vocabulary((), challenge.language)
    return new_record(challenge.deal(number, dictionary), challenge.theme)


def present_cover(stored: StoredChallenge, link: str, *, only_here: bool = False) -> Document:
    """All that anyone with the players' `link` may know. It may work on one computer alone."""
    challenge = stored.challenge
    return {
        "id": stored.id,
        "title": challenge.title,
        "words": len(challenge.entries),
        "language": challenge.language,
        "theme": challenge.theme,
        "link": link,
        "qr": _qr_rows(link) if len(link.encode()) <= limits.QR_CHARACTERS else None,
        "only_here": only_here,
    }


@lru_cache(maxsize=256)
def _qr_rows(link: str) -> tuple[str, ...]:
    """A QR code without its margin, with 1 for a dark square."""
    import segno

    return tuple("".join(map(str, row)) for row in segno.make_qr(link).matrix)


def present_run(run: Run) -> Document:
    challenge = run.of.challenge
    return {
        "id": run.id,
        "name": run.name,
        "kind": run.kind,
        "challenge": run.of.id,
        "title": challenge.title,
        "words": len(challenge.entries),
        "games": [
            {
                "id": game_id,
                "word": None if score.outcome == Outcome.UNFINISHED else entry.word,
                "clue_shown": challenge.clues_shown and bool(entry.clue),
            }
            | _present_score(score)
            for (game_id, score), entry in zip(run.games, challenge.entries, strict=False)
        ],
    }


def _present_score(score: Score) -> Document:
    return {"outcome": score.outcome, "misses": len(score.misses), "assisted": score.assisted}


def present_results(challenge: Challenge, runs: Sequence[Run]) -> Document:
    counted = [run.scores for run in runs if run.kind == PUPIL]
    rows = [
        (run.kind, {"id": run.id, "name": name, "scores": [*map(_present_score, run.scores)]})
        for name, run in _named(runs)
    ]
    return {
        "words": [
            word_tally(entry, [scores[index] for scores in counted if index < len(scores)])
            for index, entry in enumerate(challenge.entries)
        ],
        "people": [row for kind, row in rows if kind == PUPIL],
        "uncounted": [row for kind, row in rows if kind != PUPIL],
    }


def result_rows(challenge: Challenge, runs: Sequence[Run]) -> Iterator[list[object]]:
    yield ["name", "word", "outcome", "misses", "wrong guesses", "assisted"]
    for name, run in _named(runs):
        scores = run.scores if run.kind == PUPIL else []
        for entry, (outcome, misses, assisted) in zip(challenge.entries, scores, strict=False):
            yield [name, entry.word, outcome, len(misses), " ".join(misses), int(assisted)]


def _named(runs: Sequence[Run]) -> Iterator[tuple[str, Run]]:
    """Runs that were stored by the first release may share a name."""
    return zip(_distinct([run.name for run in runs]), runs, strict=True)
