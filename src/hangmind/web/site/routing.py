"""The web worker's way into Python: it answers a page's request as the server would."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from urllib.parse import parse_qsl, unquote

from hangmind.game.errors import HangmindError
from hangmind.game.text import Translation, translating
from hangmind.web.errors import NotFound, status_and_code
from hangmind.web.site.records import RecordNeeded, Records

SEARCH_SECONDS = 3.0

# Each is imported when it is first asked for, as imports are slow in a browser.
_ROUTES = {
    "POST /api/v1/games": "games:start",
    "GET /api/v1/games/*": "games:show",
    "POST /api/v1/games/*/*": "games:move",
    "GET /api/v1/reveals/*": "games:reveal",
    "GET /site/games/*/run": "games:run_of_game",
    "POST /site/tallies": "games:tally",
    "GET /site/address": "games:address",
    "GET /api/v1/health": "games:health",
    "POST /api/v1/solve": "solver:solve",
    "GET /api/v1/best-words": "solver:best_words",
    "POST /site/readings": "challenges:read",
    "POST /site/previews": "challenges:preview",
    "POST /site/challenges": "challenges:create",
    "GET /site/challenges/*": "challenges:cover",
    "POST /site/challenges/*/runs": "runs:join",
    "GET /site/runs/*": "runs:show_run",
    "POST /site/runs/*/next": "runs:next_game",
}


@dataclass(frozen=True)
class Request:
    query: dict[str, str]
    content: bytes
    records: Records
    root: str
    """The site's whole address, up to its last slash."""

    def json(self) -> Any:
        return json.loads(self.content or "{}")


def respond(envelope: str, content: Iterable[int]) -> str:
    """The answer and the records to write, as JSON; or else what is needed in order to answer.

    That is a `record`, a data `file` or a `module`. The worker fetches it, and asks again.
    """
    sent = json.loads(envelope)
    path, _, query = sent["path"].partition("?")
    request = Request(
        dict(parse_qsl(query)), bytes(content), Records(sent["records"]), sent["root"]
    )
    try:
        with translating(_translation(sent["language"])):
            body = dispatch(f"{sent['method']} {path}", request)
        answer = {"status": 200, "body": body, "written": request.records.written}
    except HangmindError as error:
        status, code = status_and_code(error)
        answer = {"status": status, "body": {"error": {"code": code, "message": str(error)}}}
    except RecordNeeded as error:
        answer = {"needs": "record", "name": error.key}
    except FileNotFoundError as error:
        answer = {"needs": "file", "name": str(error.filename)}
    except ModuleNotFoundError as error:
        answer = {"needs": "module", "name": error.name}
    return json.dumps(answer, default=vars)


def dispatch(asked: str, request: Request) -> object:
    for pattern, target in _ROUTES.items():
        if found := re.fullmatch(pattern.replace("*", "([^/]*)"), asked):
            function = resolve_name(f"hangmind.web.site.routes.{target}")
            return function(request, *map(unquote, found.groups()))
    raise NotFound(f"{asked} needs `hangmind serve`.")


@cache
def _translation(code: str) -> Translation:
    """The site carries each catalogue as JSON, so that it needs no Babel."""
    if code == "en":
        return Translation()
    return Translation(**json.loads(Path(__file__).with_name(f"{code}.json").read_bytes()))
