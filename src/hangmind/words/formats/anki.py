"""The notes and cards that Anki exports as text."""

import re
from itertools import chain, islice, pairwise, takewhile

from hangmind.game.text import tr
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SAMPLE, Row, delimited_rows, most
from hangmind.words.limits import LONGEST_LABEL
from hangmind.words.reader import read_rows
from hangmind.words.separators import DELIMITER_NAMES
from hangmind.words.spelling import BLANK_IN_CLUE, without_html

_DIRECTIVE = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)", re.I
)
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_ANSWER_RULE = re.compile(r"<hr id=[\"']?answer[\"']?\s*/?>")
_ANKI_MARKUP = re.compile(r"\t.*(?:</\w+>|<br ?/?>|&nbsp;)|\[sound:|\{\{c\d+::|\[\.\.\.\].*\t")
_CLOZE_ON_BACK = re.compile(r"""<span class=["']?cloze(?![-\w])[^<>]*+>((?!\[).{1,200}?)</span>""")
_GAP = re.compile(r"\[[^][]+\]")


def read_anki(text: str, suffix: str, into: WordListBuilder) -> bool:
    """Read notes or cards that Anki exported, if these are such; else False."""
    start = text[:10_000].split("\n")
    top = list(takewhile(lambda line: line.startswith("#"), start))
    said = {m[1].lower(): m[2] for line in top if (m := _DIRECTIVE.fullmatch(line))}
    is_declared = bool(said.keys() - {"tags", "deck", "columns"})  # those could be any comments
    # Older versions of Anki wrote no `#` lines.
    if not is_declared and not most(map(_ANKI_MARKUP.search, start)):
        return False
    lines = [""] * len(top) + text.split("\n")[len(top) :]
    named = said.get("separator", "").strip()
    used = (each for each in "\t|;," if each in "".join(lines[: len(top) + 1]))
    separator = DELIMITER_NAMES.get(named.lower().rstrip(",;")) or named[:1] or next(used, "\t")
    is_html = not said.get("html", "").strip().lower().startswith("false")
    rows = delimited_rows(lines, separator)
    first = list(islice(rows, SAMPLE))
    names = _anki_names(said, separator, max((len(row.cells) for row in first), default=0))
    into.note(tr("This is an export from Anki."))
    notes = [_plain(row, is_html) for row in chain(first, rows)]
    others = []
    for note in notes:
        if not (hidden := _hidden_words(note)) and note.cells:
            others.append(note)
        for word, clue in hidden:
            into.add(
                note.line, word, clue, note.cell(names.index("deck") if "deck" in names else None)
            )
    if is_declared:
        read_rows((row._replace(is_data=True) for row in others), into, Row.of(0, names))
    else:
        read_rows(others, into)
    return True


def _anki_names(said: dict[str, str], separator: str, width: int) -> list[str]:
    """The name of each column. The fields that have none are the front, the back and so on."""
    given = dict(enumerate(map(str.strip, said.get("columns", "").split(separator))))
    for directive, value in said.items():
        if directive.endswith(" column") and (number := re.match(r"\s*(\d{1,3})", value)):
            given[int(number[1]) - 1] = directive.removesuffix(" column")
    sides = iter(("Front", "Back"))
    return [given.get(n) or next(sides, f"Field {n + 1}") for n in range(max(2, width))]


def _plain(row: Row, is_html: bool) -> Row:
    # The back of an exported card repeats its front, above a rule.
    cells = [_ANSWER_RULE.split(cell)[-1] for cell in row.cells]
    cells = [_CLOZE_ON_BACK.sub(r"{{c1::\1}}", cell) for cell in cells]
    return Row.of(row.line, map(without_html, cells) if is_html else cells)


def _hidden_words(note: Row) -> list[tuple[str, str]]:
    """What a cloze note or card hides, each with the sentence around it."""
    texts = [text for text in note.cells if len(text) <= LONGEST_LABEL]
    hidden = [
        (cloze[1], _CLOZE.sub(r"\1", text.replace(cloze[0], BLANK_IN_CLUE)))
        for text in texts
        for cloze in _CLOZE.finditer(text)
    ]
    # A card shows `[...]` or a hint on its front, and the whole sentence on its back.
    for front, back in pairwise(texts):
        start, *rest = _GAP.split(front)
        if rest and hidden:  # the back may add the note's Extra field
            return [(word, _GAP.sub(BLANK_IN_CLUE, front)) for word, _ in hidden]
        if rest and back.startswith(start) and not back.startswith(f"{start}["):
            answer = back.removeprefix(start).partition("  ")[0]  # Extra comes after two spaces
            answer = answer[: answer.find(rest[0], 1)] if rest[0] else answer
            return [(answer, _GAP.sub(BLANK_IN_CLUE, front))] if rest[0] in back else []
    return hidden
