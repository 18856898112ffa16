"""Solving: the words that fit a board, and what to guess next."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from hangmind.strategies import advice
from hangmind.strategies.registry import PLAYERS
from hangmind.web import solving
from hangmind.web.limits import SOLVER_WORDS
from hangmind.web.server.context import ServicesDep
from hangmind.web.server.routes.bodies import Lives, Text, WordChoice
from hangmind.web.solver_schemas import Solution

router = APIRouter(tags=["Solve"])


class Question(WordChoice):
    pattern: Annotated[str, Field(max_length=advice.LONGEST_PATTERN)]
    """The board, such as `_a__`. A blank is `_`, `?`, `.` or `*`."""
    missed: Text = ""
    """The wrong letters, such as `et` or `e, t`."""
    player: Literal["clever", "likely", "perfect"] | None = None
    """`likely`, the default, allows for how common each word is.

    `clever` picks the letter in the most words; `perfect` searches for the safest.
    """
    lives: Lives | None = None
    """The lives left, which `likely` plans for. By default 6 less the misses, and at least 1."""
    limit: Annotated[int, Field(ge=0, le=SOLVER_WORDS)] = solving.DEFAULT_LIMIT
    """How many of the words to send."""


@router.post("/solve")
async def solve(services: ServicesDep, body: Question) -> Solution:
    """The words that fit a board, how many hold each letter, and the best next guess."""
    searches = body.player is not None and PLAYERS.traits(body.player).searches
    queue = services.workers.queue(searches)
    return await queue.run(partial(solving.solve, **body.model_dump()))
