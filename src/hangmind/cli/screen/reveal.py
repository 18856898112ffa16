"""The reveal: each turn's families, as bars."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Static

from hangmind.cli.drawings import bar
from hangmind.cli.screen.page import Page
from hangmind.game.patterns import spaced
from hangmind.game.text import number, printable, tr, translatable
from hangmind.gameplay.reveal import Family, Reveal, Step, reveal_of
from hangmind.gameplay.round import Round
from hangmind.gameplay.themes import Theme
from hangmind.gameplay.wording import (
    other_families,
    secret_was,
    some_of,
    step_lesson,
    step_story,
    step_title,
    summary,
)

_BAR = 18
_LONGEST_SPACED = 12


class RevealPage(Page):
    AUTO_FOCUS = "#reveal"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_down", translatable("Scroll"), key_display="↑↓"),
        Binding("escape,tab,enter", "app.pop_screen", translatable("Back"), key_display="esc"),
    ]

    def __init__(self, game: Round) -> None:
        super().__init__()
        self.game = game

    def compose(self) -> ComposeResult:
        yield Static(tr("The reveal"), id="title")
        with VerticalScroll(id="reveal"):
            yield Static(id="summary")
            yield Static(tr("Looking for forced wins…"), classes="wait")
            for _ in self.game.last_ending.turns:
                yield Static(classes="step")
                yield Static(classes="families")
                yield Static(classes="story")
        yield Footer()

    def on_mount(self) -> None:
        self.run_worker(self._look_back())

    async def _look_back(self) -> None:
        # The families are there at once; what perfect play would have done takes longer.
        for work in partial(reveal_of, self.game, seconds=0), partial(reveal_of, self.game):
            if reveal := await self.attempt(work):
                self._show(reveal, self.game_app.game_theme)

    def _show(self, reveal: Reveal, theme: Theme) -> None:
        word = secret_was(*reveal.spellings) + " " if reveal.spellings else ""
        text = word + "\n".join(summary(reveal, theme))
        self.query_one("#summary", Static).update(Content(printable(text)))
        parts = (self.query(name).results(Static) for name in (".step", ".families", ".story"))
        for step, title, families, story in zip(reveal.steps, *parts, strict=True):
            title.update(_title(step, theme))
            families.update(_families(step))
            notes = (step_story(step), "$secondary"), (step_lesson(step), "bold $warning")
            lines = [Content.styled(note, style) for note, style in notes if note]
            story.update(Content("\n").join(lines))
            families.display = step.words_before > 0
            story.display = bool(lines)


def _title(step: Step, theme: Theme) -> Content:
    mark = ("✓", "$success") if step.hit else ("✗", "$error")
    text = printable(step_title(step, theme))
    parts = [Content.assemble(f"{step.number:>2} ", mark, " ", (text, "bold"))]
    if step.dodged:
        parts.append(_tag(tr("Dodged"), "$secondary"))
    if step.keepers and not step.hit:
        parts.append(_tag(tr("Win thrown away"), "$warning"))
    return Content("  ").join(parts)


def _tag(text: str, colour: str) -> Content:
    return Content.styled(f" {text.upper()} ", f"reverse {colour}")


def _families(step: Step) -> Content:
    largest = max((family.size for family in step.families), default=1)
    lines = [_family(family, largest) for family in step.families]
    if others := other_families(step):
        lines.append(Content.styled(f"  {others}", "dim"))
    return Content("\n").join(lines)


def _family(family: Family, largest: int) -> Content:
    pattern = spaced(family.pattern) if len(family.pattern) <= _LONGEST_SPACED else family.pattern
    text = "bold" if family.kept else "dim"
    return Content.assemble(
        (f"{'▶' if family.kept else ' '} {printable(pattern)} {number(family.size):>6} ", text),
        (f"{bar(family.size, largest, _BAR):<{_BAR}} ", "$primary" if family.kept else "dim"),
        (printable(some_of(family.samples, family.size)), "" if family.kept else "dim"),
    )
