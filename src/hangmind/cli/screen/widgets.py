"""The word's tiles and the on-screen keyboard."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from math import ceil

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import ItemGrid
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from hangmind.cli.drawings import cell, in_screen_order
from hangmind.game.alphabet import BLANK, is_letter
from hangmind.game.languages import Language
from hangmind.gameplay.board import Key

_TILE = 5
_MARKS = {"untried": " ", "hit": "✓", "miss": "✗"}


class Word(Widget):
    """The pattern: a tile for each letter if they fit in a row, else wrapped between words."""

    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        place: int

    _pattern = ""
    _stressed: Set[int] = frozenset()
    _cursor: int | None = None

    def __init__(self, language: Language) -> None:
        super().__init__()
        self._language = language

    def show(self, pattern: str, stressed: Set[int], cursor: int | None = None) -> None:
        self._pattern, self._stressed, self._cursor = pattern, stressed, cursor
        self.refresh(layout=True)

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        places = range(len(self._pattern))
        if len(places) * _TILE <= width:
            rows = zip(*map(self._tile, in_screen_order(places, self._language)), strict=True)
            return [Content("").join(row) for row in rows]
        lines = [
            Content(" ").join(map(self._cell, in_screen_order(line, self._language)))
            for line in self._wrapped(width // 2)
        ]
        return [*lines, Content()]

    def _tile(self, place: int) -> list[Content]:
        character = self._pattern[place]
        shown = cell(character, self._language)
        middle = f" {shown}" + " " * (2 - cell_len(shown))  # kana are two cells wide
        rows = ["╭───╮", f"│{middle}│", "╰───╯"]
        if place == self._cursor:
            rows = ["┏━━━┓", f"┃{middle}┃", "┗━━━┛"]
        elif character != BLANK and not is_letter(character):
            rows = ["", character, ""]
        if self._cursor is not None:
            rows.append(str(place + 1))
        return [self._styled(row.center(_TILE) if len(row) < 4 else row, place) for row in rows]

    def _cell(self, place: int) -> Content:
        shown = self._styled(cell(self._pattern[place], self._language), place)
        return shown.stylize("reverse") if place == self._cursor else shown

    def _styled(self, text: str, place: int) -> Content:
        plain = "" if self._pattern[place] == BLANK else "bold"
        look = "bold $primary" if place in self._stressed else plain
        return Content.styled(text, look).stylize(Style.from_meta({"place": place}))

    def _wrapped(self, most: int) -> Iterator[range]:
        start, most = 0, max(most, 1)
        while len(self._pattern) - start > most:
            gap = self._pattern.rfind(" ", start + 1, start + most + 1)
            yield range(start, gap if gap > 0 else start + most)
            start = gap + 1 if gap > 0 else start + most
        yield range(start, len(self._pattern))

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("place")) is not None:
            self.post_message(self.Pressed(place))


class KeyCap(Static):
    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        letter: str

    def __init__(self, letter: str) -> None:
        super().__init__(markup=False)
        self.letter = letter

    def show(self, key: Key) -> None:
        self.update(f"{_MARKS[key.state]}{key.label} ")
        self.set_classes(key.state)

    def on_click(self) -> None:
        self.post_message(self.Pressed(self.letter))


class Keyboard(ItemGrid):
    def __init__(self, letters: str) -> None:
        super().__init__(min_column_width=_TILE, stretch_height=False)
        self._caps = [KeyCap(letter) for letter in letters]

    def compose(self) -> ComposeResult:
        yield from self._caps

    def on_resize(self) -> None:
        """Widen the keys to make even rows, so that none is left alone on the last."""
        room, count = self.size.width + 1, len(self._caps)  # each key has a gap after it
        rows = ceil(count / max(1, room // (_TILE + 1)))
        self.min_column_width = max(_TILE, room // ceil(count / rows) - 1)

    def show(self, keys: tuple[Key, ...]) -> None:
        for cap, key in zip(self._caps, keys, strict=True):
            cap.show(key)
