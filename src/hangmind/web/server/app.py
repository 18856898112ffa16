"""The application, with its routes, files and guards, and running it on a socket."""

import errno
import mimetypes
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from hangmind.game.errors import HangmindError
from hangmind.game.text import current
from hangmind.solver import warm_up, without_waiting
from hangmind.web.limits import ServerLimits
from hangmind.web.pages import PAGES, Addresses, render
from hangmind.web.server import middleware
from hangmind.web.server.addresses import own_address, room_addresses
from hangmind.web.server.api import Api
from hangmind.web.server.middleware import Guard, RateLimiter
from hangmind.web.server.store import ServerStore
from hangmind.web.server.workers import Workers

# Windows takes these from its registry, where they are often wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    database: Path, limits: ServerLimits, room_address: str | None = None, root_path: str = ""
) -> Starlette:
    api = Api(ServerStore(database, limits), limits, room_address)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        api.close()

    routes = [
        *api.routes(),
        *(Route(f"/{path}", partial(_show_page, page)) for page, path in PAGES.items()),
        Route("/openapi.json", _describe_api),
        Mount("/static", StaticFiles(directory=Path(__file__).parents[1] / "static")),
    ]
    on_errors: dict[type, Any] = {
        HangmindError: _on_refusal,
        HTTPException: _on_http_error,
        Exception: middleware.on_fault,
    }
    app = Starlette(routes=routes, exception_handlers=on_errors, lifespan=lifespan)
    app.state.api = api
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    requests = RateLimiter(limits.requests_at_once, limits.requests_a_second)
    app.add_middleware(Guard, requests=requests, root_path=root_path)
    return app


async def _show_page(page: str, request: Request, status: int = 200) -> Response:
    return HTMLResponse(_rendered(page, current().code, request.scope["root_path"]), status)


@cache
def _rendered(page: str, language: str, root_path: str) -> str:
    return render(page, language, Addresses(f"{root_path}/", PAGES))


def _describe_api(_: Request) -> Response:
    from hangmind.web.server.openapi import description  # nothing else needs Pydantic

    return JSONResponse(description())


def _wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


async def _on_refusal(request: Request, error: HangmindError) -> Response:
    """Whoever opens the address of a class's file is sent to its page, which says what is wrong."""
    if _wants_page(request) and (key := request.path_params.get("key")):
        page = PAGES["results"].format(id=quote(key))
        return RedirectResponse(f"{request.scope['root_path']}/{page}", 303)
    return await middleware.on_refusal(request, error)


async def _on_http_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404 and _wants_page(request):
        return await _show_page("lost", request, 404)
    return await middleware.on_http_error(request, error)


# The event loop waits this long for a busy worker thread each time that it touches a socket.
_SWITCH_SECONDS = 0.0005
_BACKLOG = 2048
_IDLE_SECONDS = 30
# A socket that listens on IPv6 sees a proxy at 127.0.0.1 under the last of these.
_LOCAL_PROXIES = "127.0.0.1,::1,::ffff:127.0.0.1"


class _Uvicorn(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config, workers: Workers) -> None:
        super().__init__(settings)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every open request, and a search may take seconds.
        self._workers.cancel_searches()
        await super().shutdown(sockets)


class Server:
    """Listens from the moment that it is made, so that its address works as soon as it is shown."""

    def __init__(
        self, host: str, port: int, database: Path, limits: ServerLimits, root_path: str = ""
    ) -> None:
        self._socket = _listening(host, port)
        bound, port = self._socket.getsockname()[:2]
        self.address = own_address(bound, port) + root_path
        self.room_addresses = [each + root_path for each in room_addresses(bound, port)]
        try:
            app = create_app(database, limits, next(iter(self.room_addresses), None), root_path)
        except HangmindError:
            self._socket.close()
            raise
        # No access log: a path is the key to a game or to a class's results.
        settings = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", _LOCAL_PROXIES),
            backlog=_BACKLOG,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=round(limits.search_seconds) + 1,
        )
        self._api: Api = app.state.api
        self._uvicorn = _Uvicorn(settings, self._api.workers)

    def run(self) -> None:
        """Serve until Ctrl-C, or until the terminal is closed."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        Thread(target=warm_up, name="warm-up", daemon=True).start()
        # Uvicorn leaves this signal to end Python on the spot. Under `nohup` it is ignored.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, self._uvicorn.handle_exit)
        # After a second Ctrl-C, Uvicorn skips the application's own closing.
        with suppress(KeyboardInterrupt), closing(self._api), without_waiting():
            self._uvicorn.run([self._socket])


def _listening(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise HangmindError(f"Port {port} is in use. Choose another with --port.") from error
        cause = getattr(error, "strerror", None) or "that is no host name"
        raise HangmindError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    # Headers and body are written apart, and the body would otherwise wait some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
