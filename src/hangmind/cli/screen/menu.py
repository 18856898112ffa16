"""The menu: a level, a language, a category or a list of one's own."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Input, Label, OptionList, Select, Static
from textual.widgets.option_list import Option

from hangmind import locales
from hangmind.cli.screen.page import Page
from hangmind.game.languages import LANGUAGES
from hangmind.game.text import current, set_default, tr, translatable
from hangmind.gameplay.levels import EVIL, MENU, Level, languages, list_name
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round
from hangmind.gameplay.stats import tallies
from hangmind.gameplay.themes import THEMES
from hangmind.gameplay.wording import category_title
from hangmind.words.bundled import categories
from hangmind.words.load import read_list
from hangmind.words.result import LoadedList

_GAMES = MENU.values()
_RESUME = "resume"
_ANY = ""
_LOGO = """\
╻ ╻┏━┓┏┓╻┏━╸┏┳┓╻┏┓╻╺┳┓
┣━┫┣━┫┃┗┫┃╺┓┃┃┃┃┃┗┫ ┃┃
╹ ╹╹ ╹╹ ╹┗━┛╹ ╹╹╹ ╹╺┻┛"""


def _rows(games: list[tuple[int, str, str, str]]) -> list[Option]:
    """An option for each key, name, title and description."""
    width = max(len(title) for _, _, title, _ in games) + 2
    return [
        Option(Content.assemble((f" {key}  ", "dim"), (title.ljust(width), "bold"), text), name)
        for key, name, title, text in games
    ]


def _select(name: str, choices: Iterable[tuple[str, object]], value: object) -> Select[object]:
    return Select(choices, value=value, id=name, allow_blank=False, compact=True)


def _language_label(code: str) -> str:
    name = LANGUAGES[code].name
    return name if code in languages() else tr("{language} (own list)", language=name)


class MenuPage(Page):
    AUTO_FOCUS = "#games"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"start('{game.name}')", show=False) for n, game in enumerate(_GAMES, 1)),
        Binding("0", f"start('{_RESUME}')", show=False),
        Binding("tab", "app.focus_next", translatable("Settings")),
        Binding("escape", "back", show=False),
    ]

    _unfinished: Round | None = None

    def compose(self) -> ComposeResult:
        screens = current().code
        usual = screens if screens in languages() else "en"
        language = self.game_app.session.preference("language")
        names = [(_language_label(code), code) for code in LANGUAGES]
        themes = [(tr(theme.title), name) for name, theme in THEMES.items()]
        with VerticalScroll(id="menu", can_focus=False):
            yield Static(_LOGO, id="logo")
            yield Static(tr("Press Enter to play, or a number."), id="tagline")
            yield OptionList(id="games", compact=True)
            with Grid(id="settings"):
                yield Label(tr("Words"))
                yield _select("language", names, language if language in LANGUAGES else usual)
                yield Label(tr("Category"))
                yield _select("category", [(tr("Any word"), _ANY)], _ANY)
                yield Label(tr("Picture"))
                yield _select("look", themes, self.game_app.game_theme.name)
                yield Label(tr("Practice"))
                yield _select("practice", [(tr("No"), False), (tr("Yes, with undo"), True)], False)
                yield Label(tr("Screens"))
                yield _select("screens", [(n, c) for c, n in locales.own_names().items()], screens)
                yield Label(tr("Own list"))
                yield Input(placeholder=tr("a file's path"), id="own", compact=True)
            yield Static(id="record")
            yield Static(tr("Getting ready…"), classes="wait")
        yield Footer()

    def on_screen_resume(self) -> None:
        self.run_worker(self._refresh_games(), exclusive=True, group="refresh")

    async def _refresh_games(self) -> None:
        session = self.game_app.session
        self._unfinished = session.interrupted()
        rows = [
            (n, game.name, tr(game.title), tr(game.description)) for n, game in enumerate(_GAMES, 1)
        ]
        chosen = session.preference("level")
        if self._unfinished:
            chosen, title = _RESUME, tr(self._unfinished.level.title)
            rows.insert(
                0, (0, _RESUME, tr("Resume"), tr("Your unfinished game: {level}.", level=title))
            )
        games = self.query_one("#games", OptionList).set_options(_rows(rows))
        names = [name for _, name, _, _ in rows]
        games.highlighted = names.index(chosen if chosen in names else EVIL.name)
        games.focus()
        if session.history and (by_level := tallies(session.history.results())):
            overall = by_level[-1]
            self.query_one("#record", Static).update(
                tr(
                    "Games: {games}, won: {wins}. Streak: {streak}, best: {best}.",
                    games=overall.games,
                    wins=overall.wins,
                    streak=overall.streak,
                    best=overall.best_streak,
                )
            )
        for problem in session.problems():
            self.complain(problem)

    @on(Select.Changed, "#language")
    def _offer_categories(self, event: Select.Changed) -> None:
        known = categories(str(event.value))
        select = self.query_one("#category", Select)
        select.set_options(
            [
                (tr("Any word"), _ANY),
                *((category_title(title), name) for name, title in known.items()),
            ]
        )
        select.disabled = not known

    @on(Select.Changed, "#look")
    def _change_look(self, event: Select.Changed) -> None:
        if event.value != self.game_app.game_theme.name:
            self.game_app.game_theme = THEMES[str(event.value)]
            self.game_app.session.prefer("theme", self.game_app.game_theme.name)

    @on(Select.Changed, "#screens")
    def _change_screen_language(self, event: Select.Changed) -> None:
        if event.value != current().code:
            set_default(locales.load(str(event.value)))
            self.game_app.session.prefer("screen language", current().code)
            self.app.switch_screen(MenuPage())

    @on(Input.Submitted)
    def _back_to_games(self) -> None:
        self.query_one("#games").focus()

    @on(OptionList.OptionSelected, "#games")
    def _choose(self, event: OptionList.OptionSelected) -> None:
        self.action_start(str(event.option.id))

    def action_back(self) -> None:
        if self.has_class("thinking"):
            self.workers.cancel_node(self)
        else:
            self.app.exit()

    def action_start(self, name: str) -> None:
        if name != _RESUME:
            self.run_worker(self._start(MENU[name]), exclusive=True)
        elif self._unfinished:
            self.game_app.next_game = None
            self.game_app.show(self.game_app.session.take_up(self._unfinished))

    async def _start(self, level: Level) -> None:
        language = str(self.query_one("#language", Select).value)
        category = str(self.query_one("#category", Select).value)
        own = self.query_one("#own", Input).value.strip().strip("'\"")
        options = GameOptions(practice=bool(self.query_one("#practice", Select).value)).at(level)
        if "list" not in level.settings:
            category, own = _ANY, ""

        def read() -> LoadedList:
            if own:  # English is only the menu's default, and says nothing about the file
                return read_list(Path(own).expanduser(), None if language == "en" else language)
            return read_list(list_name(level, language, category))

        if loaded := await self.attempt(read):
            for line in loaded.notices(own):
                self.complain(line)
            self.game_app.session.prefer("language", language)
            self.game_app.session.prefer("level", level.name)
            self.game_app.next_game = options, loaded.vocabulary
            self.game_app.deal(self)
