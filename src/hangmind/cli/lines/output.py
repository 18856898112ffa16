"""A board, a turn's tables, a game's end and its reveal, as lines."""

from hangmind.cli.drawings import bar, board_line, drawing
from hangmind.cli.lines.console import LineConsole
from hangmind.cli.output import width_of
from hangmind.game.candidates import Candidates
from hangmind.game.patterns import spaced
from hangmind.game.position import Outcome, Position, Turn
from hangmind.game.text import number, tr, tr_plural
from hangmind.gameplay.board import Board
from hangmind.gameplay.reveal import Division, Reveal, divide, samples, turn_by_turn
from hangmind.gameplay.themes import Theme
from hangmind.gameplay.wording import (
    Wording,
    describe,
    family_answer,
    lives_left,
    news,
    other_families,
    secret_was,
    some_of,
    step_lesson,
    step_story,
    step_title,
    summary,
    word_count,
)

_GAP = "   "
_LETTERS = 5
_FAMILIES = 8
_EXAMPLES = 4
_FEW_WORDS = 15
"""Up to this many words, a table shows every one."""


def show_board(out: LineConsole, board: Board, theme: Theme) -> None:
    text = describe(board, theme)
    out.say(text.news)
    hits = [key.label for key in board.keys if key.state == "hit"]
    if out.spoken:
        out.say(tr("Word: {pattern}.", pattern=text.spoken))
        missed = tr("Missed: {letters}", letters=", ".join(board.miss_labels))
        out.say(f"{text.lives_left}. {missed}." if board.misses else f"{text.lives_left}.")
        return
    beside = {
        1: board_line(board.spelled, board.position.vocabulary.alphabet.language),
        3: text.lives_left,
        4: tr("Missed: {letters}", letters=" ".join(board.miss_labels)) if board.misses else "",
        5: tr("Found: {letters}", letters=" ".join(hits)) if hits else "",
    }
    picture = drawing(theme, theme.stage(board.lives, board.starting_lives))
    # What would wrap, and so break the picture, goes under it.
    room = width_of(out.stream) - len(picture[0]) - len(_GAP)
    below = [beside.pop(row) for row in [*beside] if len(beside[row]) > room]
    out.say()
    for row, line in enumerate(picture):
        out.say(f"{line}{_GAP}{beside.get(row, '')}".rstrip())
    for line in below:
        out.say(line)
    out.say()


def show_turn(out: LineConsole, position: Position, theme: Theme) -> None:
    """The last turn in one line, for a game that nobody takes part in."""
    turn = position.turns[-1]
    words = tr_plural("{count} word fits", "{count} words fit", turn.candidates)
    out.say(
        f"{len(position.turns):>2}. {spaced(turn.pattern)}   {news(position)}"
        f" {lives_left(turn.lives, theme)}; {words}."
    )


def show_ending(out: LineConsole, board: Board, theme: Theme) -> None:
    text = describe(board, theme)
    result, *rest = text.closing
    out.say(result, "green" if board.outcome is Outcome.WON else "red", bold=True)
    for sentence in rest:
        out.say(sentence)
    _show_definition(out, board)
    if board.day:
        _show_share(out, text)


def show_word(out: LineConsole, board: Board) -> None:
    """What an ending kept back while the game could still be played on."""
    out.say(secret_was(*board.spellings))
    _show_definition(out, board)


def _show_definition(out: LineConsole, board: Board) -> None:
    if board.definition:
        out.say(f"{board.position.secret}: {board.definition}")


def show_par(out: LineConsole, board: Board, theme: Theme) -> None:
    """What par adds to an ending that has been shown."""
    text = describe(board, theme)
    out.say(text.closing[-1])
    _show_share(out, text)


def explain_turn(out: LineConsole, before: Position, turn: Turn) -> None:
    if not before.candidates:
        return
    few = len(before.candidates) <= _FEW_WORDS
    examples = _FEW_WORDS if few else _EXAMPLES
    out.say(
        "\n"
        + tr_plural(
            "Letter coverage of {count} word:",
            "Letter coverage of {count} words:",
            len(before.candidates),
        )
    )
    coverage = list(before.coverage().items())
    if not few:
        coverage = coverage[:_LETTERS]
    for letter, count in coverage:
        missing = before.candidates.family(letter, ())
        holders = Candidates(missing.word_index, before.candidates.bits ^ missing.bits)
        words = samples(before.vocabulary, holders, examples)
        out.say(f"  {letter} {number(count):>7}  {some_of(words, count)}")
    out.say(tr("Families for {guess}:", guess=repr(turn.guess)))
    families = _FEW_WORDS if few else _FAMILIES
    _show_division(out, divide(before, turn, most=families, words=examples))
    out.say(tr("Words left: {number}", number=turn.candidates))


def show_replay(out: LineConsole, position: Position, theme: Theme, *, tables: bool) -> None:
    start = position.rewound(0)
    out.say(f"{spaced(start.opening)}   {news(start)} {theme.count(start.lives)}.", bold=True)
    for before, turn, after in turn_by_turn(position):
        if tables:
            explain_turn(out, before, turn)
        show_turn(out, after, theme)


def show_reveal(out: LineConsole, reveal: Reveal, theme: Theme) -> None:
    out.say("\n" + tr("The reveal"), bold=True)
    for step in reveal.steps:
        out.say(f"\n{step.number}. {step_title(step, theme)}", bold=True)
        _show_division(out, step, bars=16)
        if story := step_story(step):
            story = tr("Dodged.") + " " + story if step.dodged else story
            out.say(f"  {story}", "magenta" if step.dodged else None)
        if lesson := step_lesson(step):
            out.say(f"  {lesson}", "yellow")
    out.say()
    for sentence in summary(reveal, theme):  # last, as the turns fill more than a screen
        out.say(sentence, bold=True)
    out.say()


def _show_division(out: LineConsole, division: Division, *, bars: int = 0) -> None:
    """A line for each family, with a bar up to `bars` wide."""
    largest = max((family.size for family in division.families), default=1)
    for family in division.families:
        words = some_of(family.samples, family.size)
        if out.spoken:
            kept = tr("kept").capitalize() + ": " if family.kept else ""
            out.say(f"  {kept}{family_answer(family)}, {word_count(family.size)}: {words}")
        else:
            picture = f" {bar(family.size, largest, bars):<{bars}}" if bars else ""
            mark = tr("kept") if family.kept else " " * len(tr("kept"))
            line = f"  {mark} {spaced(family.pattern)} {number(family.size):>7}{picture}  {words}"
            out.say(line, bold=family.kept)
    if others := other_families(division):
        out.say(f"       {others}")


def _show_share(out: LineConsole, text: Wording) -> None:
    out.say("\n" + tr("To share:") + f"\n{text.share}\n")
