"""The cache of results, filed under what they are about and the solver's source."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.solver.compiling import files_digest
from hangmind.storage import cache_folder, read_json, write_json

_VERSION = 1


class CacheEntry:
    """One file. If it is damaged, foreign or out of reach, it counts as empty."""

    def __init__(self, *about: str) -> None:
        self._name = _digest(_source_digest(), *about)
        self._path = cache_folder() / "analysis" / f"{self._name[:32]}.json"

    def _document(self, content: object) -> dict[str, object]:
        checksum = _digest(self._name, json.dumps(content))
        return {"version": _VERSION, "content": content, "checksum": checksum}

    def read(self) -> Any:
        """What was written, or None."""
        with suppress(HangmindError):
            match document := read_json(self._path):
                case {"content": content} if document == self._document(content):
                    return content
        return None

    def write(self, content: object) -> None:
        with suppress(HangmindError, OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_json(self._path, self._document(content))


class Cached(Protocol):
    """What is known of one shape."""

    candidates: Candidates

    def state(self) -> list[Any]: ...

    def restore(self, state: list[Any]) -> None: ...


class ResultCache:
    """The entry for the shapes of one length."""

    def __init__(self, question: str, proofs: Sequence[Cached]) -> None:
        self._proofs = proofs
        words = ("\n".join(proof.candidates.word_index.words) for proof in proofs)
        self._entry = CacheEntry(question, *words)
        self._stored = self._states()

    def _states(self) -> list[list[object]]:
        return [proof.state() for proof in self._proofs]

    def restore(self) -> None:
        if states := self._entry.read():
            for proof, state in zip(self._proofs, states, strict=True):
                proof.restore(state)
            self._stored = self._states()

    def save(self) -> None:
        if (states := self._states()) != self._stored:
            self._entry.write(states)


@cache
def _source_digest() -> str:
    """Changes with the solver's code, so that nothing made by a bug outlives the fix."""
    return files_digest(Path(__file__).parent.rglob("*.py"))


def _digest(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()
