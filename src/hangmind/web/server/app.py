"""The application, with its routes, files and guards, and running it on a socket."""

import errno
import mimetypes
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from hangmind import __version__
from hangmind.game.errors import HangmindError
from hangmind.solver import warm_up
from hangmind.web.limits import ServerLimits
from hangmind.web.schemas import Refusal
from hangmind.web.server import middleware
from hangmind.web.server.context import Services, own_address, room_addresses
from hangmind.web.server.middleware import Guard, RateLimiter
from hangmind.web.server.routes import about, best_words, challenges, games, pages, solver
from hangmind.web.server.workers import Workers

_REFUSED = {"model": Refusal, "description": "Refused"}
# Windows takes these from its registry, where they are often wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    database: Path, limits: ServerLimits, room_address: str | None = None, root_path: str = ""
) -> FastAPI:
    services = Services(database, limits, room_address)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        services.close()

    app = FastAPI(
        title="Hangmind",
        summary="Play and solve Hangman, evil or fair.",
        version=__version__,
        docs_url=None,  # both of FastAPI's viewers load from other sites
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            HangmindError: middleware.on_refusal,
            RequestValidationError: middleware.on_invalid,
            HTTPException: _on_http_error,
            Exception: middleware.on_fault,
        },
    )
    app.state.services = services
    for part in games, solver, best_words, about:
        app.include_router(part.router, prefix="/api/v1", responses={"4XX": _REFUSED})
    app.include_router(challenges.router, prefix="/site", include_in_schema=False)
    app.include_router(pages.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parents[1] / "static"))
    requests = RateLimiter(limits.requests_at_once, limits.requests_a_second)
    app.add_middleware(Guard, requests=requests, root_path=root_path)
    return app


async def _on_http_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404 and "text/html" in request.headers.get("accept", ""):
        return pages.page_response(request, "lost", 404)
    return await middleware.on_http_error(request, error)


# The event loop waits this long for a busy worker thread each time that it touches a socket.
_SWITCH_SECONDS = 0.0005
_BACKLOG = 2048
_IDLE_SECONDS = 30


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
            backlog=_BACKLOG,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=round(limits.search_seconds) + 1,
        )
        self._uvicorn = _Uvicorn(settings, app.state.services.workers)

    def run(self) -> None:
        """Serve until Ctrl-C."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        Thread(target=warm_up, name="warm-up", daemon=True).start()
        with suppress(KeyboardInterrupt):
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
