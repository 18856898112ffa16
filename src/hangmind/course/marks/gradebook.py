"""Puts marks into the gradebook that Canvas or Moodle exported, ready to be imported again."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hangmind.course.check.results import Identity, StudentResult, points
from hangmind.course.downloads.platforms import CsvExport, read_export
from hangmind.game.errors import HangmindError
from hangmind.game.text import listing

_LOGINS = "sis user id", "sis login id", "integration id", "id number", "username"
_NAMES = "student", "full name", "first name", "firstname", "last name", "lastname", "surname"
_ABOUT_PEOPLE = "id", "identifier", "section", "email address", *_LOGINS, *_NAMES
_PARTICIPANT = re.compile(r"(\D+)\d+")  # "Participant 123", in the site's language
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
# What both platforms put after an assignment's name, and Moodle before it.
_DECORATION = re.compile(r"^[\w ]+: | \((?:\d+|real)\)$")
_NO_MARKS = re.compile(r".*(?:\((?:percentage|letter|feedback)\)| (?:score|grade|points))$")

Key = tuple[str, str]
"""A kind of clue to who somebody is, and its value."""


@dataclass(frozen=True)
class Merge:
    content: bytes
    column: str
    out_of: float
    filled: int
    replaced: int
    """How many of those already held another mark."""
    unmatched: list[str]
    without_work: int


class Gradebook:
    """Reading one finds its column, so that a wrong file is refused before the run."""

    def __init__(self, path: Path, column: str | None) -> None:
        self._table = table = read_export(path)
        self._titles = titles = [title.strip().casefold() for title in table.heading]
        self._is_canvas = "id" in titles[1:3] or {"id", "student"} <= set(titles)
        self._is_worksheet = (
            not self._is_canvas and titles[0] not in _NAMES and _is_worksheet(table)
        )
        self._id = titles.index("id") if self._is_canvas else 0
        # Canvas has rows for the posting policy and the points possible, which have no id.
        self._people = [row for row in table.rows if not self._is_canvas or row[self._id].strip()]
        self._rows: dict[Key, set[int]] = defaultdict(set)
        for number, row in enumerate(self._people):
            for key in self._keys(row):
                self._rows[key].add(number)
        has_emails = any(kind == "email" for kind, _ in self._rows)
        if not (self._is_canvas or self._is_worksheet or has_emails or set(titles) & set(_NAMES)):
            raise HangmindError(
                f"{path} does not look like a gradebook of Canvas or Moodle: its first row "
                "has no column of names, ids or email addresses."
            )
        self._column = self._find_column(path, column)

    def merge(self, students: Sequence[StudentResult], total: float | None) -> Merge:
        """Each mark is scaled to the column's maximum, or failing that to `total` or 100."""
        maximum = self._maximum()
        out_of = float(maximum.replace(",", ".")) if maximum else total or 100
        places = self._places([(student.name, student.identity) for student in students])
        cells = (cell for row in self._people for cell in row)
        comma = "," in maximum or any(re.fullmatch(r"\d+,\d+", cell) for cell in cells)
        replaced = 0
        for student, place in zip(students, places, strict=True):
            if place is not None:
                row = self._people[place]
                mark = points(out_of * student.score / student.out_of) if student.out_of else 0
                if _holds_another_mark(row[self._column], mark):
                    replaced += 1
                row[self._column] = str(mark).replace(".", "," if comma else ".")
        filled = len(places) - places.count(None)
        return Merge(
            self._table.content(),
            self._table.heading[self._column],
            points(out_of),
            filled,
            replaced,
            [student.name for student, at in zip(students, places, strict=True) if at is None],
            len(self._people) - filled,
        )

    def _places(self, students: Sequence[tuple[str, Identity]]) -> list[int | None]:
        """Each student's row. Nobody gets a row that could as well be another's."""
        places = [self._place(name, who) for name, who in students]
        counts = Counter(places)
        return [place if counts[place] == 1 else None for place in places]

    def _place(self, name: str, who: Identity) -> int | None:
        own = "canvas" if self._is_canvas else "moodle" if self._is_worksheet else None
        if who.platform == own:  # then the id is certain, and a namesake must not stand in
            clues = [("id", who.id)]
        else:
            # A platform's running number says nothing outside it, and may equal another's id.
            login = "" if who.platform in ("canvas", "moodle") else who.id or name
            clues = [("email", who.email or name), ("login", who.email), ("login", login)]
            clues += [("name", _plain(name)), ("name", _sorted_words(name)), ("login", name)]
            if not who.platform:
                clues.append(("id", name))
        for kind, value in clues:
            if len(rows := self._rows.get((kind, value.strip().casefold()), ())) == 1:
                return min(rows)
        return None

    def _keys(self, row: list[str]) -> Iterator[Key]:
        cells = [(title, cell.strip()) for title, cell in zip(self._titles, row, strict=False)]
        if self._is_canvas or self._is_worksheet:
            yield "id", "".join(re.findall(r"\d+", row[self._id])[:1])
        for title, cell in cells:
            if re.fullmatch(r"\S+@\S+", cell):
                yield "email", cell.casefold()
                yield "login", cell.casefold().partition("@")[0]
            if cell and title in _LOGINS:
                yield "login", cell.casefold()
        # In another language, the names are known by their place.
        usual = row[: self._id] if self._is_canvas else row[int(self._is_worksheet) : 2]
        name = " ".join([cell for title, cell in cells if title in _NAMES] or usual)
        if _plain(name):
            yield "name", _plain(name)  # Canvas's files say `lovelaceada` for "Lovelace, Ada"
            yield "name", _sorted_words(name)

    def _find_column(self, path: Path, name: str | None) -> int:
        titles, wanted = self._titles, (name or "hangman").strip().casefold()
        if self._is_worksheet and name is None and "grade" in titles:
            return titles.index("grade")
        free = [n for n, title in enumerate(titles) if title not in _ABOUT_PEOPLE]
        marks = [n for n in free if not _NO_MARKS.fullmatch(titles[n])]
        found = (
            [n for n in free if titles[n] == wanted]
            or [n for n in marks if _DECORATION.sub("", titles[n]) == wanted]
            or [n for n in marks if wanted in titles[n]]
        )
        if len(found) == 1:
            return found[0]
        choices = listing((repr(self._table.heading[n]) for n in found or marks), "or")
        raise HangmindError(f"Say with --column which column of {path} takes the marks: {choices}.")

    def _maximum(self) -> str:
        """As the file spells it. Empty if it does not say, like Moodle's export of grades."""
        if self._is_worksheet:
            # The maximum stands to the right of the mark, in every row.
            right = self._column + 1
            cells = [row[right] for row in self._people[:1] if right < len(row)]
        else:
            cells = [row[self._column] for row in self._table.rows[:3] if row not in self._people]
        numbers = [cell.strip() for cell in cells if _NUMBER.fullmatch(cell.strip())]
        return next((number for number in numbers if number.strip("0.,")), "")


def _holds_another_mark(cell: str, mark: float) -> bool:
    old = cell.strip().replace(",", ".")
    return float(old) != mark if _NUMBER.fullmatch(old) else old not in ("", "-")


def _is_worksheet(table: CsvExport) -> bool:
    """Moodle's grading worksheet, whose rows all start with the same word and a number."""
    starts = [_PARTICIPANT.fullmatch(row[0].strip()) for row in table.rows]
    return all(starts) and len({start[1] for start in starts if start}) == 1


def _plain(name: str) -> str:
    """Without accents, capitals, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _sorted_words(name: str) -> str:
    return " ".join(sorted(filter(None, map(_plain, re.split(r"[\s,_.-]+", name)))))
