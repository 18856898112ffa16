"""What the routes work with."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from hangmind.web.challenges import Challenges
from hangmind.web.games import Games
from hangmind.web.guards import Allowance
from hangmind.web.limits import Limits
from hangmind.web.store import Store
from hangmind.web.workers import Workers


class Services:
    def __init__(self, database: Path, limits: Limits, room_address: str | None) -> None:
        self.room_address = room_address
        """Where other devices reach this server, if it listens for them."""
        self._store = Store(database)
        self.workers = Workers(limits)
        self.games = Games(self._store, self.workers, limits)
        self.challenges = Challenges(self._store, self.games, limits)
        an_hour = limits.challenges_an_hour
        self.new_challenges = Allowance("new challenges", an_hour, an_hour / 3600)

    def close(self) -> None:
        self.workers.close()
        self._store.close()


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Serving = Annotated[Services, Depends(_services)]
