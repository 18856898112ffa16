"""Tables for a spreadsheet."""

from collections.abc import Iterator, Sequence

from hangmind.arena.results import Result
from hangmind.game.record import Document

_PAIRING = (
    "player executioner games wins win_rate misses mean_misses forfeits executioner_forfeits"
).split()


def evaluation_rows(games: list[Result], lives: int) -> Iterator[Sequence[object]]:
    """A row for each word."""
    yield "word", "length", "won", "misses", "misses_to_finish", "forfeit"
    for game in games:
        won, needed = int(game.is_won(lives)), game.misses if game.solved else None
        reason = game.forfeit and game.forfeit.reason
        yield game.word, game.length, won, game.charged(lives), needed, reason


def tournament_rows(summary: Document) -> Iterator[Sequence[object]]:
    """A row for each pairing."""
    yield *_PAIRING, "win_rate_low", "win_rate_high", "repeats_one_game"
    for row in summary["results"]:
        cells = [*(row[key] for key in _PAIRING), *(row["win_interval"] or (None, None))]
        rounded = (round(cell, 4) if isinstance(cell, float) else cell for cell in cells)
        yield *rounded, int(row["repeats_one_game"])
