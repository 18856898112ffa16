"""From a name, a plug-in or a path to a strategy."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from hangmind.game.errors import StrategyError, suggest
from hangmind.strategies.base import ExecutionerFactory, PlayerFactory

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

HUMAN = "human"

_Factory = TypeVar("_Factory")
_resolve = cache(resolve_name)


@dataclass(frozen=True)
class Role(Generic[_Factory]):
    """The strategies of one side. Each is imported only when it is asked for."""

    title: str
    built_in: dict[str, str]
    file_loaders: dict[str, str]
    """By suffix, the function that turns a path into a strategy."""

    def plug_ins(self) -> dict[str, "EntryPoint"]:
        from importlib.metadata import entry_points

        return {point.name: point for point in entry_points(group=f"hangmind.{self.title}s")}

    def is_file(self, name: str) -> bool:
        return Path(name).suffix.lower() in self.file_loaders

    def find(self, name: str) -> _Factory:
        if name in self.built_in:
            return cast(_Factory, _resolve(self.built_in[name]))
        if self.is_file(name):
            return self._from_file(Path(name).expanduser())
        if name == HUMAN:
            raise StrategyError(f"A human {self.title} can take part only in `hangmind play`.")
        plug_ins = self.plug_ins()
        if name not in plug_ins:
            choices = suggest(name, [*self.built_in, HUMAN, *plug_ins])
            raise StrategyError(f"No {self.title} is called {name!r}. {choices}")
        try:
            return cast(_Factory, plug_ins[name].load())
        except Exception as error:
            raise StrategyError(f"The plug-in {name!r} failed to load: {error!r}") from error

    def _from_file(self, path: Path) -> _Factory:
        if not path.is_file():
            raise StrategyError(f"Cannot find the {self.title} {path}: there is no such file.")
        return cast(_Factory, _resolve(self.file_loaders[path.suffix.lower()])(path))


PLAYERS: Role[PlayerFactory] = Role(
    "player",
    {
        "simple": "hangmind.strategies.simple:SimplePlayer",
        "clever": "hangmind.strategies.clever:CleverPlayer",
        "perfect": "hangmind.strategies.perfect:PerfectPlayer",
        "planner": "hangmind.strategies.planner:PlannerPlayer",
        "ngram": "hangmind.strategies.ngram:NgramPlayer",
    },
    {
        ".py": "hangmind.course._adapters:load_player",
        ".json": "hangmind.strategies.tree:load_tree_player",
    },
)

EXECUTIONERS: Role[ExecutionerFactory] = Role(
    "executioner",
    {
        "simple": "hangmind.strategies.simple:SimpleExecutioner",
        "clever": "hangmind.strategies.clever:CleverExecutioner",
        "evil": "hangmind.strategies.clever:CleverExecutioner",
        "perfect": "hangmind.strategies.perfect:PerfectExecutioner",
    },
    {".py": "hangmind.course._adapters:load_executioner"},
)
