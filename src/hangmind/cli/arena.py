"""`hangmind evaluate` and `hangmind tournament`, which share flags, workers and output."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Option

from hangmind.arena import DEFAULT_PLAYER, DEFAULT_SEED, DEFAULT_TIME_LIMIT
from hangmind.cli import options
from hangmind.cli.output import console, emit_json, notice, progress
from hangmind.game.errors import HangmindError
from hangmind.game.position import DEFAULT_LIVES
from hangmind.storage import check_output, write_csv, write_text
from hangmind.words.result import Overrides

if TYPE_CHECKING:
    from rich.console import RenderableType


_RUNNING, _REPORTS = "Running", "Reports"

_Summary = TypeVar("_Summary")

Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same result.")]
Jobs = Annotated[
    int | None,
    Option(metavar="N", help="Processes to use. Default: one per core.", rich_help_panel=_RUNNING),
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Dask cluster instead.", rich_help_panel=_RUNNING),
]
TimeLimit = Annotated[
    float,
    Option(
        metavar="SECONDS",
        help="Processor time for each move of outside code. "
        "By the clock, a move may take three times this, plus 1 s.",
        rich_help_panel=_RUNNING,
    ),
]
Report = Annotated[
    Path | None,
    Option(metavar="FILE.html", help="Write one page with charts.", rich_help_panel=_REPORTS),
]
Csv = Annotated[
    Path | None,
    Option(metavar="FILE", help="Write a table for a spreadsheet.", rich_help_panel=_REPORTS),
]


def refuse_bad_outputs(report: Path | None, csv: Path | None, *inputs: str | None) -> None:
    if report and csv and report.resolve() == csv.resolve():
        raise HangmindError(f"{report} cannot be both the report and the table.")
    for path, suffix in (report, ".htm"), (csv, ".csv"):
        if path:
            check_output(path, suffix, *inputs)


def write_summary(
    summary: _Summary,
    *,
    tables: Callable[[_Summary], Iterable["RenderableType"]],
    rows: Iterable[Sequence[object]],
    page: Callable[[_Summary], str],
    csv: Path | None,
    report: Path | None,
    json: bool,
) -> None:
    """Write the files that were asked for, then print the tables or the JSON."""
    from hangmind.arena.results import to_json

    # The files come first, so that a closed pipe loses nothing.
    # The results are printed even if a file cannot be written.
    try:
        if csv:
            write_csv(csv, rows)
        if report:
            write_text(report, page(summary))
    finally:
        if json:
            emit_json(to_json(summary))
        else:
            _show(tables(summary))


def _show(tables: Iterable["RenderableType"]) -> None:
    from rich.text import Text

    screen = console()
    for part in tables:
        screen.print(part, soft_wrap=isinstance(part, Text))  # so that a command can be copied


def evaluate(
    player: Annotated[
        str, Option(metavar="NAME", help="A built-in player, a plug-in, a file or run:COMMAND.")
    ] = DEFAULT_PLAYER,
    secrets: Annotated[
        str | None,
        Option(metavar="LIST", help="The words to guess, if not the ones that the player knows."),
    ] = None,
    lives: options.Lives = DEFAULT_LIVES,
    seed: Seed = DEFAULT_SEED,
    words: options.Words = None,
    length: options.Length = None,
    language: options.Language = None,
    strict_accents: options.StrictAccents = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    report: Report = None,
    csv: Csv = None,
    json: options.Json = False,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Play one player against every word of a list.

    Shows the win rate and the misses, by length and by lives, and the hardest words.

    Example: `hangmind evaluate --player planner --report planner.html`
    """
    from hangmind.arena import evaluation
    from hangmind.arena.report import html, text
    from hangmind.arena.runner import Rules

    overrides = Overrides(layout, separator, columns, encoding)
    rules = Rules(lives, length, seed, time_limit)
    refuse_bad_outputs(report, csv, *words or (), secrets, player)
    options.note_namesakes(player)
    known = options.load_vocabulary(words, language, strict_accents, overrides)
    hidden = None
    if secrets:
        code, strict = known.alphabet.language.code, known.alphabet.strict
        hidden = options.load_vocabulary([secrets], code, strict, overrides)
    run = evaluation.evaluate(
        known,
        player,
        hidden,
        rules,
        warn=notice,
        jobs=jobs,
        scheduler=scheduler,
        progress=partial(progress, "Playing"),
    )
    write_summary(
        evaluation.summarize(run),
        tables=text.evaluation_tables,
        rows=text.evaluation_rows(run.games, lives),
        page=html.evaluation_page,
        csv=csv,
        report=report,
        json=json,
    )


_PLAYERS = ("simple", "clever", "ngram")
_EXECUTIONERS = ("simple", "clever")
_ASSUMED_UNCHANGED = (
    "The entrants' code is as it was then, and any data that it reads is assumed to be. "
    "If that has changed, name a new folder."
)


def _entrants_option(side: str, defaults: tuple[str, ...]) -> object:
    kinds = f"A built-in {side}, a plug-in, a file, or a class as `check` reads it"
    return Option(metavar="NAME", help=f"{kinds}. Repeat it. Default: {', '.join(defaults)}.")


def tournament(
    player: Annotated[list[str] | None, _entrants_option("player", _PLAYERS)] = None,
    executioner: Annotated[list[str] | None, _entrants_option("executioner", _EXECUTIONERS)] = None,
    games: Annotated[int, Option(min=1, metavar="N", help="Games for each pairing.")] = 100,
    lives: options.Lives = DEFAULT_LIVES,
    seed: Seed = DEFAULT_SEED,
    words: options.Words = None,
    length: options.Length = None,
    language: options.Language = None,
    strict_accents: options.StrictAccents = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    results: Annotated[
        Path | None,
        Option(
            metavar="FOLDER",
            help="Keep every game's result here, and go on from those that are here already.",
            rich_help_panel="Reports",
        ),
    ] = None,
    report: Report = None,
    csv: Csv = None,
    json: options.Json = False,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Play every player against every executioner, and rank them.

    With --results, a run that was stopped goes on when the same command is given again.
    A class's code is confined as in `check`. A file or program that you name keeps your rights.

    Example: `hangmind tournament --player clever --player class/ --lives 12 --report class.html`
    """
    from hangmind.arena.entrants import find_entrants, protection_of
    from hangmind.arena.journal import Journal, folder_for
    from hangmind.arena.report import html, text
    from hangmind.arena.results import EXECUTIONER, PLAYER
    from hangmind.arena.runner import Rules
    from hangmind.arena.standings import summarize
    from hangmind.arena.tournament import Tournament
    from hangmind.arena.workers import open_pool

    overrides = Overrides(layout, separator, columns, encoding)
    names = *(player or ()), *(executioner or ())
    refuse_bad_outputs(report, csv, *words or (), *names)
    options.note_namesakes(*names)
    players = find_entrants(PLAYER, player or _PLAYERS, notice)
    executioners = find_entrants(EXECUTIONER, executioner or _EXECUTIONERS, notice)
    vocabulary = options.load_vocabulary(words, language, strict_accents, overrides)
    rules = Rules(lives, length, seed, time_limit)
    contest = Tournament(vocabulary, rules, players, executioners, games)
    if results:
        contest = contest.as_begun(results, notice)
    for line in protection_of(players + executioners, scheduler):
        notice(line)
    runner, run = contest.runner(), contest.identity()
    journal = Journal(results, run) if results else None
    if done := len(journal.results) if journal else 0:
        notice(f"Resuming: {done:,} of {contest.size:,} games were played before.")
        if any(entrant.is_outside_code for entrant in players + executioners):
            notice(_ASSUMED_UNCHANGED)
    with (
        open_pool(runner, jobs, scheduler) as pool,
        progress("Playing", contest.size, done) as advance,
    ):
        played = contest.play(pool, journal, advance)
    summary = summarize(runner, played, results or folder_for(run))
    write_summary(
        summary,
        tables=text.tournament_tables,
        rows=text.tournament_rows(summary),
        page=html.tournament_page,
        csv=csv,
        report=report,
        json=json,
    )
