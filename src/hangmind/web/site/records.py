"""What the site keeps in the browser, as one request sees it.

The browser's store can only be read asynchronously, which Python here cannot wait for. So a request
that needs a record stops, and the worker runs it again with that record. Nothing is written until
a request has run to its end.
"""

from typing import Any

from hangmind.game.errors import RecordError
from hangmind.game.record import Document
from hangmind.game.text import tr

VERSION = 1


class RecordNeeded(Exception):
    def __init__(self, key: str) -> None:
        self.key = key


class Records:
    def __init__(self, fetched: dict[str, Document | None]) -> None:
        self._fetched = fetched
        self.written: dict[str, Document] = {}

    def get(self, key: str) -> Any:
        """None if there is no such record."""
        if key not in self.written and key not in self._fetched:
            raise RecordNeeded(key)
        record = self.written.get(key) or self._fetched[key]
        if record and record["version"] > VERSION:
            raise RecordError(tr("A newer Hangmind stored this. Reload the page, and try again."))
        return record and record["value"]

    def put(self, key: str, value: object) -> None:
        self.written[key] = {"version": VERSION, "value": value}
