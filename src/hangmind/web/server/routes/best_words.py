"""The best words to pick."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from hangmind.gameplay.levels import languages
from hangmind.web.best_words import DEFAULT_LIMIT, MOST_WORDS, BestWords, best_words
from hangmind.web.server.context import ServicesDep
from hangmind.web.server.routes.bodies import Body, Text, one_of

router = APIRouter(tags=["Solve"])


class BestWordsQuery(Body):
    length: Annotated[int, Field(ge=1)]
    """How many characters the word is to have."""
    limit: Annotated[int, Field(ge=0, le=MOST_WORDS)] = DEFAULT_LIMIT
    """How many of the words to send."""
    language: Annotated[str, *one_of(languages())] | None = None
    """English by default."""
    category: Text | None = None
    """One of the catalogue's categories for the language."""


@router.get("/best-words")
async def get_best_words(
    services: ServicesDep, query: Annotated[BestWordsQuery, Query()]
) -> BestWords:
    """The words that are hardest to guess when the word is kept, and how often to pick each."""
    return await services.workers.chores.run(lambda _: best_words(**query.model_dump()))
