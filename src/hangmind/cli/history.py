"""`hangmind replay` and `hangmind stats`: games that have been played."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument

from hangmind.cli import options
from hangmind.cli.drawings import bar
from hangmind.cli.lines.console import LineConsole
from hangmind.cli.lines.output import show_replay
from hangmind.cli.options import ScreenLanguage, choose_screen_language
from hangmind.cli.output import console, emit_json, game_json
from hangmind.game.errors import RecordError
from hangmind.game.position import Outcome
from hangmind.game.text import tr, tr_plural
from hangmind.gameplay.history import History
from hangmind.gameplay.saves import is_open_mystery, read_record
from hangmind.gameplay.stats import Tally, tallies
from hangmind.gameplay.themes import GALLOWS, find_theme
from hangmind.gameplay.wording import secret_was


def replay(
    file: Annotated[Path, Argument(help="A record from `play --save` or from a tournament.")],
    theme: options.Theme = None,
    screen_reader: options.ScreenReader = False,
    screen_language: ScreenLanguage = None,
    json: options.Json = False,
) -> None:
    """Referee a saved game again, and show each turn's families."""
    choose_screen_language(
        screen_language, History().preferences().get("screen language", ""), json=json
    )
    position, record = read_record(file)
    if json:
        emit_json(game_json(position))
        return
    out = LineConsole(sys.stdout, spoken=screen_reader)
    show_replay(
        out, position, find_theme(theme or GALLOWS.name), tables=not is_open_mystery(record)
    )
    out.say()
    if isinstance(note := record.get("note"), str):
        out.say(note, "yellow")
    if position.outcome is not Outcome.UNFINISHED:
        result = (
            tr("The player won.") if position.outcome is Outcome.WON else tr("The player lost.")
        )
        out.say(f"{result} {secret_was(position.secret)}" if position.secret else result, bold=True)
    elif "private" in record:
        resume = tr("`hangmind play --resume {path}` goes on with it.", path=file)
        out.say(tr("The game is unfinished.") + " " + resume)


def stats(screen_language: ScreenLanguage = None, json: options.Json = False) -> None:
    """Show your win rate and streaks by level, and how many misses your games took."""
    history = History()
    choose_screen_language(
        screen_language, history.preferences().get("screen language", ""), json=json
    )
    rows = tallies(history.results())
    if history.problem:
        raise RecordError(history.problem)
    if json:
        emit_json({"levels": [asdict(row) for row in rows]})
    elif rows:
        _show(rows)
    else:
        print(tr("No finished games yet. Run `hangmind` to play one."))


def _show(rows: list[Tally]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(tr("Level"), box=box.SIMPLE_HEAD)
    for heading in (
        tr("Games"),
        tr("Wins"),
        tr("Win rate"),
        tr("Assisted wins"),
        tr("Streak"),
        tr("Best streak"),
    ):
        table.add_column(heading, justify="right")
    for row in rows:
        rate = f"{row.win_rate:.0%}"
        cells = row.games, row.wins, rate, row.assisted_wins, row.streak, row.best_streak
        table.add_row(row.title, *map(str, cells), style="bold" if row is rows[-1] else None)
    console().print(table)
    if verdicts := rows[-1].verdicts:
        print(
            "  "
            + tr_plural(
                "Mystery: {right} of {count} verdict right.",
                "Mystery: {right} of {count} verdicts right.",
                verdicts,
                right=rows[-1].right_verdicts,
            )
        )
    if histogram := rows[-1].misses:
        table = Table(box=box.SIMPLE_HEAD)
        for heading in tr("Misses"), tr("Games"):
            table.add_column(heading, justify="right")
        for misses, games in enumerate(histogram):
            table.add_row(str(misses), str(games), bar(games, max(histogram), 30) if games else "")
        console().print(table)
