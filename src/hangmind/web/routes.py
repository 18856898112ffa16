"""The table of routes, which the server and the static site's worker both mount.

A handler is a plain function. It is given those of these values that its parameters name:

- a part of its path, such as `game`;
- `body` and `query`, read into the classes that it annotates them with;
- `content`, the body's bytes;
- `store`, `address`, and the `seconds` that it may search for.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from hangmind.game.errors import HangmindError
from hangmind.web.errors import NOT_JSON
from hangmind.web.validation import read_body, read_query

API = "/api/v1"
"""The routes under this are kept for good. Those under /site serve the pages alone."""

Arguments = dict[str, Any]


class Effort(Enum):
    """How long a request may take, which tells a server where to run it."""

    SLIGHT = auto()
    """Less than it takes to hand it to a thread."""
    CHORE = auto()
    SEARCH = auto()


def _slight(_: Arguments) -> Effort:
    return Effort.SLIGHT


def _chore(_: Arguments) -> Effort:
    return Effort.CHORE


def _search(_: Arguments) -> Effort:
    return Effort.SEARCH


def _as_asked(arguments: Arguments) -> Effort:
    asked = arguments.get("body") or arguments["query"]
    return Effort.SEARCH if asked.searches else Effort.CHORE


def _of_move(arguments: Arguments) -> Effort:
    game = arguments["store"].game(arguments["game"])
    return Effort.SEARCH if game.searches else Effort.CHORE


def _of_guess(arguments: Arguments) -> Effort:
    game = arguments["store"].game(arguments["game"])
    if game.searches:
        return Effort.SEARCH
    return Effort.SLIGHT if game.is_loaded else Effort.CHORE


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler_name: str
    """`module:function`. It is imported on first use, as imports are slow in a browser."""
    effort: Callable[[Arguments], Effort] = _chore
    status: int = 200
    makes_challenge: bool = False
    """A server allows each visitor only so many of these."""

    @property
    def needs_server(self) -> bool:
        return self.handler_name.startswith("server.")

    @cached_property
    def handler(self) -> Callable[..., object]:
        handler: Callable[..., object] = resolve_name(f"hangmind.web.{self.handler_name}")
        return handler

    @property
    def takes(self) -> Mapping[str, Any]:
        """The handler's annotations, by name."""
        return self.handler.__annotations__

    def read(self, query: Mapping[str, str], content: bytes) -> Arguments:
        """The arguments that come from a request's query and body, once they are found valid."""
        arguments: Arguments = {"content": content}
        if "query" in self.takes:
            arguments["query"] = read_query(self.takes["query"], query)
        if "body" in self.takes:
            arguments["body"] = read_body(self.takes["body"], _parsed(content))
        return arguments

    def answer(self, arguments: Arguments, seconds: float) -> object:
        offered = arguments | {"seconds": seconds}
        return self.handler(**{name: offered[name] for name in self.takes if name != "return"})


def _parsed(content: bytes) -> object:
    """No body at all is as good as an empty object."""
    try:
        sent = json.loads(content or b"null")
    except (RecursionError, ValueError) as error:
        raise HangmindError(NOT_JSON) from error
    return {} if sent is None else sent


def to_json(answer: object) -> str:
    """Dataclasses become objects. It is ASCII, as a refusal may quote what UTF-8 cannot carry."""
    return json.dumps(answer, default=vars, separators=(",", ":"))


ROUTES = (
    Route("POST", "/api/v1/games", "games:start_game", _as_asked, status=201),
    Route("GET", "/api/v1/games/{game}", "games:get_game"),
    Route("POST", "/api/v1/games/{game}/guess", "games:guess", _of_guess),
    Route("POST", "/api/v1/games/{game}/hint", "games:hint", _of_move),
    Route("POST", "/api/v1/games/{game}/undo", "games:undo", _of_move),
    Route("POST", "/api/v1/games/{game}/answer", "games:answer", _of_move),
    Route("POST", "/api/v1/games/{game}/secret", "games:name_secret", _of_move),
    Route("POST", "/api/v1/games/{game}/verdict", "games:give_verdict", _of_move),
    Route("POST", "/api/v1/games/{game}/play-on", "games:play_on", _of_move),
    Route("POST", "/api/v1/games/{game}/give-up", "games:give_up"),
    Route("POST", "/api/v1/games/{game}/par", "games:find_par", _search),
    Route("GET", "/api/v1/reveals/{reveal}", "games:get_reveal", _as_asked),
    Route("POST", "/api/v1/solve", "solving:solve", _as_asked),
    Route("GET", "/api/v1/best-words", "solving:get_best_words"),
    Route("GET", "/api/v1/health", "catalogue:get_health", _slight),
    Route("GET", "/api/v1/catalogue", "catalogue:get_catalogue", _slight),
    Route("GET", "/site/address", "catalogue:get_address", _slight),
    Route("POST", "/site/tallies", "games:tally"),
    Route("POST", "/site/readings", "readings:read_list"),
    Route("POST", "/site/previews", "previews:preview"),
    Route("POST", "/site/lists", "drafts:download_list"),
    Route("POST", "/site/challenges", "drafts:create", status=201, makes_challenge=True),
    Route("GET", "/site/drafts/{key}", "drafts:get_draft"),
    Route("POST", "/site/drafts/{key}", "drafts:change"),
    Route("GET", "/site/challenges/{challenge}", "challenges:get_cover"),
    Route("POST", "/site/challenges/{challenge}/runs", "challenges:join", _slight, status=201),
    Route("GET", "/site/runs/{run}", "challenges:get_run", _slight),
    Route("POST", "/site/runs/{run}/next", "challenges:next_game"),
    Route("GET", "/site/games/{game}/run", "challenges:get_run_of_game", _slight),
    Route("GET", "/site/challenges/{challenge}/leaderboard", "server.results:get_leaderboard"),
    Route("GET", "/site/results/{key}", "server.results:get_results"),
    Route("GET", "/site/results/{key}/results.csv", "server.results:download_results"),
    Route("DELETE", "/site/results/{key}", "server.results:delete", _slight, status=204),
    Route(
        "DELETE", "/site/results/{key}/runs/{run}", "server.results:remove_run", _slight, status=204
    ),
)
