"""Workbooks and documents, which are zip archives: xlsx, docx, ods and odt."""

import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from hangmind.game.errors import WordListError
from hangmind.game.text import tr, tr_plural, translatable
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SAMPLE, Row, is_short, most
from hangmind.words.decoding import not_a_list
from hangmind.words.formats.markup import parse_xml
from hangmind.words.headers import find_header
from hangmind.words.numbers import as_cell
from hangmind.words.reader import read_lines, read_rows
from hangmind.words.spelling import clean

LAST_ROW = 1_048_576

# openpyxl knows only the namespaces of the usual, "transitional" form, and not those of Strict.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": (
        b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    ),
    b"purl.oclc.org/ooxml/officeDocument/relationships": (
        b"schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
}
_UNSAVED_FORMULA = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_EMPTY_RESULT = re.compile(rb't="str"[^<>]*><f[^<]*</f><v(?: ?/>|></v>)')
# openpyxl fills in every row and cell that a sheet leaves out, so those must be bounded too.
_MOST_CELLS = 100_000_000
_CELLS_FOR_A_ROW = 30


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    is_visible: bool


def xlsx_sheets(parts: dict[str, bytes], into: WordListBuilder) -> list[Sheet]:
    """The sheets of the workbook that has these XML parts."""
    unsaved = 0
    with ZipFile(usual := BytesIO(), "w") as archive:
        for name, part in parts.items():
            unsaved += len(_UNSAVED_FORMULA.findall(part)) - len(_EMPTY_RESULT.findall(part))
            for strict, transitional in _STRICT.items():
                part = part.replace(strict, transitional)
            archive.writestr(name, part)
    with warnings.catch_warnings(action="ignore"):  # of every feature that openpyxl ignores
        sheets = list(_sheets(usual, into))
    if unsaved > 0:
        advice = tr("Open the workbook in a spreadsheet program and save it again.")
        if not any(sheet.rows for sheet in sheets):
            cause = tr("it holds only formulas with no saved value.")
            raise WordListError(f"{cause} {advice}")
        fact = tr_plural(
            "There is no saved value for {count} formula.",
            "There is no saved value for {count} formulas.",
            unsaved,
        )
        into.caution(f"{fact} {advice}")
    return sheets


def _sheets(content: BytesIO, into: WordListBuilder) -> Iterator[Sheet]:
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    workbook = load_workbook(content, read_only=True, data_only=True, keep_links=False)
    filled = cells = 0
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = []
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += _CELLS_FOR_A_ROW + len(values)
            if line > LAST_ROW or cells > _MOST_CELLS:
                raise WordListError(tr("it has rows or cells far past the end of any list."))
            if values.count(None) < len(values):
                into.limits.check_lines(filled := filled + 1)
                rows.append(Row.of(line, (_cell_text(value, into) for value in values)))
        yield Sheet(sheet.title, [row for row in rows if row.cells], sheet.sheet_state == "visible")


def _cell_text(value: Any, into: WordListBuilder) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return clean(value).replace("_x000D_", "")
    if isinstance(value, bool):
        into.caution(
            tr(
                "Cells that the spreadsheet turned into TRUE or FALSE are read as 'true' and"
                " 'false', in whatever language they were typed."
            )
        )
        return str(value).lower()
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    return as_cell(value) if isinstance(value, float) else str(value)


_OTHER_KINDS = {
    "ppt/": translatable("a PowerPoint presentation"),
    "xl/workbook.bin": translatable("a binary Excel workbook (.xlsb)"),
    "Index/": translatable("a Numbers or Pages document"),
    "collection.anki": translatable("an Anki package, not Anki's export of notes in plain text"),
}
_WIDEST = 200  # cells that a repeat may fill a row to
_SPACES = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
_NOT_TEXT = ("annotation", "note", "del", "instrText", "pPr", "Fallback", "tracked-changes")


def read_archive(content: bytes, into: WordListBuilder) -> None:
    try:
        with ZipFile(BytesIO(content)) as archive:
            opened = _open(archive, into)
    except (WordListError, ImportError):  # the static site fetches a library when it is missed
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no base
        raise WordListError(tr("it is a damaged workbook, document or zip archive.")) from error
    if isinstance(opened, tuple):
        _read_document(*opened, into)
    else:
        _read_sheets([sheet for sheet in opened if sheet.rows], into)


def _open(
    archive: ZipFile, into: WordListBuilder
) -> list[Sheet] | tuple[list[Row], list[list[Row]]]:
    """The sheets of a workbook, or the paragraphs and the tables of a document."""
    names = archive.namelist()
    for start, kind in _OTHER_KINDS.items():
        if any(name.startswith(start) for name in names):
            raise not_a_list(tr(kind))
    if "content.xml" not in names and "[Content_Types].xml" not in names:
        raise not_a_list(tr("a zip archive"))
    # zipfile unpacks no more than a part declares, so understating it gains nothing.
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    into.limits.check_unpacked(sum(part.file_size for part in parts))
    if word := next((name for name in names if name.startswith("word/document")), None):
        return _document(parse_xml(archive.read(word)).iterfind("body/*"))
    if "content.xml" not in names:
        return xlsx_sheets({part.filename: archive.read(part) for part in parts}, into)
    root = parse_xml(archive.read("content.xml"))
    if root.find("body/spreadsheet") is None:
        return _document(root.iterfind("body/text/*"))
    return _ods_sheets(root, into)


def _read_sheets(sheets: list[Sheet], into: WordListBuilder) -> None:
    shown = [sheet for sheet in sheets if sheet.is_visible]
    wanted = [sheet.name for sheet in (shown if into.overrides.layout else _without_covers(shown))]
    for name, rows, is_visible in sheets:
        into.sheet = into.category = "" if wanted == [name] else name
        if name in wanted:
            read_rows(rows, into)
            continue
        reason = (
            tr("unlike others, its sheet has no header")
            if is_visible
            else tr("its sheet is hidden")
        )
        for row in rows:
            into.skip(row.line, row.text, reason, is_entry=False)


def _without_covers(sheets: list[Sheet]) -> list[Sheet]:
    """Beside sheets with a header, one that has none and holds sentences is no list."""
    headed = {sheet.name for sheet in sheets if find_header(sheet.rows[:SAMPLE], tabular=True)}
    if not headed:
        return sheets
    return [sheet for sheet in sheets if sheet.name in headed or not _is_prose(sheet)]


def _is_prose(sheet: Sheet) -> bool:
    return most(not row.is_wide and not is_short(row.text) for row in sheet.rows[:SAMPLE])


def _read_document(paragraphs: list[Row], tables: list[list[Row]], into: WordListBuilder) -> None:
    """The list is in the tables or in the paragraphs, whichever hold more."""
    rows = [row for table in tables for row in table]
    if sum(len(row.filled) for row in rows) > len([each for each in paragraphs if each.cells]):
        unread, reason = paragraphs, tr("it is in no table")
        for table in tables:
            read_rows(table, into)
    else:
        unread, reason = rows, tr("it is in a table, and the list is not")
        lines = [""] * max((each.line for each in paragraphs), default=0)
        for each in paragraphs:
            lines[each.line - 1] = each.text
        read_lines(lines, into)
    for row in unread:
        if row.cells:
            into.skip(row.line, row.text, reason)


def _document(blocks: Iterable[Element]) -> tuple[list[Row], list[list[Row]]]:
    """Each line of a paragraph and each row of a table counts as a line."""
    paragraphs, tables, line = [], [], 0
    for block in blocks:
        if block.tag in ("tbl", "table"):
            rows = [each for each in block.iter() if each.tag in ("tr", "table-row")]
            cells = ([_text(c) for c in row if c.tag in ("tc", "table-cell")] for row in rows)
            table = (Row.of(n, each) for n, each in enumerate(cells, line + 1))
            tables.append([row for row in table if row.cells])
            line += len(rows)
            continue
        for paragraph in (each for each in block.iter() if each.tag in ("p", "h")):
            # Automatic numbers and bullets are no part of the text, but they tell entries.
            is_item = block.tag == "list" or paragraph.find("pPr/numPr") is not None
            style = "".join(each.get("val", "") for each in paragraph.iterfind("pPr/pStyle"))
            is_heading = paragraph.tag == "h" or style.startswith(("Heading", "Title"))
            form = "[{}]" if is_heading else "• {}" if is_item else "{}"
            for text in _text(paragraph).strip("\n").split("\n"):
                line += 1
                paragraphs.append(Row.of(line, [text.strip() and form.format(text)]))
    return paragraphs, tables


def _text(element: Element) -> str:
    return clean("".join(_pieces(element)))


def _pieces(element: Element) -> Iterator[str]:
    if element.tag not in _NOT_TEXT:
        yield _SPACES.get(element.tag) or _unindented(element.text)
        for child in element:
            yield from _pieces(child)
            yield _unindented(child.tail)
        yield "\n" * (element.tag in ("p", "h"))


def _unindented(text: str | None) -> str:
    return "" if not text or (text.isspace() and "\n" in text) else text


def _ods_sheets(root: Element, into: WordListBuilder) -> list[Sheet]:
    styles = root.iterfind(".//table-properties[@display='false']/..")
    hidden, sheets, count = {style.get("name") for style in styles}, [], 0
    for number, table in enumerate(root.iterfind("body/spreadsheet/table"), 1):
        rows, line = [], 1
        for row in table.iter("table-row"):
            times = min(LAST_ROW, int(row.get("number-rows-repeated", 1)))
            if cells := Row.of(line, _ods_cells(row)).cells:
                into.limits.check_lines(count := count + times)
                if line + times > LAST_ROW:
                    raise WordListError(tr("it has rows or cells far past the end of any list."))
                rows += [Row(line + n, cells) for n in range(times)]
            line += times
        name = table.get("name") or f"Sheet{number}"
        sheets.append(Sheet(name, rows, table.get("style-name") not in hidden))
    return sheets


def _ods_cells(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row:
        times = min(int(cell.get("number-columns-repeated", 1)), max(1, _WIDEST - len(cells)))
        cells += [_text(cell)] * times
    return cells
