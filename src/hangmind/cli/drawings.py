"""Pictures, bars and boards, in characters."""

from collections.abc import Sequence
from typing import TypeVar

from hangmind.game.languages import Language
from hangmind.game.patterns import standing_alone
from hangmind.gameplay.themes import BALLOONS, GALLOWS, Theme

_Cell = TypeVar("_Cell")

# Beside each picture, the stage at which each character changes, in hexadecimal.
_GALLOWS = r"""
  ┌──────┐     :  34444444
  │/     │     :  35     6
  │      O     :  2      7
  │     /|\    :  2     98a
  │     / \    :  1     b c
  │            :  1
━━┷━━━━━━━━━━━━:
"""
_BALLOONS = r"""
  () () () ()  :  33 66 55 44
 () () () () (): 11 88 77 99 22
   ()  ()  ()  :   aa  cc  bb
     \  |  /   :     a  c  b
      \o_o/    :
      └───┘    :
~~~~~~~~~~~~~~~:
"""


def drawing(theme: Theme, stage: int) -> list[str]:
    """The lines of a picture, all of one width. A gallows gains parts; balloons are lost."""
    picture, gains_parts = {GALLOWS: (_GALLOWS, True), BALLOONS: (_BALLOONS, False)}[theme]

    def is_shown(changes_at: str) -> bool:
        if changes_at == " ":
            return True
        has_changed = int(changes_at, 16) <= stage
        return has_changed if gains_parts else not has_changed

    lines = []
    for row in picture.strip("\n").splitlines():
        characters, _, stages = row.partition(":")
        cells = zip(characters, stages.ljust(len(characters)), strict=True)
        lines.append("".join(character if is_shown(when) else " " for character, when in cells))
    return lines


def bar(size: int, largest: int, width: int) -> str:
    """A bar of `size` against `largest`, in eighths of a character, and never of nothing."""
    whole, eighths = divmod(max(1, round(8 * width * size / largest)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def in_screen_order(cells: Sequence[_Cell], language: Language) -> Sequence[_Cell]:
    """The places of a board from left to right. Many terminals reorder nothing themselves."""
    return cells[::-1] if language.direction == "rtl" else cells


def cell(character: str, language: Language) -> str:
    """One place of a board, marked so that a terminal that does reorder text leaves it be."""
    mark = "\N{LEFT-TO-RIGHT MARK}" if language.direction == "rtl" else ""
    return standing_alone(character) + mark


def board_line(pattern: str, language: Language) -> str:
    return " ".join(cell(character, language) for character in in_screen_order(pattern, language))
