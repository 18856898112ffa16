"""The routes of the pages, and what only they ask for."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse

from hangmind.game.text import current
from hangmind.gameplay.stats import Result, Tally, tallies
from hangmind.web import limits
from hangmind.web.pages import PAGES, Addresses, render
from hangmind.web.server.context import ServicesDep

router = APIRouter(include_in_schema=False)


def page_response(request: Request, page: str, status: int = 200) -> HTMLResponse:
    return HTMLResponse(_rendered(page, current().code, request.scope["root_path"]), status)


@cache
def _rendered(page: str, language: str, root_path: str) -> str:
    return render(page, language, Addresses(f"{root_path}/", PAGES))


def _showing(page: str) -> Callable[[Request], Awaitable[HTMLResponse]]:
    async def show(request: Request) -> HTMLResponse:
        return page_response(request, page)

    return show


for _page, _path in PAGES.items():
    router.add_api_route(f"/{_path}", _showing(_page), methods=["GET", "HEAD"])


@router.get("/site/address")
async def get_shared_address(services: ServicesDep, request: Request) -> str:
    return services.shared_address(request)


@router.post("/site/tallies")
async def tally(
    results: Annotated[list[Result], Body(max_length=limits.PLAYED_WORDS)],
) -> list[Tally]:
    """The streaks in a browser's own results, by the terminal's rules. Nothing is stored."""
    return tallies(results)
