"""Games and their reveals. A reveal's id is the game itself, so that its link works anywhere."""

from dataclasses import replace

from hangmind import __version__
from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.gameplay.stats import Result, Tally, tallies
from hangmind.web import games, schemas
from hangmind.web.errors import NotFound
from hangmind.web.games import Change, StoredGame
from hangmind.web.link_codes import damaged_link, from_code, to_code
from hangmind.web.site.routing import SEARCH_SECONDS, Request, dispatch

_REVEAL_VERSION = 1


def start(request: Request) -> schemas.Game:
    chosen = {name: value for name, value in request.json().items() if value}
    return keep(request, games.start_game(SEARCH_SECONDS, **chosen))


def show(request: Request, game_id: str) -> schemas.Game:
    stored = StoredGame(**find_record(request, game_id)["game"])
    return _linked(games.show_game(SEARCH_SECONDS, stored, request.query.get("theme")), stored)


def move(request: Request, game_id: str, name: str) -> schemas.Game:
    record, theme = find_record(request, game_id), request.query.get("theme")
    stored = StoredGame(**record["game"])
    change = games.make_move(SEARCH_SECONDS, stored, name, theme, **request.json())
    return keep(request, change, record["run"])


def reveal(request: Request, code: str) -> schemas.Reveal:
    match from_code(code, _REVEAL_VERSION):
        case [str(theme), dict(save)]:
            stored, search = (
                StoredGame("", "", 0, theme, save),
                request.query.get("search") == "true",
            )
            return games.show_reveal(
                SEARCH_SECONDS, stored, request.query.get("theme"), search=search
            )
    raise damaged_link()


def run_of_game(request: Request, game_id: str) -> object:
    run_id = find_record(request, game_id)["run"]
    return run_id and dispatch(f"GET /site/runs/{run_id}", request)


def tally(request: Request) -> list[Tally]:
    return tallies([Result(*result) for result in request.json()])


def health(request: Request) -> schemas.Health:
    return schemas.Health(__version__)


def address(request: Request) -> str:
    return request.root.rstrip("/")


def keep(request: Request, change: Change, run_id: str | None = None) -> schemas.Game:
    stored, score, answer = change
    record = {"game": stored._asdict(), "score": score, "run": run_id}
    request.records.put(f"game:{stored.id}", record)
    return _linked(answer, stored)


def find_record(request: Request, game_id: str) -> Document:
    record: Document | None = request.records.get(f"game:{game_id}")
    if record is None:
        raise NotFound(tr("This game is not kept in this browser. Start one of your own."))
    return record


def _linked(answer: schemas.Game, stored: StoredGame) -> schemas.Game:
    if answer.reveal is None:
        return answer
    # Only what the reveal shows, so that the link stays the same after playing on.
    private = stored.save["private"] | {"hints": [], "played_on": None, "par": None}
    save = stored.save | {"private": private}
    return replace(answer, reveal=to_code([stored.theme, save], _REVEAL_VERSION))
