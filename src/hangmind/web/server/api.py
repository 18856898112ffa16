"""Mounts the routes on the server: it picks a thread for each request, and sends its answer."""

from functools import partial
from urllib.parse import quote, urlsplit

from starlette import routing
from starlette.requests import Request
from starlette.responses import Response

from hangmind.game.errors import HangmindError
from hangmind.web.catalogue import Address
from hangmind.web.downloads import Download
from hangmind.web.errors import NOT_JSON
from hangmind.web.limits import ServerLimits
from hangmind.web.routes import ROUTES, Effort, Route, to_json
from hangmind.web.server.addresses import is_local
from hangmind.web.server.middleware import RateLimiter
from hangmind.web.server.store import ServerStore
from hangmind.web.server.workers import Workers


class Api:
    def __init__(self, store: ServerStore, limits: ServerLimits, room_address: str | None) -> None:
        self._store, self._room_address = store, room_address
        self.workers = Workers(limits)
        an_hour = limits.challenges_an_hour
        self._new_challenges = RateLimiter(an_hour, an_hour / 3600)

    def routes(self) -> list[routing.Route]:
        return [
            routing.Route(
                route.path,
                partial(self._respond, route),
                methods=[route.method],
                name=route.handler.__name__,  # which imports it now, and not during a request
            )
            for route in ROUTES
        ]

    async def _respond(self, route: Route, request: Request) -> Response:
        content = await request.body()
        # Another site's form can post to this one, but never as JSON.
        if "body" in route.takes and content and not _is_json(request):
            raise HangmindError(NOT_JSON)
        arguments = route.read(request.query_params, content)
        arguments |= {**request.path_params, "store": self._store}
        if "address" in route.takes:
            arguments["address"] = self._address(request)
        if route.makes_challenge:
            self._new_challenges.spend(request)

        def work(seconds: float) -> Response:
            return _response(route, route.answer(arguments, seconds))

        effort = route.effort(arguments)
        if effort is Effort.SLIGHT:
            return work(0)
        queue = self.workers.searches if effort is Effort.SEARCH else self.workers.chores
        return await queue.run(work)

    def _address(self, request: Request) -> Address:
        """The room's address, if the request came to a local one; else the request's own."""
        root = str(request.base_url).rstrip("/")
        if self._room_address and is_local(request.url.hostname or ""):
            root = self._room_address
        return Address(root, f"{root}/c/", only_here=is_local(urlsplit(root).hostname or ""))

    def close(self) -> None:
        self.workers.close()
        self._store.close()


def _is_json(request: Request) -> bool:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    return media_type.startswith("application/") and media_type.endswith(("/json", "+json"))


def _response(route: Route, answer: object) -> Response:
    if route.status == 204:
        return Response(status_code=route.status)
    # What a link leads to is the file itself. A script gets its name and its text, as JSON.
    if isinstance(answer, Download) and route.method == "GET":
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(answer.name)}"}
        return Response(answer.text.encode(errors="replace"), route.status, headers, "text/csv")
    return Response(to_json(answer), route.status, media_type="application/json")
