"""The screen on which a person guesses."""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content

from hangmind.game.errors import IllegalGuess, MalformedGuess
from hangmind.game.text import printable
from hangmind.pastime.board import Board, board_of
from hangmind.terminal.screen.question import Question
from hangmind.terminal.screen.table import TablePage, button
from hangmind.terminal.screen.widgets import Keyboard, KeyCap


class GuessingPage(TablePage):
    # Every letter is a guess, so no command sits on one; nor a verdict, lest a late key give it.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "hint", "Hint"),
        Binding("space", "whole_word", "Guess the word"),
        Binding("1", "accuse", show=False),
        Binding("2", "acquit", show=False),
        Binding("c", "share", show=False),
    ]

    _refusal = ""

    def controls(self) -> ComposeResult:
        yield Keyboard(self.game.position.vocabulary.alphabet.letters)
        with HorizontalGroup(id="verdict", classes="buttons"):
            yield button("It cheated (1)", "accuse")
            yield button("It played fair (2)", "acquit")

    def redraw(self) -> None:
        super().redraw()
        keyboard = self.query_one(Keyboard)
        keyboard.show(board_of(self.game, self.host.look).keys)
        keyboard.display = not self.game.position.is_over
        self.query_one("#verdict").display = self.game.awaits_verdict

    def news(self, board: Board) -> list[Content]:
        lines = super().news(board)
        if self._refusal:
            lines[0], self._refusal = Content.styled(printable(self._refusal), "$warning"), ""
        elif not self.game.position.turns:
            lines[0] += " Type a letter, or click one."
        if board.awaits_verdict:
            lines.append(Content.styled("\nYour verdict: was it changing the word?", "bold"))
        return lines

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character.isalpha() and not self.game.position.is_over:
            event.stop()
            self.move(partial(self._guess, event.character))

    @on(KeyCap.Pressed)
    def _click(self, event: KeyCap.Pressed) -> None:
        self.move(partial(self._guess, event.letter))

    def _guess(self, typed: str) -> None:
        if self.game.position.is_over:
            return
        try:
            self.game.guess(typed)
        except (IllegalGuess, MalformedGuess) as error:
            self._refusal = f"{error} That costs nothing."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hint", "whole_word"):
            return not self.game.position.is_over
        if action in ("accuse", "acquit"):
            return self.game.awaits_verdict
        return super().check_action(action, parameters)

    def action_hint(self) -> None:
        self.move(self.game.hint)

    def action_whole_word(self) -> None:
        self.app.push_screen(
            Question("What is the word? A wrong one counts as a miss.", self.game.position.read),
            lambda word: self.move(partial(self._guess, word)) if word else None,
        )

    def action_accuse(self) -> None:
        self.move(partial(self.game.give_verdict, cheated=True))

    def action_acquit(self) -> None:
        self.move(partial(self.game.give_verdict, cheated=False))
