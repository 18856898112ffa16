"""Text that says how it is laid out: Excel's `sep=`, labelled lines, and Moodle's GIFT."""

import re
from collections import Counter

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SAMPLE, Row, is_ignored
from hangmind.words.markers import unmarked
from hangmind.words.names import role_of
from hangmind.words.reader import read_lines, read_rows
from hangmind.words.spelling import BLANK_IN_CLUE, without_html

_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"\s]|\t)"?[,;\t ]*', re.I)

_LABELLED = re.compile(r"(\w+(?: \w+)?): +(.+)")
_SHORT_LABELS = {"Q": "Question", "A": "Answer"}

_GIFT_SIGN = re.compile(r"^[^\n=]*(?<![\\$])\{\s*+[=~]", re.M)
_GIFT_QUESTION = re.compile(r"(?:^[ \t]*+\S.*\n?)+", re.M)
_GIFT_NO_TEXT = re.compile(
    r"^\s*(?://|\$CATEGORY:).*|::[^:\n]*::|\[(?:html|markdown|plain)\]", re.M
)
_GIFT_ANSWERS = re.compile(r"(?<!\\)\{((?:\\.|[^\\{}])*+)\}")
_GIFT_RIGHT = re.compile(r"(?<!\\)=(?:%100%)?(?!%)((?:\\.|[^\\=~#])*+)")


def read_declared_separator(lines: list[str], into: WordListBuilder) -> bool:
    if declared := _EXCEL_SEPARATOR.fullmatch(lines[0]):
        lines[0] = ""
        read_lines(lines, into, tabular=True, separator=declared[1])
    return bool(declared)


def read_labelled(lines: list[str], into: WordListBuilder) -> bool:
    """Read records such as `Word: otter` above `Clue: it swims`, if these are such; else False."""
    top = [_labelled(line) for line in lines[:SAMPLE] if line.strip()]
    counts = Counter(label for label, _ in top if label)
    labels = [label for label, count in counts.items() if count > 1]
    roles = set(map(role_of, labels))
    is_card = {"word", "clue"} <= roles or [*map(role_of, labels[:2])] == ["side", "side"]
    if not is_card or 3 * sum(map(counts.__getitem__, labels)) <= len(top):
        return False
    records: list[tuple[int, dict[str, str]]] = []
    for number, line in enumerate(lines, 1):
        label, text = _labelled(line)
        if label == labels[0]:
            records.append((number, {}))
        if records and label in labels and label not in records[-1][1]:
            records[-1][1][label] = text
        elif not is_ignored(line.strip()):
            into.skip(number, line, tr("it is in no record"))
    rows = (Row.of(n, (each.get(x, "") for x in labels), is_data=True) for n, each in records)
    read_rows(rows, into, Row.of(0, labels))
    return True


def _labelled(line: str) -> tuple[str, str]:
    found = _LABELLED.fullmatch(unmarked(line.replace("**", "").strip()))
    return (_SHORT_LABELS.get(found[1], found[1]), found[2]) if found else ("", "")


def read_gift(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read Moodle's quiz questions, if these are such; else False. Right answers are the words."""
    if suffix != ".gift" and (suffix not in ("", ".txt") or not _GIFT_SIGN.search(text[:10_000])):
        return False
    into.choice(tr("This is a Moodle quiz: its right answers are the words."))
    line, place = 1, 0
    for block in _GIFT_QUESTION.finditer(text):
        line, place = line + text.count("\n", place, block.start()), block.start()
        question = _GIFT_NO_TEXT.sub("", block[0])
        answers = _GIFT_ANSWERS.search(question)
        right = [_gift_text(each) for each in _GIFT_RIGHT.findall(answers[1])] if answers else []
        if right and "->" in right[0]:  # pairs to match
            for word, _, clue in (each.partition("->") for each in right):
                into.add(line, word, clue)
        elif right:
            clue = _gift_text(_GIFT_ANSWERS.sub(BLANK_IN_CLUE, question))
            into.add(line, right[0], re.sub(rf"(?<=[?:.]) ?{BLANK_IN_CLUE}$", "", clue))
        elif question.strip():
            into.skip(line, question, tr("its word is missing"))
    return True


def _gift_text(written: str) -> str:
    return without_html(re.sub(r"\\(.)", r"\1", written.replace("\\n", " ")))
