"""The solver page's questions."""

from hangmind.web import solving
from hangmind.web.site.routing import SEARCH_SECONDS, Request
from hangmind.web.solver_schemas import Solution


def solve(request: Request) -> Solution:
    asked = {name: value for name, value in request.json().items() if value not in ("", None)}
    return solving.solve(SEARCH_SECONDS, **asked)


def best_words(request: Request) -> object:
    from hangmind.web.best_words import DEFAULT_LIMIT, best_words

    query = {name: value for name, value in request.query.items() if value}
    length, limit = int(query.pop("length")), int(query.pop("limit", DEFAULT_LIMIT))
    return best_words(length, limit, **query)
