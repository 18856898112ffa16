"""A challenge's private page: how everybody did. Only a server sees a whole class's games."""

from collections.abc import Iterator, Sequence

from hangmind.game.record import Document
from hangmind.gameplay.challenges import word_tally
from hangmind.storage import csv_text
from hangmind.web.catalogue import Address
from hangmind.web.challenges import PUPIL, distinct, present_cover, present_score
from hangmind.web.server.store import ServerStore
from hangmind.web.store import Run


class Csv(str):
    """An answer that is sent as a CSV file."""


def get_results(store: ServerStore, address: Address, key: str) -> Document:
    stored = store.unlock(key)
    runs = _renamed(store.runs(stored))
    counted = [run.scores for run in runs if run.kind == PUPIL]
    return {
        "challenge": present_cover(stored, address),
        "words": [
            word_tally(entry, [scores[index] for scores in counted if index < len(scores)])
            for index, entry in enumerate(stored.challenge.entries)
        ],
        "people": [_row(run) for run in runs if run.kind == PUPIL],
        "uncounted": [_row(run) for run in runs if run.kind != PUPIL],
    }


def _row(run: Run) -> Document:
    return {"id": run.id, "name": run.name, "scores": [*map(present_score, run.scores)]}


def download_results(store: ServerStore, key: str) -> Csv:
    runs = _renamed(store.runs(store.unlock(key)))
    return Csv(csv_text(_lines([run for run in runs if run.kind == PUPIL])))


def _lines(runs: Sequence[Run]) -> Iterator[list[object]]:
    yield ["name", "word", "outcome", "misses", "wrong guesses", "assisted"]
    for run in runs:
        played = zip(run.of.challenge.entries, run.scores, strict=False)
        for entry, (outcome, misses, assisted) in played:
            yield [run.name, entry.word, outcome, len(misses), " ".join(misses), int(assisted)]


def _renamed(runs: Sequence[Run]) -> list[Run]:
    """Runs that were stored by release 1.0.0 may share a name."""
    names = distinct([run.name for run in runs])
    return [run._replace(name=name) for run, name in zip(runs, names, strict=True)]


def delete(store: ServerStore, key: str) -> None:
    store.delete_challenge(store.unlock(key).id)


def remove_run(store: ServerStore, key: str, run: str) -> None:
    store.delete_run(store.unlock(key).id, run)
