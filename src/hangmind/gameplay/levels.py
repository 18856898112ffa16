"""The levels, from a fair word to perfect evil, and the bundled lists that go with them.

A new level is one entry in `LEVELS`.
"""

from dataclasses import dataclass
from pathlib import PurePath

from hangmind.game.errors import HangmindError, suggest
from hangmind.game.languages import find_language
from hangmind.game.text import translatable
from hangmind.game.vocabulary import UNNAMED, Vocabulary
from hangmind.strategies.registry import EXECUTIONERS, HUMAN, PLAYERS
from hangmind.words import bundled
from hangmind.words.joining import BETWEEN_NAMES
from hangmind.words.load import default_list

FAIR = "fair"
"""The fewest lives with which perfect play always wins."""
ENOUGH = "enough"
"""A few more lives than the clever player needs against the clever executioner."""


@dataclass(frozen=True)
class Level:
    name: str
    title: str
    description: str
    executioners: tuple[str, ...]
    """One of these is drawn for each game."""
    lives: int | str
    english_list: str
    """The bundled list that it uses in English."""
    player: str = HUMAN
    mystery: bool = False
    """Is it kept from the player whether the executioner dodges, until they give a verdict?"""
    daily: bool = False
    """Does the date decide the word?"""
    curated: bool = True
    """Does it prefer words of a middling length, and keep past words from a dodger too?"""

    @property
    def in_mind(self) -> bool:
        """Does a person keep the word, while the computer guesses?"""
        return self.executioners == (HUMAN,)

    @property
    def may_dodge(self) -> bool:
        return any(EXECUTIONERS.traits(name).dodges for name in self.executioners)

    @property
    def searches(self) -> bool:
        return any(EXECUTIONERS.traits(name).searches for name in self.executioners)

    @property
    def settings(self) -> set[str]:
        """What a person may choose for a game at this level, beside its language and theme."""
        if self.daily:
            return {"day"}
        if self.in_mind:
            return {"shape", "lives", "category", "list"}
        # Taking a guess back would let the player catch a mystery's cheat in the act.
        practice = set() if self.mystery else {"practice"}
        return {"length", "lives", "category", "list", "played"} | practice


def _by_name(*levels: Level) -> dict[str, Level]:
    return {level.name: level for level in levels}


LEVELS = _by_name(
    Level(
        "easy",
        translatable("Easy"),
        translatable("One fair word, and room for mistakes."),
        ("simple",),
        9,
        "en-easy",
    ),
    Level(
        "normal",
        translatable("Normal"),
        translatable("One fair word, and only six mistakes."),
        ("simple",),
        6,
        "en-medium",
    ),
    Level(
        "cunning",
        translatable("Cunning"),
        translatable("One fair word, picked to be hard."),
        ("cunning",),
        6,
        "en-medium",
    ),
    EVIL := Level(
        "evil",
        translatable("Evil"),
        translatable("It changes the word to dodge your guesses."),
        ("clever",),
        ENOUGH,
        "en-medium",
    ),
    Level(
        "perfect",
        translatable("Perfect evil"),
        translatable("Can be won, but only by flawless play."),
        ("perfect",),
        FAIR,
        "en-medium",  # with inflections in the list, nearly every long game ends in -ing
    ),
    Level(
        "mystery",
        translatable("Mystery"),
        translatable("Is it cheating or not? You give the verdict."),
        ("simple", "subtle"),
        ENOUGH,
        "en-medium",
        mystery=True,
    ),
)

DAILY = Level(
    "daily",
    translatable("Daily puzzle"),
    translatable("One word for everyone."),
    ("simple",),
    7,
    "en-medium",
    daily=True,
)
MIND = Level(
    "mind",
    translatable("Computer guesses"),
    translatable("Keep a word in mind."),
    (HUMAN,),
    6,
    "en-large",
    player="likely",
)
CUSTOM = Level(
    "custom",
    translatable("Custom"),
    "Opponents of your own choosing.",
    ("clever",),
    6,
    "en",
    curated=False,
)
MENU = LEVELS | _by_name(DAILY, MIND)
"""The kinds of game that a menu offers."""
ALL_LEVELS = MENU | _by_name(CUSTOM)


def find_level(name: str, among: dict[str, Level] = LEVELS) -> Level:
    if name not in among:
        raise HangmindError(f"There is no level called {name!r}. {suggest(name, among)}")
    return among[name]


def languages() -> dict[str, str]:
    """The name of each language that has a bundled list, by code."""
    codes = dict.fromkeys(entry.language for entry in bundled.catalogue().values())
    return {code: find_language(code).name for code in codes}


def list_category(vocabulary: Vocabulary) -> str | None:
    """The title of the bundled category that these words are, if they are one."""
    entry = bundled.catalogue().get(vocabulary.name)
    return entry.title if entry and entry.kind == "category" else None


def list_title(vocabulary: Vocabulary) -> str:
    """What to call a list on a screen: its language, and its file if it is a person's own."""
    names = [vocabulary.alphabet.language.name]
    if vocabulary.name != UNNAMED and vocabulary.name not in bundled.catalogue():
        names += [PurePath(each).name for each in vocabulary.name.split(BETWEEN_NAMES)]
    return ", ".join(filter(None, names))


def list_name(level: Level, language: str | None = None, category: str | None = None) -> str:
    """The bundled list that a level is played on."""
    if category:
        return bundled.category_list(language, category)
    code = find_language(language).code or "en"
    if PLAYERS.traits(level.player).weighs_words and (solving := bundled.solving_list(code)):
        return solving
    # A language has its own twin of some of the English levels, such as es-easy.
    twin = code + level.english_list.removeprefix("en")
    return twin if twin in bundled.catalogue() else default_list(language)
