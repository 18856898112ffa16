"""What is on offer here: the release, its address, and the names that a request may use."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from hangmind import __version__
from hangmind.game.errors import HangmindError
from hangmind.game.position import MOST_LIVES
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import LEVELS, languages
from hangmind.gameplay.themes import THEMES
from hangmind.gameplay.wording import category_title
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.web.validation import Closed, between, characters, one_of
from hangmind.words import bundled

Text = Annotated[str, characters(LONGEST_SECRET)]
Length = Annotated[int, between(1, LONGEST_SECRET)]
Lives = Annotated[int, between(1, MOST_LIVES)]
ThemeName = Annotated[str, one_of(THEMES)]
LanguageCode = Annotated[str, one_of(languages())]


@dataclass(frozen=True, kw_only=True)
class WordChoice(Closed):
    language: LanguageCode | None = None
    """English, unless this or `list` says otherwise."""
    category: Text | None = None
    """One of the catalogue's categories for the language."""
    list: Annotated[str, one_of(bundled.catalogue())] | None = None
    """A bundled list, in place of the usual one for the language."""

    def named_list(self) -> Vocabulary | None:
        """The words of `list`, if the request names one."""
        if self.list is None:
            return None
        vocabulary = bundled.load(self.list)
        if self.category or self.language not in (None, vocabulary.alphabet.language.code):
            raise HangmindError("`list` settles the words: drop `language` and `category`.")
        return vocabulary


class Address(NamedTuple):
    """Where links for other people should point."""

    root: str
    """With no slash at its end."""
    of_challenges: str
    """What a challenge's id follows in the link for its players."""
    only_here: bool = False
    """Does it work on this computer alone?"""


@dataclass(frozen=True)
class Health:
    version: str
    """The release of Hangmind."""


@dataclass(frozen=True)
class Level:
    name: str
    """What to send as `level`."""
    title: str
    """Its name for people."""
    description: str
    """How it plays."""
    practice: bool
    """Can it be played for practice, with undo?"""


@dataclass(frozen=True)
class WordList:
    name: str
    """What to send as `list`."""
    title: str
    """Its name for people."""
    language: str
    """The language's code, such as `en`."""
    kind: str
    """What it is the list of: a `language`, a `level` or a `category`."""
    count: int
    """How many entries it has."""


@dataclass(frozen=True)
class Catalogue:
    levels: tuple[Level, ...]
    """The opponents. A game may also ask for `daily` or `mind`."""
    languages: dict[str, str]
    """Each language's code and name."""
    categories: dict[str, dict[str, str]]
    """By language, each category's name and title."""
    lists: tuple[WordList, ...]
    """The bundled word lists."""
    themes: dict[str, str]
    """Each theme's name and title."""


def get_address(address: Address) -> str:
    return address.root


def get_health() -> Health:
    """Answers as long as the server runs."""
    return Health(__version__)


def get_catalogue() -> Catalogue:
    """Every name that a request may use."""
    return Catalogue(
        levels=tuple(
            Level(level.name, tr(level.title), tr(level.description), "practice" in level.settings)
            for level in LEVELS.values()
        ),
        languages=languages(),
        categories={
            code: {name: category_title(title) for name, title in bundled.categories(code).items()}
            for code in languages()
        },
        lists=tuple(
            WordList(each.name, each.title, each.language, each.kind, each.count)
            for each in bundled.catalogue().values()
        ),
        themes={theme.name: tr(theme.title) for theme in THEMES.values()},
    )
