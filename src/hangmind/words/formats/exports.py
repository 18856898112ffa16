"""Text that says how it is laid out: Anki's exports, Excel's `sep=`, and labels."""

import re
from collections import Counter
from html import unescape
from itertools import chain, islice, takewhile

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import Row, delimited_rows, is_ignored
from hangmind.words.markers import unmarked
from hangmind.words.names import role_of
from hangmind.words.separators import named_separator
from hangmind.words.weighing import SAMPLE, read_lines, read_rows

_DIRECTIVE = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)", re.I
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_ANSWER_RULE = re.compile(r"<hr id=[\"']?answer[\"']?\s*/?>")
_ANKI_MARKUP = re.compile(r"\t.*(?:</\w+>|<br ?/?>|&nbsp;)|\[sound:|\{\{c\d+::")
_NOT_TEXT = re.compile(r"<(style|script)\b[^<]*</\1>|\[sound:[^][]*\]", re.I)
_BREAK = re.compile(r"</?(?:br|p|div|li|hr|tr|td|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")

_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"\s]|\t)"?[,;\t ]*', re.I)

_LABELLED = re.compile(r"(\w+(?: \w+)?): +(.+)")
_SHORT_LABELS = {"Q": "Question", "A": "Answer"}


def without_html(text: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", _NOT_TEXT.sub("", text)))
    return " ".join(unescape(text).split())


def read_anki(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read notes or cards that Anki exported, if these are such; else False."""
    start = text[:10_000].split("\n")
    top = list(takewhile(lambda line: line.startswith("#"), start))
    said = {m[1].lower(): m[2] for line in top if (m := _DIRECTIVE.fullmatch(line))}
    is_declared = bool(said.keys() - {"tags", "deck", "columns"})  # those could be any comments
    # Older versions of Anki wrote no `#` lines.
    if not is_declared and 2 * sum(bool(_ANKI_MARKUP.search(x)) for x in start) <= len(start):
        return False
    lines = [""] * len(top) + text.split("\n")[len(top) :]
    named = said.get("separator", "").strip()
    used = (each for each in "\t|;," if each in "".join(lines[: len(top) + 1]))
    separator = _SEPARATORS.get(named.lower().rstrip(",;")) or named[:1] or next(used, "\t")
    is_html = not said.get("html", "").strip().lower().startswith("false")
    rows = delimited_rows(lines, separator)
    first = list(islice(rows, SAMPLE))
    names = _anki_names(said, separator, max((len(row.cells) for row in first), default=0))
    front = next((n for n, name in enumerate(names) if name == "Front"), 0)
    into.note(tr("This is an export from Anki."))
    notes = (_anki_note(row, front, is_html) for row in chain(first, rows))
    read_rows((row for row in notes if row.cells), into, Row.of(0, names) if is_declared else None)
    return True


def _anki_names(said: dict[str, str], separator: str, width: int) -> list[str]:
    """The name of each column. The fields that have none are the front, the back and so on."""
    given = dict(enumerate(map(str.strip, said.get("columns", "").split(separator))))
    for directive, value in said.items():
        if directive.endswith(" column") and (number := re.match(r"\s*(\d{1,3})", value)):
            given[int(number[1]) - 1] = directive.removesuffix(" column")
    sides = iter(("Front", "Back"))
    return [given.get(n) or next(sides, f"Field {n + 1}") for n in range(max(2, width))]


def _anki_note(row: Row, front: int, is_html: bool) -> Row:
    # The back of an exported card repeats its front, above a rule.
    cells = [_ANSWER_RULE.split(cell)[-1] for cell in row.cells]
    if deleted := _CLOZE.search(text := row.cell(front)):
        blanked = _CLOZE.sub(lambda each: "____" if each[0] == deleted[0] else each[1], text)
        cells[front : front + 2] = deleted[1], blanked
    return Row.of(row.line, map(without_html, cells) if is_html else cells, is_data=True)


def read_declared_separator(lines: list[str], into: WordListBuilder) -> bool:
    if declared := _EXCEL_SEPARATOR.fullmatch(lines[0]):
        lines[0] = ""
        read_lines(
            lines, into, tabular=True, separators=lambda top: [named_separator(declared[1], top)]
        )
    return bool(declared)


def read_labelled(lines: list[str], into: WordListBuilder) -> bool:
    """Read records such as `Word: otter` above `Clue: it swims`, if these are such; else False."""
    top = [_labelled(line) for line in lines[:SAMPLE] if line.strip()]
    counts = Counter(label for label, _ in top if label)
    labels = [label for label, count in counts.items() if count > 1]
    roles = set(map(role_of, labels))
    is_card = {"word", "clue"} <= roles or [*map(role_of, labels[:2])] == ["side", "side"]
    if not is_card or 2 * sum(map(counts.__getitem__, labels)) <= len(top):
        return False
    records: list[tuple[int, dict[str, str]]] = []
    for number, line in enumerate(lines, 1):
        label, text = _labelled(line)
        if label == labels[0]:
            records.append((number, {}))
        if records and label in labels:
            records[-1][1].setdefault(label, text)
        elif not is_ignored(line.strip()):
            into.skip(number, line, tr("it is in no record"))
    rows = (Row.of(n, (each.get(x, "") for x in labels), is_data=True) for n, each in records)
    read_rows(rows, into, Row.of(0, labels))
    return True


def _labelled(line: str) -> tuple[str, str]:
    found = _LABELLED.fullmatch(unmarked(line.replace("**", "").strip()))
    return (_SHORT_LABELS.get(found[1], found[1]), found[2]) if found else ("", "")
