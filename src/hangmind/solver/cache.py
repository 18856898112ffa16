"""The cache of results, filed under the words that they are about and the solver's source."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, Protocol

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.solver.loading import source_digest
from hangmind.storage import cache_folder, read_json, write_json

_VERSION = 1


class Cached(Protocol):
    """What is known of one shape."""

    candidates: Candidates

    def state(self) -> list[Any]: ...

    def restore(self, state: list[Any]) -> None: ...


class ResultCache:
    """The file for one length. One that is damaged, foreign or out of reach counts as empty."""

    def __init__(self, question: str, proofs: Sequence[Cached]) -> None:
        self._proofs = proofs
        words = ("\n".join(proof.candidates.word_index.words) for proof in proofs)
        self._name = _digest(source_digest(), question, *words)
        self._path = cache_folder() / "analysis" / f"{self._name[:32]}.json"
        self._stored = self._states()

    def _states(self) -> list[list[object]]:
        return [proof.state() for proof in self._proofs]

    def _document(self, states: object) -> dict[str, object]:
        checksum = _digest(self._name, json.dumps(states))
        return {"version": _VERSION, "shapes": states, "checksum": checksum}

    def restore(self) -> None:
        try:
            document = read_json(self._path)
        except HangmindError:
            return
        if isinstance(document, dict) and document == self._document(document.get("shapes")):
            for proof, state in zip(self._proofs, document["shapes"], strict=True):
                proof.restore(state)
            self._stored = self._states()

    def save(self) -> None:
        if (states := self._states()) != self._stored:
            with suppress(HangmindError, OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_json(self._path, self._document(states))


def _digest(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()
