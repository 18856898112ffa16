"""What requests share. A name in one picks from a fixed set, and so can never be a path."""

from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from hangmind.game.position import MOST_LIVES
from hangmind.gameplay.levels import languages
from hangmind.gameplay.themes import THEMES
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.words import bundled


def one_of(names: Collection[str]) -> tuple[object, ...]:
    """The marks of a string that must be among `names`, which OpenAPI then lists."""

    def check(name: str) -> str:
        if name not in names:
            raise PydanticCustomError("choice", "Choose from {names}", {"names": ", ".join(names)})
        return name

    return AfterValidator(check), Field(json_schema_extra={"enum": [*names]})


Text = Annotated[str, Field(max_length=LONGEST_SECRET)]
Lives = Annotated[int, Field(ge=1, le=MOST_LIVES, strict=True)]
ThemeName = Annotated[str, *one_of(THEMES)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class WordChoice(Body):
    language: Annotated[str, *one_of(languages())] | None = None
    """English, unless this or `list` says otherwise."""
    category: Text | None = None
    """One of the catalogue's categories for the language."""
    list: Annotated[str, *one_of(bundled.catalogue())] | None = None
    """A bundled list, in place of the usual one for the language."""
