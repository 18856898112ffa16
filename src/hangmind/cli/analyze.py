"""`hangmind analyze`: the exact value of each length of a list, and the best words to pick."""

import math
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from math import ceil, floor
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hangmind.cli import options
from hangmind.cli.output import console, emit_json, notice
from hangmind.game.errors import HangmindError
from hangmind.game.position import DEFAULT_LIVES
from hangmind.game.text import counted, printable
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.analysis import BESIDE_THE_TABLE, Analyzer, Goal, LengthResult, lengths_of
from hangmind.solver.proofs import CLOSED
from hangmind.storage import check_output, write_json
from hangmind.strategies.cunning import Picks, best_picks
from hangmind.words.result import Overrides

if TYPE_CHECKING:
    from rich.table import Table

_WORDS_IN_A_ROW, _WORDS_LISTED = 3, 20

_QUIET_SECONDS = 0.5
_LOG_SECONDS = 10
_GOAL_HELP = (
    "`worst`: the misses that a player can guarantee. `wins`: the most words won with --lives. "
    "`average`: the fewest misses, summed over the words. `chance`: the largest share of the "
    "words' weight won with --lives. `honest`: the chance to win with --lives when the word is "
    "kept and both sides randomise."
)
_VALUE_TITLES = {
    Goal.WORST: ["Misses", "Fair lives"],
    Goal.WINS: ["Wins", "Share"],
    Goal.AVERAGE: ["Misses", "Mean"],
    Goal.CHANCE: ["Chance"],
    Goal.HONEST: ["Chance", "Best words"],
}


def analyze(
    goal: Annotated[Goal, Option(help=_GOAL_HELP)] = Goal.WORST,
    words: options.Words = None,
    language: options.Language = None,
    strict_accents: options.StrictAccents = False,
    length: options.Length = None,
    lives: options.Lives = DEFAULT_LIVES,
    time_limit: Annotated[
        float | None,
        Option(min=0, metavar="SECONDS", help="Stop then, and give the bounds reached."),
    ] = None,
    memory: Annotated[
        str, Option(metavar="SIZE", help="The cap on memory, as in 500MB or 4GB.")
    ] = "1GB",
    export: Annotated[
        Path | None, Option(metavar="FILE.json", help="Write the strategy, to use as --player.")
    ] = None,
    best_words: Annotated[
        bool, Option("--best-words", help="Search nothing, and show the best words to pick.")
    ] = False,
    json: options.Json = False,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Prove what perfect play achieves on each length of a list, and its opening letter.

    Ctrl-C stops the search and gives the bounds reached. The next run starts from them.
    """
    overrides = Overrides(layout, separator, columns, encoding)
    if best_words:
        if export or goal not in (Goal.WORST, Goal.HONEST) or lives != DEFAULT_LIVES:
            raise HangmindError(
                "--best-words makes no search, so it takes no --goal, --lives or --export. "
                "To search for the best words, use --goal honest instead."
            )
        _show_best_words(
            options.load_vocabulary(words, language, strict_accents, overrides), length, json
        )
        return
    most_bytes = _read_size(memory)
    if most_bytes <= BESIDE_THE_TABLE:
        notice(
            f"The table will fit in {memory}, but the rest takes up to {BESIDE_THE_TABLE >> 20}MB."
        )
    if time_limit is not None and math.isnan(time_limit):
        raise HangmindError("--time-limit needs a number of seconds.")
    if export:
        if export.suffix.lower() != ".json":
            raise HangmindError(f"--export needs a name that ends in .json, not {export}.")
        check_output(export, ".json", *words or ())
    vocabulary = options.load_vocabulary(words, language, strict_accents, overrides)
    analyzer = Analyzer(vocabulary, goal, lengths_of(vocabulary, length), lives, most_bytes)
    with _progress(analyzer) as tick:
        analyzer.run(time_limit, tick)
    if json:
        results = [_row_json(row) for row in analyzer.results()]
        emit_json({"goal": goal, "lives": analyzer.lives, "results": results})
    else:
        _show(analyzer, vocabulary.name)
    if export:
        notice(f"Writing the strategy to {export}, for use as --player.")
        write_json(export, analyzer.strategy())


def _read_size(text: str) -> int:
    size = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([MG])(?:i?B)?", text.strip(), re.IGNORECASE)
    if not size or not float(size[1]):
        raise HangmindError(f"--memory needs a size such as 500MB or 4GB, not {text!r}.")
    unit = {"M": 2**20, "G": 2**30}[size[2].upper()]
    return int(float(size[1]) * unit)


def _row_json(row: LengthResult) -> dict[str, object]:
    return {
        "length": row.length,
        "words": row.words,
        "lower": row.lower,
        "upper": row.upper,
        "proven": row.proven,
        "letter": row.letter,
        "openings": row.letters,
    } | ({"picks": _picks_json(row.picks)} if row.picks else {})


def _show(analyzer: Analyzer, name: str) -> None:
    lives = counted(analyzer.lives or 0, "life", "lives")
    titles = {
        Goal.CHANCE: f"the largest share of the words' weight that is won with {lives}",
        Goal.HONEST: f"the chance to win with {lives}, if the word is kept and both randomise",
        Goal.WORST: "the misses that a perfect executioner forces from a perfect player",
        Goal.WINS: f"the most words won with {lives}",
        Goal.AVERAGE: "the fewest misses, summed over the words",
    }
    screen, rows = console(), analyzer.results()
    screen.print(printable(f"{name}: {titles[analyzer.goal]}"), style="bold", soft_wrap=True)
    screen.print(_values_table(analyzer.goal, rows))
    if len(rows) == 1 and rows[0].picks and rows[0].upper < 1:
        screen.print("\nThe best words to pick", style="bold")
        screen.print(_picks_table(rows[0].picks))
    if not all(row.proven for row in rows):
        print("\nThe search stopped early. Each range holds the true value, and the strategy found")
        print("achieves its worse end. A longer run starts from these bounds.")


def _values_table(goal: Goal, rows: list[LengthResult]) -> "Table":
    table = _table("Length", "Words", *_VALUE_TITLES[goal], "Opening")
    table.add_column("")
    for row in rows:
        cells = str(row.length), f"{row.words:,}", _value(goal, row), *_derived(goal, row)
        status = "proven" if row.proven else "open"
        table.add_row(*cells, row.letter or "", status, style="" if row.proven else "yellow")
    return table


def _value(goal: Goal, row: LengthResult) -> str:
    return _share_span(row.lower, row.upper) if goal in (Goal.CHANCE, Goal.HONEST) else _span(row)


def _derived(goal: Goal, row: LengthResult) -> list[str]:
    match goal:
        case Goal.WORST:
            return [_span(row, lambda misses: str(misses + 1))]
        case Goal.CHANCE:
            return []
        case Goal.HONEST:
            return [_likeliest(row.picks if row.upper < 1 else {})]
    style = ".2%" if goal is Goal.WINS else ".4f"
    return [_span(row, lambda total: format(total / row.words, style))]


def _span(row: LengthResult, write: Callable[[float], str] = "{:,}".format) -> str:
    return write(row.lower) if row.proven else f"{write(row.lower)} to {write(row.upper)}"


@contextmanager
def _progress(analyzer: Analyzer) -> Iterator[Callable[[], None]]:
    """The bounds so far, on standard error: live in a terminal, and now and then in a log."""
    started = logged = monotonic()

    def status() -> tuple[str, list[LengthResult]]:
        rows = analyzer.results()
        unproven = [row for row in rows if not row.proven]
        done = f"{len(rows) - len(unproven)} of {counted(len(rows), 'length')} proven"
        return f"{monotonic() - started:.0f} s: {done}.", [row for row in unproven if row.letter]

    def log() -> None:
        nonlocal logged
        if monotonic() - logged >= _LOG_SECONDS:
            logged = monotonic()
            headline, rows = status()
            bounds = [f"Length {row.length}: {_value(analyzer.goal, row)}." for row in rows]
            notice(" ".join([headline, *bounds]))

    if not sys.stderr.isatty():
        yield log
        return

    from rich.console import Group
    from rich.live import Live

    def draw() -> None:
        if monotonic() - started >= _QUIET_SECONDS:
            headline, rows = status()
            tables = [_values_table(analyzer.goal, rows)] if rows else []
            live.update(Group(f"{headline} Ctrl-C stops here.", *tables), refresh=True)

    with Live(console=console(stderr=True), auto_refresh=False, transient=True) as live:
        yield draw


def _show_best_words(vocabulary: Vocabulary, length: int | None, json: bool) -> None:
    """The mixes that `cunning` draws from."""
    mixes = {}
    for each in lengths_of(vocabulary, length):
        picks = best_picks(vocabulary, each)
        spelled = {vocabulary.spell(key): share for key, share in picks.words.items()}
        mixes[each] = picks._replace(words=spelled)
    if json:
        emit_json({"results": [_mix_json(each, mix) for each, mix in mixes.items()]})
        return
    screen = console()
    screen.print(
        printable(f"{vocabulary.name}: the best words to pick"), style="bold", soft_wrap=True
    )
    screen.print(_mixes_table(mixes))
    if len(mixes) == 1:
        screen.print("", _picks_table(*(mix.words for mix in mixes.values())))
    if not all(map(_has_bounds, mixes.values())):
        print("\nA mix whose chance is unknown is a rough one. --goal honest finds the best.")


def _has_bounds(mix: Picks) -> bool:
    return mix.upper - mix.lower < 1


def _mix_json(length: int, mix: Picks) -> dict[str, object]:
    bounds = {"lower": mix.lower, "upper": mix.upper}
    return {"length": length, "lives": mix.lives, **bounds, "picks": _picks_json(mix.words)}


def _mixes_table(mixes: Mapping[int, Picks]) -> "Table":
    table = _table("Length", "Lives", "Guesser's chance", "Best words")
    for length, mix in mixes.items():
        chance = _share_span(mix.lower, mix.upper) if _has_bounds(mix) else "unknown"
        table.add_row(str(length), str(mix.lives), chance, _likeliest(mix.words))
    return table


def _picks_json(picks: Mapping[str, float]) -> list[dict[str, object]]:
    return [{"word": word, "probability": share} for word, share in picks.items()]


def _picks_table(picks: Mapping[str, float]) -> "Table":
    table, rest = _table("Word", "Probability"), list(picks.values())[_WORDS_LISTED:]
    for word, share in islice(picks.items(), _WORDS_LISTED):
        table.add_row(printable(word), f"{share:.2%}")
    if rest:
        table.add_row(f"{len(rest):,} more", f"{sum(rest):.2%}", style="dim")
    return table


def _likeliest(picks: Mapping[str, float]) -> str:
    return printable(", ".join(islice(picks, _WORDS_IN_A_ROW)))


def _share_span(lower: float, upper: float) -> str:
    """A range is rounded outwards, so that it still holds the true value."""
    if upper - lower <= CLOSED:
        return f"{upper:.2%}"
    return f"{floor(lower * 10_000) / 10_000:.2%} to {ceil(upper * 10_000) / 10_000:.2%}"


def _table(*titles: str) -> "Table":
    from rich.table import Column, Table

    return Table(*(Column(title, justify="right") for title in titles), box=None, pad_edge=False)
