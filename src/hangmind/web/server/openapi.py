"""The OpenAPI description of the routes that are kept for good, from their handlers' types."""

import re
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args

from pydantic import ConfigDict, TypeAdapter

from hangmind import __version__
from hangmind.game.record import Document
from hangmind.web.errors import Refusal
from hangmind.web.routes import API, ROUTES, Route
from hangmind.web.validation import Closed

_SCHEMAS = "#/components/schemas/"
_TAGS = {"games": "Play", "solving": "Solve", "catalogue": "About"}


@cache
def description() -> Document:
    paths: dict[str, Document] = {}
    schemas = _schemas(Refusal)
    for route in ROUTES:
        if route.path.startswith(API):
            schemas |= _schemas(route.takes["return"])
            if "body" in route.takes:
                schemas |= _schemas(route.takes["body"])
            paths.setdefault(route.path, {})[route.method.lower()] = _operation(route)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Hangmind",
            "summary": "Play and solve Hangman, evil or fair.",
            "version": __version__,
        },
        "paths": paths,
        "components": {"schemas": dict(sorted(schemas.items()))},
    }


def _operation(route: Route) -> Document:
    name = route.handler.__name__
    operation: Document = {
        "tags": [_TAGS[route.handler_name.partition(":")[0]]],
        "summary": name.replace("_", " ").title(),
        "description": route.handler.__doc__,
        "operationId": name,
        "parameters": _parameters(route),
        "responses": {
            str(route.status): {"description": "Done"} | _content(route.takes["return"]),
            "4XX": {"description": "Refused"} | _content(Refusal),
        },
    }
    if body := route.takes.get("body"):
        required = "required" in _schemas(body)[body.__name__]
        operation["requestBody"] = {"required": required} | _content(body)
    return operation


def _parameters(route: Route) -> list[Document]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    if query := route.takes.get("query"):
        schema = _schemas(query)[query.__name__]
        parameters += [
            {
                "name": name,
                "in": "query",
                "required": name in schema.get("required", ()),
                "description": about["description"],
                "schema": about,
            }
            for name, about in schema["properties"].items()
        ]
    return parameters


def _content(kind: type) -> Document:
    return {"content": {"application/json": {"schema": {"$ref": _SCHEMAS + kind.__name__}}}}


def _schemas(kind: Any) -> dict[str, Document]:
    """By name, the schemas of a dataclass and of all that it holds."""
    schemas = _by_pydantic(kind)
    for held in _dataclasses_in(kind):
        schema = schemas[held.__name__]
        if issubclass(held, Closed):
            schema["additionalProperties"] = False
        # Pydantic does not look for the docstrings of inherited fields.
        for base in filter(is_dataclass, held.__mro__[1:]):
            for name, about in _by_pydantic(base)[base.__name__]["properties"].items():
                if "description" in about:
                    schema["properties"][name].setdefault("description", about["description"])
    return schemas


def _by_pydantic(kind: Any) -> dict[str, Document]:
    # In a list, the class takes this configuration, and is listed among the definitions.
    adapter = TypeAdapter(list[kind], config=ConfigDict(use_attribute_docstrings=True))
    schemas: dict[str, Document] = adapter.json_schema(ref_template=_SCHEMAS + "{model}")["$defs"]
    return schemas


def _dataclasses_in(kind: Any) -> set[type]:
    if isinstance(kind, type) and is_dataclass(kind):
        return {kind}.union(*(_dataclasses_in(field.type) for field in fields(kind)))
    return set().union(*map(_dataclasses_in, get_args(kind)))
