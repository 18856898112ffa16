"""Keeps the earlier editions of a list when its words change.

Stored games and past daily words rest on them. Each is kept as its difference from the next.
"""

import json
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from hangmind.words.bundled import edition_before, in_order
from tools.wordlists.packages import BuildError

Weights = Mapping[str, str]


def editions(
    data: Path, language: str, name: str, words: Weights, starting: date | None
) -> tuple[list[str], dict[str, str]]:
    """The dates of a list's revisions, and its earlier editions' files, once it holds `words`.

    A change opens an edition on `starting`, or amends the newest one if that is its day to come.
    """
    entries = json.loads((data / "catalogue.json").read_bytes())
    revised = next((each.get("revised", []) for each in entries if each["name"] == name), [])
    files = [f"{language}/{name}.edition-{n}.tsv" for n in range(1, len(revised) + 1)]
    earlier = {file: (data / file).read_text(encoding="utf-8") for file in files}
    committed = _read(data / language / f"{name}.tsv")
    if not committed or committed.keys() == words.keys():
        return revised, earlier
    if revised and starting == date.fromisoformat(revised[-1]) > date.today():
        cells = earlier[files[-1]].replace("\t", "\n").splitlines()
        weights = edition_before({word: float(n) for word, n in committed.items()}, cells)
        before = {word: f"{weight:g}" for word, weight in weights.items()}
        return revised, earlier | {files[-1]: _difference(before, words)}
    if starting is None or starting.isoformat() <= max([date.today().isoformat(), *revised]):
        raise BuildError(f"The words of {name} have changed. Name a day to come with --edition.")
    file = f"{language}/{name}.edition-{len(revised) + 1}.tsv"
    return [*revised, starting.isoformat()], earlier | {file: _difference(committed, words)}


def table(rows: Mapping[str, str]) -> str:
    return "".join(f"{word}\t{rows[word]}\n" for word in in_order(rows))


def _difference(before: Weights, after: Weights) -> str:
    """The old weights are kept too, as a stored tournament knows its list by words and weights."""
    dropped = {word: weight for word, weight in before.items() if word not in after}
    if all(before.get(word, weight) == weight for word, weight in after.items()):
        return table(dropped | {word: "0" for word in after if word not in before})
    return "".join(f"\t{before.get(word, 0)}\n" for word in in_order(after)) + table(dropped)


def _read(path: Path) -> dict[str, str]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return dict(line.split("\t") for line in lines)
