"""How everybody did on a challenge. Only a server sees a whole class's games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.gameplay.challenges import Challenge
from hangmind.gameplay.scores import ranks, word_tally, written_misses
from hangmind.web.catalogue import Address
from hangmind.web.challenges import (
    PUPIL,
    check_key,
    distinct,
    present_cover,
    present_run,
    present_scores,
)
from hangmind.web.downloads import Download, csv_file
from hangmind.web.server.store import ServerStore
from hangmind.web.store import Run


def get_results(store: ServerStore, address: Address, key: str) -> Document:
    stored = store.unlock(key)
    runs = store.runs(stored)
    pupils = _pupils(runs)
    listed = _listed(stored.challenge)
    # A dropped word keeps its column if anybody has played it.
    played = {number: game.score.word for run in runs for number, game in run.games.items()}
    words = dict(sorted((played | listed).items()))
    return {
        "challenge": present_cover(stored, address),
        "teacher_key": stored.teacher_key,
        "words": [
            _column(number, word, pupils) | {"dropped": number not in listed}
            for number, word in words.items()
        ],
        "people": [_row(run, words) for run in pupils],
        "uncounted": [_row(run, words) for run in runs if run.kind != PUPIL],
    }


def _pupils(runs: Sequence[Run]) -> list[Run]:
    """The runs that count. Those that were stored by release 1.0.0 may share a name."""
    pupils = [run for run in runs if run.kind == PUPIL]
    names = distinct([run.name for run in pupils])
    return [run._replace(name=name) for run, name in zip(pupils, names, strict=True)]


def _listed(challenge: Challenge) -> dict[int, str]:
    return {entry.number: entry.word for entry in challenge.entries}


def _column(number: int, word: str, pupils: Sequence[Run]) -> Document:
    scores = [run.games[number].score for run in pupils if number in run.games]
    played_as = sorted({score.word for score in scores} - {word})
    return {"word": word, "played_as": played_as, **vars(word_tally(scores))}


def _row(run: Run, words: dict[int, str]) -> Document:
    return present_run(run) | {"scores": [*map(present_scores(run).get, words)]}


@dataclass(frozen=True)
class TeacherKey:
    key: str = ""


def get_leaderboard(store: ServerStore, challenge: str, query: TeacherKey) -> list[Document]:
    """For the wall, and so with no word in it."""
    stored = store.challenge(challenge)
    check_key(stored, query.key)
    if not stored.challenge.points:
        return []
    rows = [
        {"name": run.name, "points": run.total_points, "rank": rank}
        for run, rank in _ranked(_pupils(store.runs(stored)))
    ]
    return sorted(rows, key=lambda row: row["rank"])


def _ranked(pupils: Sequence[Run]) -> Iterator[tuple[Run, int]]:
    return zip(pupils, ranks([run.total_points or 0 for run in pupils]), strict=True)


def download_results(store: ServerStore, key: str) -> Download:
    stored = store.unlock(key)
    challenge, pupils = stored.challenge, _pupils(store.runs(stored))
    columns = ["name", "word", "outcome", "misses", "wrong guesses", "assisted"]
    lines = [*_lines(challenge, pupils)]
    if any(line["now listed as"] != line["word"] for line in lines):
        columns += ["now listed as"]
    if challenge.time_limit or any(line["time limit"] for line in lines):
        columns += ["time limit", "seconds", "out of time"]
    if challenge.points:
        columns += ["hints", "points", "total points", "rank"]
    rows = ([line[column] for column in columns] for line in lines)
    # The id's start tells apart two classes' copies that have one title.
    title = tr("{title}, results", title=challenge.title)
    return csv_file(f"{title} {date.today()} {stored.id[:4]}", [columns, *rows])


def _lines(challenge: Challenge, pupils: Sequence[Run]) -> Iterator[Document]:
    listed = _listed(challenge)
    for run, rank in _ranked(pupils):
        points, total = run.points, run.total_points
        for number, (_, score) in run.games.items():
            yield {
                "name": run.name,
                "word": score.word,
                "outcome": score.outcome,
                "misses": len(score.misses),
                "wrong guesses": written_misses(score.misses),
                "assisted": int(score.hints > 0),
                "now listed as": listed.get(number),
                "time limit": score.time_limit,
                "seconds": score.seconds_taken and round(score.seconds_taken),
                "out of time": int(score.out_of_time),
                "hints": int(score.hints),
                "points": points.get(number),
                "total points": total,
                "rank": rank,
            }


def delete(store: ServerStore, key: str) -> None:
    store.delete_challenge(store.unlock(key).id)


def remove_run(store: ServerStore, key: str, run: str) -> None:
    store.delete_run(store.unlock(key).id, run)
