"""Lists with an entry on each line, perhaps with a number before it or a clue after it."""

import re
from dataclasses import dataclass

from hangmind.words.gathering import Gathering
from hangmind.words.headings import names_words, reads_as_title, role_of
from hangmind.words.limits import LONGEST_ENTRY
from hangmind.words.markers import numbered_parts, unmarked

CLUE_MARK = r"\s(?:--?|–|->|=>|→)\s|—|=|:\s"
_CLUE_MARK = re.compile(CLUE_MARK + r"|\t")
_BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"[,;]?|“[^”]*”[,;]?')
_COMMENT = re.compile(r"\s#\s")
_LONGEST_LONE_PHRASE = 50

Sample = list[tuple[int, str]]
"""The first lines that are neither blank nor comments, stripped, with their numbers."""


@dataclass(frozen=True)
class _Habits:
    """What most lines of a list do, which settles what one line leaves in doubt."""

    doubtful_markers: bool
    phrases: bool
    categories: bool


def is_ignored(line: str) -> bool:
    """Whether a stripped line is blank, a comment or a Markdown fence."""
    return not line or line.startswith(("#", "```"))


def read_lines(lines: list[str], sample: Sample, into: Gathering) -> None:
    start = 0
    for start, title in titles(sample):
        into.skip(start, title, "it looks like a title")
    body = [(number, line) for number, line in sample if number > start]
    if len(body) == 1 and _read_lone_line(*body[0], into):
        return
    habits = _habits([line for _, line in body])
    odd = [n for n, line in enumerate(lines) if not line.isalpha() or len(line) > LONGEST_ENTRY]
    for index in odd:
        if index < start:
            continue
        if index > start:
            into.add_plain(lines[start:index])
        start = index + 1
        if not is_ignored(line := lines[index].strip()):
            for part in numbered_parts(_COMMENT.split(line, 1)[0]):
                _read_line(index + 1, part.strip(), habits, into)
    into.add_plain(lines[start:])


def titles(sample: Sample) -> Sample:
    """The lines at the top that are about the list, not in it."""
    for count in range(min(4, len(sample) - 1), 0, -1):
        top, rest = sample[:count], [line for _, line in sample[count:]]
        if all(unmarked(line) != line for line in rest) and len(rest) > 1:
            if all(unmarked(line) == line for _, line in top):
                return top
        elif all(_is_title(line, sample[count][0] > top[-1][0] + 1, rest) for _, line in top):
            return top
    return []


def _is_title(line: str, stands_apart: bool, rest: list[str]) -> bool:
    if line.isalpha():
        return names_words(line) and line[0].isupper() and all(map(str.islower, rest))
    if unmarked(line) != line or 2 * sum(map(reads_as_title, rest)) > len(rest):
        return False
    if "," in line and not stands_apart:
        return False
    if reads_as_title(line):
        return True
    if re.fullmatch(r"[=-]{3,}", rest[0]):
        return True
    if len(rest) < 3 or " " not in line or not line[0].isupper():
        return False
    if all(map(_CLUE_MARK.search, rest)):
        return not _CLUE_MARK.search(line)
    return stands_apart and not any(" " in other for other in rest)


def _habits(lines: list[str]) -> _Habits:
    doubtful = len(lines) > 1 and all(unmarked(line, doubtful=True) != line for line in lines)
    parts = [_CLUE_MARK.split(unmarked(line, doubtful=doubtful), 1) for line in lines]
    tails = [part[1] for part in parts if len(part) > 1]
    heads = [part[0].strip().partition(",")[0] for part in parts]
    return _Habits(
        doubtful_markers=doubtful,
        phrases=2 * sum(" " in head for head in heads) > len(heads)
        or 2 * sum(" " in head for head in heads) == len(heads) > 2 * len(tails),
        categories=bool(tails) and all(map(_is_series, tails)),
    )


def _is_series(text: str) -> bool:
    """Whether `text` is like `cat, dog, sea lion`."""
    pieces = [piece.strip() for piece in re.split("[,;]", text)]
    return len(pieces) > 2 and 2 * sum(piece.count(" ") for piece in pieces) < len(pieces)


def _read_lone_line(number: int, line: str, into: Gathering) -> bool:
    """Read a list that is all on one line, if that is what this is."""
    into.limits.check_entries(max(map(line.count, ",;\t ")))
    if len(numbered_parts(line)) > 1 or _QUOTED.fullmatch(line) or " " not in line:
        return False
    if re.search(f"[,;]|{CLUE_MARK}", line):
        return False
    if len(line) <= _LONGEST_LONE_PHRASE:
        into.note("The only line is read as one phrase. Commas would split it into words.")
        return False
    for word in line.split():
        into.add(number, word)
    return True


def _read_line(number: int, line: str, habits: _Habits, into: Gathering) -> None:
    entry = unmarked(line, doubtful=habits.doubtful_markers)
    if _QUOTED.fullmatch(entry):
        into.add(number, entry.replace('""', '"'))
        return
    if entry.endswith(":") or re.fullmatch(r"\[[^][]+\]", entry):
        into.skip(number, line, "it looks like a heading")
        return
    word, clue = _word_and_clue(entry, habits)
    if clue and habits.categories and _is_series(clue):
        into.note("What stands before a series of words is read as their category.")
        _read_series(number, clue, word, into)
    elif clue and _names_columns(word, clue):
        into.skip(number, line, "it looks like a header")
    elif clue:
        into.note(
            "What follows a dash, a colon or a tab, or stands in brackets, is read as a clue."
        )
        into.add(number, word, clue)
    elif not re.search(r"[,;](?!\d)", word.strip(",; ")):
        into.add(number, word)
    elif _is_series(word):
        _read_series(number, word, "", into)
    elif habits.phrases:
        into.add(number, word)
    else:
        reason = "it could be one entry or several: split the line, or put quotes around it"
        into.skip(number, line, reason)


def _word_and_clue(entry: str, habits: _Habits) -> tuple[str, str]:
    mark = _CLUE_MARK.search(entry)
    # Among phrases, a colon belongs to its line: "Star Wars: A New Hope".
    if mark and mark.start() and not (habits.phrases and mark[0][0] == ":"):
        word, clue = entry[: mark.start()].strip(), entry[mark.end() :]
        return (bracketed[1] if (bracketed := _BRACKETED.fullmatch(word)) else word), clue
    bracketed = _BRACKETED.fullmatch(entry)
    return (bracketed[1], bracketed[2]) if bracketed else (entry, "")


def _names_columns(word: str, clue: str) -> bool:
    return names_words(word) and " " not in clue.strip() and role_of(clue) is not None


def _read_series(number: int, text: str, category: str, into: Gathering) -> None:
    for piece in re.split("[,;]", text.removesuffix(".")):
        if piece.strip():
            into.add(number, piece, category=category)
