"""How a game looks and speaks: with a gallows, or with balloons for the classroom."""

from collections.abc import Callable
from dataclasses import dataclass

from hangmind.game.errors import HangmindError, suggest
from hangmind.game.text import tr_plural, translatable

STAGES = 12
"""Every drawing goes from stage 0 to this one, which is reached only by losing."""


@dataclass(frozen=True)
class Theme:
    name: str
    title: str
    host: str
    """What the side that holds the word is called, at the start of a sentence."""
    count: Callable[[int], str]
    """A number of lives, in the theme's terms."""
    won: str
    lost: str
    fewest_steps: int
    """However few the lives, the drawing starts at least this far from its end."""

    def stage(self, lives: int, starting_lives: int) -> int:
        """How far the drawing has come, for any number of lives."""
        steps = min(max(starting_lives, self.fewest_steps), STAGES)
        misses = starting_lives - lives
        return STAGES - steps + max(misses * steps // starting_lives, min(misses, 1))


GALLOWS = Theme(
    "gallows",
    translatable("Gallows"),
    host=translatable("The executioner"),
    count=lambda lives: tr_plural("{count} life", "{count} lives", lives),
    won=translatable("You walk free!"),
    lost=translatable("Hanged!"),
    fewest_steps=6,
)
BALLOONS = Theme(
    "balloons",
    translatable("Balloons"),
    host=translatable("The word keeper"),
    count=lambda lives: tr_plural("{count} balloon", "{count} balloons", lives),
    won=translatable("Up and away!"),
    lost=translatable("A soft landing."),
    fewest_steps=1,
)
THEMES = {theme.name: theme for theme in (GALLOWS, BALLOONS)}


def find_theme(name: str) -> Theme:
    if name not in THEMES:
        raise HangmindError(f"There is no theme called {name!r}. {suggest(name, THEMES)}")
    return THEMES[name]
