"""What the solver keeps between runs. A result is filed under its question and the source code."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.storage import cache_folder, read_json, write_json

_VERSION = 1


class CacheEntry:
    """One file. If it is damaged, renamed or out of reach, it counts as empty."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @classmethod
    def for_result(cls, *about: str) -> "CacheEntry":
        return cls(cache_folder() / "analysis" / f"{digest(_source_digest(), *about)[:32]}.json")

    def _document(self, content: object) -> dict[str, object]:
        checksum = digest(self._path.name, json.dumps(content))
        return {"version": _VERSION, "content": content, "checksum": checksum}

    def read(self) -> Any:
        """What was written, or None."""
        with suppress(HangmindError):
            match document := read_json(self._path):
                case {"content": content} if document == self._document(content):
                    return content
        return None

    def write(self, content: object) -> bool:
        """Could it be written?"""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_json(self._path, self._document(content))
        except (HangmindError, OSError):
            return False
        return True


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
        self._entry = CacheEntry.for_result(question, *words)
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


def files_digest(paths: Iterable[Path]) -> str:
    return sha256(b"".join(map(Path.read_bytes, sorted(paths)))).hexdigest()


def digest(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()
