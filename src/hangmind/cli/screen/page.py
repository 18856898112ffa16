"""What every screen of the app can do: work in the background, and prompt for an answer."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from threading import Thread
from typing import ClassVar, TypeVar, cast

from textual.app import App, ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, Static

from hangmind.game.errors import HangmindError
from hangmind.game.text import printable, tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.options import GameOptions, read_shape
from hangmind.gameplay.round import Round
from hangmind.gameplay.session import Session
from hangmind.gameplay.themes import Theme
from hangmind.solver import CancelScope
from hangmind.strategies.simple import LONGEST_SECRET

_Answer = TypeVar("_Answer")

_Result = TypeVar("_Result")

# Long enough that an instant answer causes no flicker.
_PATIENCE = 0.2


async def _in_background(work: Callable[[], _Result]) -> _Result:
    """Run `work` in a thread. Leaving the page cancels the wait, and with it any search."""
    future, scope = Future[_Result](), CancelScope()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                with scope:
                    future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, daemon=True).start()  # a pool's thread would hold up quitting
    try:
        return await asyncio.wrap_future(future)
    finally:
        scope.cancel()


class GameApp(App[Exception]):
    """What the pages share. Its result is the error that ended it, if one did."""

    session: Session
    game_theme: Theme
    next_game: tuple[GameOptions, Vocabulary] | None
    """What `deal` starts."""

    @abstractmethod
    def deal(self, page: "Page") -> None:
        """Start the next game, while `page` shows the wait."""

    @abstractmethod
    def show(self, game: Round) -> None:
        """Open the page on which `game` is played."""


class Page(Screen[None]):
    @property
    def game_app(self) -> GameApp:
        return cast(GameApp, self.app)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The footer reads these, so their descriptions are translated here."""
        return {
            key: each._replace(
                binding=replace(each.binding, description=tr(each.binding.description))
            )
            for key, each in super().active_bindings.items()
        }

    def complain(self, message: str) -> None:
        self.notify(printable(message), severity="warning", markup=False, timeout=8)

    async def attempt(self, work: Callable[[], _Result]) -> _Result | None:
        """Do `work` in the background. If it is refused, say why and give None."""
        timer = self.set_timer(_PATIENCE, lambda: self.add_class("thinking"))
        try:
            return await _in_background(work)
        except HangmindError as error:
            self.complain(str(error))
            return None
        except Exception as error:
            # Ending the app in good order restores the terminal; the command then reports it.
            self.game_app.exit(error)
            return None
        finally:
            timer.stop()
            self.remove_class("thinking")
            for problem in self.game_app.session.problems():
                self.complain(problem)


class Prompt(ModalScreen[_Answer | None]):
    """Asks until `read` accepts the answer, and gives its result; None on Escape."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str, read: Callable[[str], _Answer]) -> None:
        super().__init__()
        self._question = question
        self._read = read

    @staticmethod
    def for_shape(options: GameOptions) -> "Prompt[GameOptions]":
        return Prompt(
            tr("Think of a word. How many letters does it have? (Two words: 3 5)"),
            lambda typed: replace(options, shape=read_shape(typed)),
        )

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(self._question, markup=False)
            yield Input(max_length=LONGEST_SECRET)
            yield Static(tr("Enter to answer, Esc to go back"), id="objection", markup=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(self._read(event.value))
        except HangmindError as error:
            objection = self.query_one("#objection", Static)
            objection.update(printable(str(error)))
            objection.add_class("raised")
