"""The pages as HTML. Each is the same for every visitor, and its script fetches the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hangmind import locales
from hangmind.game.languages import all_languages
from hangmind.game.record import Document
from hangmind.game.text import current, tr, tr_plural, translating
from hangmind.gameplay.levels import EVIL
from hangmind.gameplay.scores import FULL_POINTS
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.web import limits
from hangmind.web.catalogue import get_catalogue

PAGES = {
    "home": "",
    "game": "game/{id}",
    "reveal": "reveal/{id}",
    "solver": "solver",
    "make": "challenge",
    "join": "c/{id}",
    "projector": "c/{id}/projector",
    "results": "results/{id}",
}
"""Each page's template and script, and its address on a server."""


@dataclass(frozen=True)
class Addresses:
    root: str
    """What every address of the site starts with, up to a slash."""
    pages: Mapping[str, str]
    build: str | None = None
    """On a static site, what tells this version of it from any other."""


def render(
    page: str, language: str, addresses: Addresses, own_lists: Sequence[Document] = ()
) -> str:
    """`own_lists` are catalogue entries to offer on the front page, and as the first categories."""
    with translating(locales.load(language)):
        menu = get_catalogue()
        offered = [entry | {"category": entry["name"].split("-")[1]} for entry in own_lists]
        for entry in reversed(offered):
            code = entry["language"]
            menu.categories[code] = {entry["category"]: entry["title"]} | menu.categories[code]
        serverless = addresses.build is not None
        translation = asdict(locales.load(language, ".js"))
        template = _templates().get_template(f"{page}.html")
        return template.render(
            page=page,
            root=addresses.root,
            link=lambda name: addresses.root + addresses.pages[name],
            serverless=serverless,
            screen_language=language,
            catalogue=menu,
            own_lists=offered,
            settings=asdict(addresses) | {"serverless": serverless, "translation": translation},
        )


def _tr_html(message: str, /, **values: object) -> Markup:
    """`tr` for a sentence with tags in it. The values are still escaped."""
    return Markup(current().messages.get(message, [message])[0]).format(**values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("hangmind.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        alphabets={code: language.name for code, language in all_languages().items()},
        screen_languages=locales.own_names(),
        default_level=EVIL.name,
        full_points=FULL_POINTS,
        limits=limits,
        longest_secret=LONGEST_SECRET,
        tr=tr,
        tr_html=_tr_html,
        tr_plural=tr_plural,
    )
    return templates
