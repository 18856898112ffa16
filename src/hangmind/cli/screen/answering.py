"""The screen on which the computer guesses a word that a person keeps in mind."""

from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button

from hangmind.cli.screen.game_page import GamePage, button
from hangmind.cli.screen.page import Prompt
from hangmind.cli.screen.widgets import Word
from hangmind.game.alphabet import BLANK
from hangmind.game.patterns import filled, places_of
from hangmind.game.position import Position
from hangmind.game.text import tr, translatable
from hangmind.gameplay.board import Board
from hangmind.gameplay.round import Round
from hangmind.gameplay.wording import Wording, question


class AnsweringPage(GamePage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", translatable("Move"), key_display="←→"),
        Binding("space", "mark_here", translatable("Mark")),
        *(Binding(str(place + 1), f"mark({place})", show=False) for place in range(9)),
        Binding("enter", "answer", translatable("Answer")),
        Binding("enter", "again", translatable("Play again")),
        Binding("n", "name_word", translatable("Name the word")),
    ]

    def __init__(self, game: Round) -> None:
        super().__init__(game)
        self._asked: tuple[Position, str] | None = None
        self._marked: set[int] = set()
        self._cursor = 0

    @property
    def _guess(self) -> str | None:
        """The guess that awaits an answer, if there is one."""
        return self._asked[1] if self._asked and self._asked[0] is self.game.position else None

    @property
    def _blanks(self) -> tuple[int, ...]:
        return places_of(BLANK, self.game.position.pattern)

    def controls(self) -> ComposeResult:
        with HorizontalGroup(classes="buttons"):
            yield button(tr("Answer"), "answer")
            yield button(tr("Name the word (n)"), "name_word")

    def on_mount(self) -> None:
        self.move(self._ask)

    def _ask(self) -> None:
        if not self.game.position.is_over and self._guess is None:
            guess = self.game.proposal()
            self._marked, self._cursor = set(), self._blanks[0]
            self._asked = self.game.position, guess

    def redraw(self) -> None:
        super().redraw()
        answer = self.query_one("#answer", Button)
        answer.display = self._guess is not None
        answer.label = tr("That is where (Enter)") if self._marked else tr("Not in my word (Enter)")
        self.query_one("#name_word").display = self.check_action("name_word", ())

    def show_word(self, board: Board) -> None:
        if (guess := self._guess) is None:
            super().show_word(board)
            return
        if len(guess) > 1 and self._marked:  # any mark says yes to a whole word
            marked = guess
        else:
            marked = filled(board.spelled, guess, self._marked)
        upper = self.game.position.vocabulary.alphabet.upper
        self.query_one(Word).show(upper(marked), self._marked, self._cursor)

    def news(self, text: Wording) -> list[Content]:
        position = self.game.position
        if (guess := self._guess) is None:
            return super().news(text)
        lines = [
            Content.styled(question(guess, position.vocabulary.alphabet), "bold"),
            Content(tr("If so, mark every place: click it, or press its number.")),
        ]
        if text.remark:
            lines.append(Content.styled(text.remark, "$secondary"))
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        position = self.game.position
        if action in ("step", "mark", "mark_here", "answer"):
            return not position.is_over
        if action == "name_word":
            return position.is_over and position.secret is None
        return super().check_action(action, parameters)

    def action_step(self, step: int) -> None:
        self.move(partial(self._step, step))

    def _step(self, step: int) -> None:
        if self._guess is not None:
            blanks = self._blanks
            self._cursor = blanks[(blanks.index(self._cursor) + step) % len(blanks)]

    @on(Word.Pressed)
    def _click(self, event: Word.Pressed) -> None:
        self.action_mark(event.place)

    def action_mark(self, place: int) -> None:
        self.move(partial(self._mark, place))

    def action_mark_here(self) -> None:
        self.move(lambda: self._mark(self._cursor))

    def _mark(self, place: int) -> None:
        if self._guess is not None and place in self._blanks:
            self._marked ^= {place}
            self._cursor = place

    def action_answer(self) -> None:
        self.move(self._answer)
        self.move(self._ask)

    def _answer(self) -> None:
        if guess := self._guess:
            self.game.answer(guess, tuple(self._marked))

    def action_undo(self) -> None:
        self.move(self.game.undo)
        self.move(self._ask)

    def action_name_word(self) -> None:
        def name(named: Position | None) -> None:
            if named and named.secret:
                self.move(partial(self.game.name, named.secret))

        position = self.game.position
        self.app.push_screen(
            Prompt(tr("What was your word?"), lambda typed: position.named(typed.strip())), name
        )
