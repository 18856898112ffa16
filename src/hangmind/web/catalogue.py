"""The levels, word lists and themes that a request may name."""

from hangmind.game.errors import HangmindError
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import LEVELS, Level, languages, list_name
from hangmind.gameplay.themes import THEMES
from hangmind.gameplay.wording import category_title
from hangmind.web import schemas
from hangmind.words import bundled


def catalogue() -> schemas.Catalogue:
    return schemas.Catalogue(
        levels=tuple(
            schemas.Level(
                level.name, tr(level.title), tr(level.description), "practice" in level.settings
            )
            for level in LEVELS.values()
        ),
        languages=languages(),
        categories={
            code: {name: category_title(title) for name, title in bundled.categories(code).items()}
            for code in languages()
        },
        lists=tuple(
            schemas.WordList(each.name, each.title, each.language, each.kind, each.count)
            for each in bundled.catalogue().values()
        ),
        themes={theme.name: tr(theme.title) for theme in THEMES.values()},
    )


def chosen_words(
    level: Level, language: str | None, category: str | None, name: str | None
) -> Vocabulary:
    """The bundled list of this `name`; else the level's own for the language and category."""
    if name is None:
        return bundled.load(list_name(level, language, category))
    vocabulary = bundled.load(name)
    if category or language not in (None, vocabulary.alphabet.language.code):
        raise HangmindError("`list` settles the words: drop `language` and `category`.")
    return vocabulary
