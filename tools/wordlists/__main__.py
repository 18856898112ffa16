"""Rebuild the bundled lists, or check that the committed files are what the build gives."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path

from hangmind.words.pairs import PAIRED
from tools.wordlists import english, notices, other_languages
from tools.wordlists.editions import editions, table
from tools.wordlists.frequency import weight
from tools.wordlists.model import Recipes, WordList
from tools.wordlists.packages import BuildError
from tools.wordlists.solving import pairs

_DATA = Path(__file__).parents[2] / "src" / "hangmind" / "words" / "data"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.wordlists", description=__doc__)
    parser.add_argument(
        "lists", nargs="*", metavar="LIST", help="build only these, such as en or 'de-*'"
    )
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on a change")
    parser.add_argument(
        "--edition",
        type=date.fromisoformat,
        metavar="DATE",
        help="let words change, in an edition that the daily puzzle uses from this day",
    )
    arguments = parser.parse_args()
    check = arguments.check
    recipes = english.recipes() | other_languages.recipes()
    for pattern in arguments.lists:
        if not _named([pattern], recipes):
            parser.error(f"no list is called {pattern!r}")
    names = _named(arguments.lists or ["*"], recipes)
    try:
        lists = [recipes[name]() for name in names]
        files = _files(recipes, lists, arguments.edition)
        built = {_DATA / name: text.encode() for name, text in files}
        if "en-large" in names:
            built[_DATA / "en" / "awkward.txt"] = "\n".join([*english.awkward(), ""]).encode()
        for each in lists:
            if each.name in PAIRED:
                built[_DATA / "pairs" / f"{each.name}.npz"] = pairs.file(each)
    except BuildError as error:
        parser.exit(2, f"{error}\n")
    # Only a whole build knows which files are left over.
    paths = built if arguments.lists else _DATA.rglob("*")
    present = {path: path.read_bytes() for path in paths if path.is_file()}
    changed = sorted(path for path in built | present if built.get(path) != present.get(path))
    for path in changed:
        print(path.relative_to(_DATA))
        if not check:
            _replace(path, built.get(path))
    sys.exit(1 if check and changed else 0)


def _named(patterns: Iterable[str], recipes: Recipes) -> list[str]:
    return [name for name in recipes if any(fnmatchcase(name, each) for each in patterns)]


def _files(
    recipes: Recipes, lists: list[WordList], starting: date | None
) -> Iterator[tuple[str, str]]:
    entries = {each["name"]: each for each in json.loads((_DATA / "catalogue.json").read_bytes())}
    for each in lists:
        scale = _rounded if each.kind == "solving" else weight
        weights = {word: f"{scale(uses):g}" for word, uses in each.frequencies.items()}
        yield f"{each.language}/{each.name}.tsv", table(weights)
        revised, earlier = editions(_DATA, each.language, each.name, weights, starting)
        yield from earlier.items()
        entries[each.name] = _catalogue_entry(each) | ({"revised": revised} if revised else {})
        if each.clues:
            owner = each.name if each.kind == "category" else each.language
            yield f"{each.language}/{owner}.clues.tsv", table(each.clues)
    for language in notices.ORIGINS:
        yield f"{language}/NOTICE.txt", notices.of_language(language)
    yield "NOTICE.txt", notices.SHARED.notice()
    listed = [entries[name] for name in recipes if name in entries]
    yield "catalogue.json", json.dumps(listed, ensure_ascii=False, indent=1) + "\n"


def _rounded(weight: float) -> float:
    return float(f"{weight:.2g}")


def _catalogue_entry(words: WordList) -> dict[str, object]:
    origin = notices.SOLVING_ORIGINS.get(words.name, notices.ORIGINS[words.language])
    source, licence = origin.source, origin.licence
    if words.cldr:
        source, licence = notices.PICTURES_SOURCE, notices.PICTURES_LICENCE
    elif words.kind == "category":
        source, licence = "Hangmind (model-labelled)", "MIT"
    return {
        "name": words.name,
        "language": words.language,
        "title": words.title,
        "kind": words.kind,
        "count": len(words.frequencies),
        "source": source,
        "licence": licence,
        "has_clues": words.language == "en" or words.kind != "solving",
    }


def _replace(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink()
    else:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)


if __name__ == "__main__":
    main()
