"""What the two kinds of game screen share: picture, word, news, ending, and a queue of moves."""

from asyncio import Queue
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Footer, Static

from hangmind.cli.drawings import drawing
from hangmind.cli.screen.page import Page
from hangmind.cli.screen.reveal import RevealPage
from hangmind.cli.screen.widgets import Word
from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import places_of
from hangmind.game.position import Outcome
from hangmind.game.text import printable, tr, translatable
from hangmind.gameplay.board import Board, board_of
from hangmind.gameplay.levels import list_title
from hangmind.gameplay.round import Round
from hangmind.gameplay.wording import Wording, describe

_MOST_PIPS = 20


def button(label: str, action: str) -> Button:
    """A button for the mouse. It takes no focus, so that keys keep their meaning."""
    made = Button(label, id=action.partition("(")[0], action=f"screen.{action}", compact=True)
    made.can_focus = False
    return made


class GamePage(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "again", translatable("Play again")),
        Binding("tab", "reveal", translatable("The reveal")),
        Binding("backspace,ctrl+z", "undo", translatable("Undo"), key_display="bksp"),
        Binding("escape", "app.pop_screen", translatable("Menu")),
    ]

    def __init__(self, game: Round) -> None:
        super().__init__()
        self.game = game
        self._moves: Queue[Callable[[], object]] = Queue()

    def compose(self) -> ComposeResult:
        yield Static(id="title", markup=False)
        with VerticalScroll(id="board", can_focus=False):
            with HorizontalGroup(id="scene"):
                yield Static(id="picture", markup=False)
                yield Static(id="status", markup=False)
            yield Word(self.game.position.vocabulary.alphabet.language)
            yield Static(id="news", markup=False)
            yield Static(tr("Thinking…"), classes="wait")
            yield from self.controls()
            with HorizontalGroup(id="ending", classes="buttons"):
                yield button(tr("Play again (Enter)"), "again")
                yield button(tr("Play on (1)"), "play_on")
                yield button(tr("Show the word (2)"), "give_up")
                yield button(tr("The reveal (Tab)"), "reveal")
                yield button(tr("Copy result (c)"), "share")
        yield Footer()

    def controls(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.redraw()
        self.run_worker(self._make_moves())

    def move(self, change: Callable[[], object]) -> None:
        """Change the game, after any moves still waiting: keys typed ahead keep their order."""
        self._moves.put_nowait(change)

    async def _make_moves(self) -> None:
        while True:
            change = await self._moves.get()
            await self.attempt(partial(self._apply, change))
            self.redraw()
            if self.game.awaits_par and not self.game.can_play_on:
                self.run_worker(self._show_par(), group="par", exclusive=True)

    async def _show_par(self) -> None:
        await self.attempt(self.game.find_par)
        self.redraw()

    def _apply(self, change: Callable[[], object]) -> None:
        game = self.game
        before = game.position, len(game.hints), game.verdict
        change()
        if before != (game.position, len(game.hints), game.verdict):
            self.game_app.session.keep(game)

    def redraw(self) -> None:
        game, theme, position = self.game, self.game_app.game_theme, self.game.position
        board = board_of(game)
        text = describe(board, theme)
        stage = theme.stage(board.lives, board.starting_lives)
        marks = [text.title, list_title(position.vocabulary)]
        if board.assisted:
            marks.append(tr("assisted"))
        self.query_one("#title", Static).update(printable("  ·  ".join(filter(None, marks))))
        self.query_one("#picture", Static).update("\n".join(drawing(theme, stage)))
        self.query_one("#status", Static).update(_status(board, text))
        self.query_one("#news", Static).update(Content("\n").join(self.news(text)))
        self.query_one("#ending").display = game.is_settled
        self.query_one("#again").display = self.check_action("again", ()) and not game.can_play_on
        self.query_one("#play_on").display = game.can_play_on
        self.query_one("#give_up").display = game.can_play_on
        self.query_one("#share").display = self.check_action("share", ())
        self.show_word(board)
        self.call_after_refresh(self._make_room)
        self.refresh_bindings()

    def on_resize(self) -> None:
        self.call_after_refresh(self._make_room)

    def _make_room(self) -> None:
        """On a small screen the picture goes first, as the status says all that it does."""
        area, picture = self.query_one("#board"), self.query_one("#picture")
        rest = (child for child in area.displayed_children if child.id != "scene")
        needed = sum(child.virtual_region_with_margin.height for child in rest)
        picture.display = needed + len(drawing(self.game_app.game_theme, 0)) <= area.size.height

    def show_word(self, board: Board) -> None:
        position = self.game.position
        fresh = position.turns[-1].places if position.turns and not position.is_over else ()
        text = board.spelled
        if board.spelled_secret and not board.can_play_on:
            text = board.spelled_secret
        if position.outcome is Outcome.LOST and not board.can_play_on:
            fresh = places_of(BLANK, board.spelled)
        self.query_one(Word).show(position.vocabulary.alphabet.upper(text), set(fresh))

    def news(self, text: Wording) -> list[Content]:
        if not text.closing:
            notes = filter(None, [*text.hints, text.remark])
            return [Content(text.news), *(_line(hint, "$secondary") for hint in notes)]
        result, *rest = text.closing
        colour = "$success" if self.game.recorded.outcome is Outcome.WON else "$error"
        lines = [_line(result, f"bold {colour}"), _line(" ".join(rest))]
        if text.definition:
            lines.append(_line(text.definition, "italic"))
        if text.share and self.game.setup.day:
            lines.append(_line(text.share, "$secondary"))
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game, upcoming = self.game, self.game_app.next_game
        allowed = {
            "again": game.is_settled and upcoming is not None and upcoming[0].can_repeat,
            "reveal": game.is_settled,
            "share": game.is_settled
            and (bool(game.setup.day) or game.is_scored)
            and not game.can_play_on,
            "play_on": game.can_play_on,
            "give_up": game.can_play_on,
            "undo": game.can_undo,
        }
        return allowed.get(action, True)

    def action_again(self) -> None:
        self.game_app.deal(self)

    def action_reveal(self) -> None:
        if self.game.can_play_on:  # the reveal names the word
            self.action_give_up()
        self.app.push_screen(RevealPage(self.game))

    def action_play_on(self) -> None:
        self.move(self.game.play_on)

    def action_give_up(self) -> None:
        self.move(self.game.give_up)

    def action_undo(self) -> None:
        self.move(self.game.undo)

    def action_share(self) -> None:
        self.app.copy_to_clipboard(
            describe(board_of(self.game), self.game_app.game_theme).share or ""
        )
        self.notify(tr("Copied, if this terminal allows it. You can also select the text."))


def _line(text: str, style: str = "") -> Content:
    return Content.styled(printable(text), style)


def _status(board: Board, text: Wording) -> Content:
    lines = [_line(text.lives_left, "bold")]
    if board.starting_lives <= _MOST_PIPS:
        spent = board.starting_lives - board.lives
        lines.append(Content.assemble(("● " * board.lives, "$primary"), ("· " * spent, "dim")))
    if board.misses:
        lines += [
            Content(),
            Content.assemble(tr("Missed") + "  ", (" ".join(board.miss_labels), "$error")),
        ]
    if text.category:
        lines.append(_line(tr("Category") + f"  {text.category}"))
    return Content("\n").join(lines)
