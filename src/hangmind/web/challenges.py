"""Taking a challenge: its cover, and a run through its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from secrets import compare_digest, token_urlsafe
from typing import Annotated

from hangmind.game.errors import HangmindError
from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import languages
from hangmind.gameplay.scores import Score
from hangmind.web import limits
from hangmind.web.catalogue import Address
from hangmind.web.games import new_record
from hangmind.web.store import ID_BYTES, Run, Store, StoredChallenge
from hangmind.web.validation import Closed, Rule, characters, one_of
from hangmind.words import bundled
from hangmind.words.load import default_list
from hangmind.words.spelling import tidy_label

PUPIL, CLASS, TRIAL = KINDS = "pupil", "class", "trial"
"""Who is playing: one pupil, a class on the projector, or the maker. Only pupils are counted."""

_RUN_ID = Rule(
    re.compile(r"[\w-]{22,64}", re.ASCII).fullmatch, "Send 22 to 64 random letters and digits"
)


def get_cover(store: Store, address: Address, challenge: str) -> Document:
    return present_cover(store.challenge(challenge), address)


def present_cover(stored: StoredChallenge, address: Address) -> Document:
    """All that anyone with the players' link may know."""
    challenge, link = stored.challenge, address.of_challenges + stored.id
    return {
        "id": stored.id,
        "title": challenge.title,
        "words": len(challenge.entries),
        "language": challenge.language,
        "theme": challenge.theme,
        "time_limit": challenge.time_limit,
        "points": challenge.points,
        "link": link,
        "qr": _qr_rows(link) if len(link.encode()) <= limits.QR_CHARACTERS else None,
        "only_here": address.only_here,
    }


@lru_cache(maxsize=256)
def _qr_rows(link: str) -> tuple[str, ...]:
    """A QR code without its margin, with 1 for a dark square."""
    import segno

    return tuple("".join(map(str, row)) for row in segno.make_qr(link).matrix)


@dataclass(frozen=True)
class NewRun(Closed):
    id: Annotated[str, _RUN_ID] | None = None
    """The page chooses it, so that a request that is sent twice names one run."""
    name: Annotated[str, characters(limits.NAME_CHARACTERS)] = ""
    kind: Annotated[str, one_of(KINDS)] = PUPIL
    key: str = ""
    """Any other kind needs the teacher's key, or a pupil could learn the words uncounted."""


def check_key(stored: StoredChallenge, key: str) -> None:
    if not compare_digest(key.encode(), stored.teacher_key.encode()):
        raise HangmindError(tr("Only a link from the challenge’s private page can do this."))


def join(store: Store, challenge: str, body: NewRun) -> Document:
    stored, run_id = store.challenge(challenge), body.id or token_urlsafe(ID_BYTES)
    if body.id and store.challenge_of(body.id) not in (None, stored.id):
        raise HangmindError("id: That belongs to another challenge.")
    if body.kind != PUPIL:
        check_key(stored, body.key)
    taken = [name for other, name in store.names(stored.id, body.kind).items() if other != run_id]
    unnamed = {
        PUPIL: tr("Player {number}", number=len(taken) + 1),
        CLASS: tr("Whole class"),
        TRIAL: tr("Trial"),
    }
    wanted = label(body.name, limits.NAME_CHARACTERS) or unnamed[body.kind]
    name = distinct([*taken, wanted])[-1]
    store.add_run(Run(run_id, name, body.kind, stored, {}))
    return get_run(store, run_id)


def label(text: str, longest: int) -> str:
    """`text` on one line, with nothing invisible in it."""
    return " ".join(tidy_label(text)[:longest].split())


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after any that came before: Sam, Sam (2)."""
    found: dict[str, str] = {}
    for name in names:
        unused, number = name, 1
        while unused.casefold() in found:
            number += 1
            unused = f"{name} ({number})"
        found[unused.casefold()] = unused
    return [*found.values()]


def next_game(store: Store, run: str) -> Document:
    """The id of the game that this person is to play now; None when they have played all."""
    found = store.run(run)
    if found.current_game or not found.unplayed:
        return {"game": found.current_game}
    challenge, entry = found.of.challenge, found.unplayed[0]
    if challenge.language in languages():
        dictionary = bundled.load(default_list(challenge.language, "en-large"))
    else:
        dictionary = Vocabulary((), challenge.language)
    game = challenge.deal(entry, dictionary)
    score = Score(word=entry.word, time_limit=challenge.time_limit)
    return {
        "game": store.add_game(new_record(game, challenge.theme, score, found.id), entry.number)
    }


def get_run_of_game(store: Store, game: str) -> Document | None:
    run_id = store.game(game).run
    return get_run(store, run_id) if run_id else None


def get_run(store: Store, run: str) -> Document:
    found = store.run(run)
    scores = present_scores(found)
    return present_run(found) | {
        "kind": found.kind,
        "challenge": found.of.id,
        "title": found.of.challenge.title,
        "games": [
            {"id": game_id, "word": score.word if score.is_finished else None, **scores[number]}
            for number, (game_id, score) in found.games.items()
        ],
    }


def present_run(run: Run) -> Document:
    return {
        "id": run.id,
        "name": run.name,
        "words": run.length,
        "is_done": run.is_done,
        "points": run.total_points,
    }


def present_scores(run: Run) -> dict[int, Document]:
    """By the number of each word."""
    points = run.points
    return {
        number: {
            "outcome": score.outcome,
            "misses": len(score.misses),
            "assisted": score.hints > 0,
            "out_of_time": score.out_of_time,
            "points": points.get(number),
        }
        for number, (_, score) in run.games.items()
    }
