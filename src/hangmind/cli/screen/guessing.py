"""The screen on which a person guesses."""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content

from hangmind.cli.screen.game_page import GamePage, button
from hangmind.cli.screen.widgets import Keyboard, KeyCap
from hangmind.game.alphabet import is_letter
from hangmind.game.errors import IllegalGuess, MalformedGuess
from hangmind.game.text import printable, tr, translatable
from hangmind.gameplay.board import board_of
from hangmind.gameplay.wording import Wording
from hangmind.strategies.simple import LONGEST_SECRET


class GuessingPage(GamePage):
    # During the game every letter is a guess. The verdict uses digits too, so that a letter typed
    # just after the end does not give one by accident.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "hint", translatable("Hint")),
        Binding("space", "whole_word", translatable("Guess the word")),
        Binding("1", "accuse", show=False),
        Binding("2", "acquit", show=False),
        Binding("1", "play_on", show=False),
        Binding("2", "give_up", show=False),
        Binding("c", "share", show=False),
    ]

    _refusal = ""
    _word: str | None = None
    """A whole word, while it is being typed."""

    def controls(self) -> ComposeResult:
        yield Keyboard(self.game.position.vocabulary.alphabet.letters)
        with HorizontalGroup(id="verdict", classes="buttons"):
            yield button(tr("It cheated (1)"), "accuse")
            yield button(tr("It played fair (2)"), "acquit")

    def redraw(self) -> None:
        super().redraw()
        keyboard = self.query_one(Keyboard)
        keyboard.show(board_of(self.game).keys)
        keyboard.display = not self.game.position.is_over
        self.query_one("#verdict").display = self.game.awaits_verdict

    def news(self, text: Wording) -> list[Content]:
        lines = super().news(text)
        if self._word is not None and not self.game.position.is_over:
            entry = Content.assemble(
                tr("The whole word:") + " ", (printable(self._word), "bold"), "▏"
            )
            rule = tr("Enter to guess, Esc to go back. A wrong word counts as a miss.")
            return [entry, Content.styled(rule, "dim"), *lines[1:]]
        if self._refusal:
            lines[0], self._refusal = Content.styled(printable(self._refusal), "$warning"), ""
        elif not self.game.position.turns:
            lines[0] += " " + tr("Type a letter, or click one.")
        if self.game.awaits_verdict:
            lines.append(Content.styled("\n" + tr("Your verdict: was it cheating?"), "bold"))
        return lines

    def on_key(self, event: events.Key) -> None:
        # Space is handled here too: a binding would let the letters typed after it overtake it.
        if self.game.position.is_over:
            return
        if self._word is not None:
            self._edit_word(self._word, event)
        elif event.key == "space":
            self.action_whole_word()
        elif event.character and is_letter(event.character):
            self.move(partial(self._guess, event.character))
        else:
            return
        event.stop()

    def _edit_word(self, word: str, event: events.Key) -> None:
        if event.key in ("enter", "escape"):
            self._word = None
            if event.key == "enter" and word.strip():
                self.move(partial(self._guess, word))
        elif event.key == "backspace":
            self._word = word[:-1]
        elif event.is_printable and len(word) < LONGEST_SECRET:
            self._word = word + (event.character or "")
        self.redraw()

    @on(KeyCap.Pressed)
    def _click(self, event: KeyCap.Pressed) -> None:
        if self._word is None:
            self.move(partial(self._guess, event.letter))
        else:
            self._word += event.letter
            self.redraw()

    def _guess(self, typed: str) -> None:
        if self.game.position.is_over:
            return
        try:
            self.game.guess(typed)
        except (IllegalGuess, MalformedGuess) as error:
            self._refusal = f"{error} " + tr("That costs nothing.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hint", "whole_word"):
            return not self.game.position.is_over
        if action in ("accuse", "acquit"):
            return self.game.awaits_verdict
        return super().check_action(action, parameters)

    def action_hint(self) -> None:
        self.move(self.game.hint)

    def action_whole_word(self) -> None:
        self._word = ""
        self.redraw()

    def action_accuse(self) -> None:
        self.move(partial(self.game.give_verdict, cheated=True))

    def action_acquit(self) -> None:
        self.move(partial(self.game.give_verdict, cheated=False))
