"""How Canvas, Moodle, Gradescope and a folder of Git clones say whose work is whose."""

import codecs
import csv
import io
import os
import re
import shutil
from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hangmind.course.check.results import Identity
from hangmind.course.downloads.tree import Item
from hangmind.game.errors import HangmindError, WordListError
from hangmind.storage import scratch_folder
from hangmind.strategies.external.kinds import is_code
from hangmind.words.decoding import decode

LARGEST_EXPORT = 50 * 2**20
METADATA, ROSTER = "submission_metadata.yml", "classroom_roster.csv"

_PREFIXES = {
    "moodle": re.compile(
        r"(?P<name>.+?)(?:_+(?P<id>\d+))?"  # the default group has no id
        r"_assignsubmission_(?:file|onlinetext|[a-z]+)_?(?P<file>.*)"
    ),
    "canvas": re.compile(
        r"(?P<late_and_anonymous>late_(?=anon_))?(?P<name>.+?)(?P<late>[_-]late)?_"
        r"(?!20\d\d_[01]\d_[0-3]\d)(?P<id>(?<=anon_)[a-z\d]+|\d+)_"  # a date is no id
        r"(?:(?P<upload>\d+)_(?=.)|(?=(?:text|link)\.html))(?P<file>.+)",
        re.IGNORECASE,
    ),
}
# Canvas gives a name that is uploaded again a number or a UUID, and a browser numbers downloads.
_COPY_NUMBER = re.compile(
    r"(?:-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|-\d+| ?\(\d+\))+(?=(?:\.[A-Za-z]+)*$)"
)


@dataclass(frozen=True)
class CsvExport:
    heading: list[str]
    rows: list[list[str]]
    """Each at least as long as the heading."""
    delimiter: str
    has_bom: bool

    def content(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows([self.heading, *self.rows])
        return text.getvalue().encode("utf-8-sig" if self.has_bom else "utf-8")


def read_export(path: Path) -> CsvExport:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_EXPORT + 1)
        if len(content) > LARGEST_EXPORT:
            raise HangmindError(f"{path} is over the limit of {LARGEST_EXPORT >> 20} MB.")
        text = decode(content)
        lines = list(io.StringIO(text.lstrip("\r\n"), newline=""))
        if lines and lines[0].lower().startswith("sep="):  # a hint for Excel
            del lines[0]
        delimiter = max(",;\t", key=lambda each: len(next(csv.reader(lines, delimiter=each), [])))
        read = csv.reader(lines, delimiter=delimiter)
        heading, *rows = (row for row in read if "".join(row).strip())
    except OSError as error:
        raise HangmindError(f"Cannot read {path}: {error.strerror}.") from error
    except (WordListError, csv.Error, ValueError) as error:
        raise HangmindError(
            f"Cannot read {path} as a table. Export it as CSV, in UTF-8."
        ) from error
    rows = [row + [""] * (len(heading) - len(row)) for row in rows]
    return CsvExport(heading, rows, delimiter, content.startswith(codecs.BOM_UTF8))


@dataclass(frozen=True)
class HandIn:
    name: str
    items: tuple[Item, ...]
    identity: Identity = Identity()  # noqa: RUF009


Split = tuple[list[HandIn], list[Item]]
"""The students that a platform accounts for, and the rest of the folder."""


def split_download(folder: Item, is_work: Callable[[Item], bool]) -> Split | None:
    """None for a folder that no platform made."""
    return _gradescope(folder) or _prefixed(folder, is_work) or _classroom(folder)


def _file(folder: Item, name: str) -> Item | None:
    return next((file for file in folder.files if file.name.lower() == name), None)


def _prefixed(folder: Item, is_work: Callable[[Item], bool]) -> Split | None:
    """Canvas and Moodle start the name of each file or folder with its owner."""
    for platform, pattern in _PREFIXES.items():
        owned: dict[str, list[tuple[re.Match[str], Item]]] = defaultdict(list)
        rest = []
        for item in folder.children or ():
            if match := pattern.fullmatch(item.origin.name):
                owned[match["id"] or match["name"]].append((match, item))
            else:
                rest.append(item)
        students = [_hand_in(platform, uploads) for uploads in owned.values()]
        # A photograph's name can look like one of Canvas's.
        if any(is_work(item) for student in students for item in student.items):
            return students, rest
    return None


def _hand_in(platform: str, uploads: list[tuple[re.Match[str], Item]]) -> HandIn:
    said = uploads[0][0].groupdict("")
    is_late = bool(said.get("late") or said.get("late_and_anonymous"))
    identity = Identity(said["id"], platform=platform, is_late=is_late)
    return HandIn(said["name"], _unprefixed(uploads), identity)


def _unprefixed(uploads: list[tuple[re.Match[str], Item]]) -> tuple[Item, ...]:
    """One student's files side by side under their own names, so that they can use each other."""
    folder = scratch_folder()
    items: list[Item] = []
    numbered = [(int(m.groupdict().get("upload") or 0), m, item) for m, item in uploads]
    for place, (upload, match, item) in enumerate(sorted(numbered, key=lambda each: -each[0])):
        name = item.name.removeprefix(match.string[: match.start("file")]) or item.name
        if item.children is not None or item.problem:
            items.append(replace(item, name=name, upload=upload))
            continue
        path = folder / (_COPY_NUMBER.sub("", name) if upload else name)
        # Many disks ignore case.
        if is_superseded := any(each.name.lower() == path.name.lower() for each in items):
            path = path.with_stem(f"{path.stem}-{place}")
        source = Path(shutil.copy2(item.path, path)) if is_code(path) else item.path
        items.append(
            Item(path.name, source, item.origin, upload=upload, is_superseded=is_superseded)
        )
    return tuple(items)


def _gradescope(folder: Item) -> Split | None:
    if not (metadata := _file(folder, METADATA)):
        return None
    rest = [item for item in folder.children or () if item is not metadata]
    students = []
    for key, submitters in _submitters(metadata):
        items = tuple(item for item in rest if key in (item.name, item.origin.name))
        for person in submitters:
            name, id_, email = (_field(person, name) for name in ("name", "sid", "email"))
            identity = Identity(id_, email, platform="gradescope")
            students.append(HandIn(name or email or key, items, identity))
    owned = {item for student in students for item in student.items}
    return students, [item for item in rest if item not in owned]


def _submitters(metadata: Item) -> Iterator[tuple[str, list[Any]]]:
    import yaml

    # The base loaders keep every value as text, so that an id keeps its leading zeros.
    loader: Any = type("Loader", (getattr(yaml, "CBaseLoader", yaml.BaseLoader),), {})
    # Ruby may write a name that is not ASCII in base 64.
    loader.add_constructor(
        "!binary", lambda _, node: b64decode(node.value).decode(errors="replace")
    )
    try:
        entries = yaml.load(metadata.path.read_bytes(), loader) or {}
        for key, entry in entries.items():
            submitters = entry.get(":submitters") or entry.get("submitters") or ()
            yield key, [person for person in submitters if isinstance(person, dict)]
    except (
        OSError,
        ValueError,
        TypeError,
        yaml.YAMLError,
        AttributeError,
        RecursionError,
    ) as error:
        raise HangmindError(
            f"Cannot read {metadata.origin}, which names the students. Export it again, "
            "or remove it to name them by their folders."
        ) from error


def _field(person: dict[str, object], name: str) -> str:
    value = person.get(f":{name}") or person.get(name)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _shared_prefix(names: list[str]) -> str:
    """The longest start that all the names have, up to and including a hyphen."""
    prefix = ""
    for parts in zip(*(name.split("-")[:-1] for name in names), strict=False):
        if len(set(parts)) > 1:
            break
        prefix += f"{parts[0]}-"
    return prefix


def _classroom(folder: Item) -> Split | None:
    """Clones named PREFIX-USER. GitHub Classroom put them in a folder PREFIX-submissions."""
    names, roster = [clone.name for clone in folder.folders], _file(folder, ROSTER)
    prefix = folder.name.removesuffix("submissions")
    if not (prefix.endswith("-") and names and all(name.startswith(prefix) for name in names)):
        prefix = _shared_prefix(names)
        are_clones = all(os.path.exists(clone.path / ".git") for clone in folder.folders)  # noqa: PTH110
        if not (names[1:] and prefix and (are_clones or roster)):
            return None
    people = _roster(roster.path) if roster else {}
    students = []
    for clone in folder.folders:
        user = clone.name.removeprefix(prefix)
        unlisted = [(clone.name, Identity(user, platform="github"))]
        students += [
            HandIn(name, (clone,), who) for name, who in people.get(user.lower(), unlisted)
        ]
    return students, [file for file in folder.files if file is not roster]


def _roster(path: Path) -> dict[str, list[tuple[str, Identity]]]:
    """Who works in each clone, by the user's or the team's name."""
    table = read_export(path)
    people = defaultdict(list)
    for row in (dict(zip(table.heading, row, strict=False)) for row in table.rows):
        user, identifier = row.get("github_username", ""), row.get("identifier", "")
        email = identifier if "@" in identifier else ""
        who = (
            row.get("name") or identifier or user,
            Identity(identifier or user, email, "", "github"),
        )
        for key in {user.lower(), re.sub(r"\W+", "-", row.get("group_name", "").lower())} - {""}:
            people[key].append(who)
    return dict(people)
