"""What every request passes through: its limits, its language, the safety headers and errors."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from time import monotonic

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hangmind import locales
from hangmind.game.errors import HangmindError
from hangmind.game.text import tr, translating
from hangmind.web.errors import BodyTooLarge, Problem, Refusal, TooMany, refusal
from hangmind.web.limits import BODY_BYTES, DRAINED_BYTES
from hangmind.web.routes import to_json


async def on_refusal(_: Request, error: HangmindError) -> Response:
    headers = {"Retry-After": str(error.seconds)} if isinstance(error, TooMany) else None
    return _answer(*refusal(error), headers)


async def on_http_error(_: Request, error: HTTPException) -> Response:
    code = "not_found" if error.status_code == 404 else "invalid"
    return _answer(error.status_code, Refusal(Problem(code, f"{error.detail}.")), error.headers)


async def on_fault(_: Request, error: Exception) -> Response:
    message = f"Hangmind failed ({type(error).__name__}). Its log says where."
    return _answer(500, Refusal(Problem("fault", message)))


def _answer(status: int, body: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(body), status, headers, "application/json")


_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),  # an address here is the key to what it shows
]
_ADDRESSES_KEPT = 10_000


class RateLimiter:
    """A token bucket for each address: `at_once` to start with, refilled at `a_second`."""

    def __init__(
        self, at_once: int, a_second: float, clock: Callable[[], float] = monotonic
    ) -> None:
        self._at_once, self._a_second, self._clock = at_once, a_second, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, request: Request) -> None:
        address, now = request.client.host if request.client else "", self._clock()
        tokens, then = self._buckets.get(address, (self._at_once, now))
        tokens = min(self._at_once, tokens + (now - then) * self._a_second)
        if tokens < 1:
            message = tr("Too many requests have come from this address. Wait a little.")
            raise TooMany(message, (1 - tokens) / self._a_second)
        self._buckets[address] = tokens - 1, now
        self._buckets.move_to_end(address)
        if len(self._buckets) > _ADDRESSES_KEPT:
            self._buckets.popitem(last=False)


class Guard:
    def __init__(self, app: ASGIApp, requests: RateLimiter, root_path: str) -> None:
        self._app, self._requests, self._root_path = app, requests, root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A proxy may pass the sub-path on or strip it.
        root, path = self._root_path, scope["path"]
        if f"{path}/".startswith(f"{root}/"):
            path = path.removeprefix(root) or "/"
        request = Request({**scope, "path": root + path, "root_path": root}, receive)
        with translating(locales.load(_language(request))):
            return await self._answer(request, _with_headers(send, path))

    async def _answer(self, request: Request, send: Send) -> None:
        scope, receive = request.scope, request.receive
        try:
            # Read it all before refusing, or a client that is still sending meets a broken pipe.
            body = await _drained_body(request)
            self._requests.spend(request)
            if body is None:
                raise BodyTooLarge
        except (TooMany, BodyTooLarge) as error:
            response = await on_refusal(request, error)
            return await response(scope, receive, send)
        except ClientDisconnect:
            return None
        return await self._app(scope, _replaying(body, receive), send)


def _language(request: Request) -> str:
    """The visitor's own choice, and else their browser's."""
    accepted = request.headers.get("accept-language", "").split(",")
    return locales.negotiate([request.cookies.get("language", ""), *accepted])


async def _drained_body(request: Request) -> bytes | None:
    """The body; None if it is too large, once a bounded amount has been read and dropped."""
    declared = request.headers.get("content-length", "")
    # A client that asks before it sends can be refused at once, with nothing to drain.
    asks_first = request.headers.get("expect", "").lower() == "100-continue"
    if declared.isdecimal() and int(declared) > (BODY_BYTES if asks_first else DRAINED_BYTES):
        return None
    body, size = bytearray(), 0
    async for chunk in request.stream():
        size += len(chunk)
        if size <= BODY_BYTES:
            body += chunk
        elif size > DRAINED_BYTES:
            break
    return bytes(body) if size <= BODY_BYTES else None


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _with_headers(send: Send, path: str) -> Send:
    # Files are checked anew each time, so that an upgrade never mixes old modules with new.
    caching = b"no-store" if path.startswith(("/api/", "/site/")) else b"no-cache"

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
        await send(message)

    return send_with_headers
