"""The app: which screen is up, and how it ends."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.theme import Theme as Colours

from hangmind.cli.lines.console import LineConsole
from hangmind.cli.screen.answering import AnsweringPage
from hangmind.cli.screen.guessing import GuessingPage
from hangmind.cli.screen.menu import MenuPage
from hangmind.cli.screen.page import GameApp, Page, Prompt
from hangmind.game.text import translatable
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round
from hangmind.gameplay.session import Session
from hangmind.gameplay.themes import Theme

_COLOURS = Colours(
    name="hangmind",
    primary="#e8a94a",
    secondary="#7fb4ca",
    accent="#e8a94a",
    success="#8fca7f",
    warning="#e8c55a",
    error="#ee7b6e",
    foreground="#ece5d8",
    background="#1b1a20",
    surface="#27252e",
    panel="#35323e",
)


class HangmindApp(GameApp):
    TITLE = "Hangmind"
    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", translatable("Quit"), priority=True)
    ]

    def __init__(
        self,
        session: Session,
        theme: Theme,
        next_game: tuple[GameOptions, Vocabulary] | None = None,
        game: Round | None = None,
        notices: Sequence[str] = (),
    ) -> None:
        """Opens on `game` if there is one, else on `next_game`, else on the menu."""
        super().__init__()
        self.session = session
        self.game_theme = theme
        self.next_game = next_game
        self._first = game
        self._notices = notices
        self.register_theme(_COLOURS)
        self.theme = _COLOURS.name

    async def on_mount(self) -> None:
        for name in "SIGTERM", "SIGHUP":
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # not on Windows
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        await self.push_screen(menu := MenuPage())
        for line in self._notices:  # the screen hides what was printed before it
            menu.complain(line)
        if self._first:
            self.show(self._first)
        elif self.next_game:
            self.deal(menu)

    def deal(self, page: Page) -> None:
        page.run_worker(self._deal(page), group="deal", exclusive=True)

    async def _deal(self, page: Page) -> None:
        assert self.next_game is not None
        options, vocabulary = self.next_game
        if options.lacks_shape:
            shaped = await self.push_screen_wait(Prompt.for_shape(options))
            if shaped is None:
                return
            options = shaped
        if game := await page.attempt(lambda: self.session.deal(options, vocabulary)):
            self.show(game)

    def show(self, game: Round) -> None:
        page = AnsweringPage(game) if game.setup.in_mind else GuessingPage(game)
        if isinstance(self.screen, MenuPage):
            self.push_screen(page)
        else:
            self.switch_screen(page)


def run_screen(
    session: Session,
    theme: Theme,
    next_game: tuple[GameOptions, Vocabulary] | None,
    game: Round | None,
    notices: Sequence[str],
) -> None:
    if game is not None:
        session.take_up(game)
    elif next_game is not None and not next_game[0].lacks_shape:
        with LineConsole(sys.stderr).thinking():
            game = session.deal(*next_game)  # before the screen opens: bad flags fail plainly
    if error := HangmindApp(session, theme, next_game, game, notices).run():
        raise error
