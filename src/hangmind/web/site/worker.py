"""The web worker's way into Python: it mounts the routes in a browser."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from hangmind.game.errors import HangmindError
from hangmind.game.record import Document
from hangmind.game.text import Translation, translating
from hangmind.web.catalogue import Address
from hangmind.web.errors import BodyTooLarge, NotFound, refusal
from hangmind.web.limits import BODY_BYTES, SEARCH_SECONDS
from hangmind.web.routes import ROUTES, Route, to_json
from hangmind.web.site.store import BrowserStore, RecordNeeded


def respond(envelope: str, content: Iterable[int]) -> str:
    """The answer and the records to write, as JSON; or else what is needed in order to answer.

    That is a `record`, a data `file` or a `module`. The worker fetches it, and asks again.
    """
    request = json.loads(envelope)
    try:
        with translating(_translation(request["language"])):
            reply = _answer(request, bytes(content))
    except HangmindError as error:
        status, body = refusal(error)
        reply = {"status": status, "body": body}
    except RecordNeeded as error:
        reply = {"needs": "record", "name": error.key}
    except FileNotFoundError as error:
        reply = {"needs": "file", "name": str(error.filename)}
    except ModuleNotFoundError as error:
        reply = {"needs": "module", "name": error.name}
    return to_json(reply)


def _answer(request: Document, content: bytes) -> Document:
    if len(content) > BODY_BYTES:
        raise BodyTooLarge
    path, _, query = request["path"].partition("?")
    route, path_parts = _find_route(request["method"], unquote(path))
    root, store = request["root"].rstrip("/"), BrowserStore(request["records"])
    arguments = route.read(dict(parse_qsl(query, keep_blank_values=True)), content)
    arguments |= path_parts | {"store": store, "address": Address(root, f"{root}/join.html#")}
    body = route.answer(arguments, SEARCH_SECONDS)
    return {"status": route.status, "body": body, "written": store.written}


def _find_route(method: str, path: str) -> tuple[Route, Document]:
    """The route, and the value of each `{name}` in its path."""
    for route in ROUTES:
        if route.method == method and not route.needs_server:
            pattern = route.path.replace("{", "(?P<").replace("}", ">[^/]*)")
            if found := re.fullmatch(pattern, path):
                return route, found.groupdict()
    raise NotFound(f"The static site has no route {method} {path}.")


@cache
def _translation(code: str) -> Translation:
    """The site carries each catalogue as JSON, so that it needs no Babel."""
    if code == "en":
        return Translation()
    return Translation(**json.loads(Path(__file__).with_name(f"{code}.json").read_bytes()))
