"""Files that Hangmind writes: where they live, and how they are never left half-written."""

import errno
import json
import os
import re
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hangmind.game.errors import HangmindError, RecordError

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

LARGEST_DOCUMENT = 256 * 2**20

_LEAST_ROOM = 2**20
_FORMULA_START = re.compile(r'(?:^|[;\t\r\n])(?=[\s"]*[=+@-])')
# An apostrophe that a later one closes is a quotation mark: '-ing' words.
_FORMULA_GUARD = re.compile(r"""(?:^|(?<=;))'(?=[\s"]*[=+@-])(?![^';]*'(?!\w))""")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # a table may be printed in a terminal
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')


def data_folder() -> Path:
    """Where history and the server's database live. It may not exist yet."""
    from platformdirs import user_data_path

    return _home("data") or user_data_path("hangmind", appauthor=False)


def cache_folder() -> Path:
    """Where results that can be worked out again live. It may not exist yet."""
    from platformdirs import user_cache_path

    return _home("cache") or user_cache_path("hangmind", appauthor=False)


def scratch_folder() -> Path:
    """A new temporary folder, which is removed when the program ends."""
    from tempfile import mkdtemp

    return Path(mkdtemp(dir=_scratch_root().name))


@cache
def _scratch_root() -> "TemporaryDirectory[str]":
    from tempfile import TemporaryDirectory

    return TemporaryDirectory(prefix="hangmind-", ignore_cleanup_errors=True)


def remove_folder(folder: Path | str) -> None:
    from shutil import rmtree

    with suppress(RecursionError):  # outside code may have nested folders without end
        rmtree(folder, ignore_errors=True)


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def require_room() -> None:
    """Raise the system's error if the temporary disk is full, or nearly so."""
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        file.write(bytes(_LEAST_ROOM))


def _home(part: str) -> Path | None:
    home = os.environ.get("HANGMIND_HOME")
    return Path(home, part) if home else None


def check_output(path: Path, suffix: str, *inputs: str | Path | None) -> None:
    """Refuse, before any work is done, an output that would fail or destroy something else."""
    from tempfile import TemporaryFile

    if path.is_dir() or not path.parent.is_dir():
        raise HangmindError(f"Cannot write {path}: name a file in a folder that exists.")
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        return
    if path.exists():
        _check_replaceable(path, suffix, inputs)
    try:
        with TemporaryFile(dir=path.resolve().parent):
            pass
    except OSError as error:
        raise HangmindError(f"Cannot write {path}: {error.strerror}.") from error


def _check_replaceable(path: Path, suffix: str, inputs: Iterable[str | Path | None]) -> None:
    if any(each and Path(each).is_file() and path.samefile(each) for each in inputs):
        raise HangmindError(f"{path} is one of this command's inputs, so it is left alone.")
    if not path.suffix.lower().startswith(suffix):
        raise HangmindError(f"{path} exists and is no {suffix} file, so it is left alone.")
    if not path.stat().st_mode & stat.S_IWUSR:
        raise HangmindError(f"Cannot write {path}: it is read-only.")
    for lock in f".~lock.{path.name}#", f"~${path.name}":  # LibreOffice's, and Excel's
        if os.path.exists(path.with_name(lock)):  # noqa: PTH110 (quiet about a name too long)
            raise HangmindError(
                f"Cannot write {path}: it is open in a spreadsheet. Close it, "
                f"or if it is not open, remove {lock}."
            )
    try:
        path.open("r+b").close()  # Windows refuses this while another program has the file
    except OSError as error:
        raise HangmindError(
            f"Cannot write {path}: {error.strerror}. If another program has it open, close it."
        ) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a crash leaves either the old one or the new."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HangmindError(f"Cannot write {path}: {error.strerror}.") from error


def write_json(path: Path, document: object) -> None:
    write_text(path, json.dumps(document, ensure_ascii=False) + "\n")


def read_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_DOCUMENT + 1)
    except OSError as error:
        raise RecordError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > LARGEST_DOCUMENT:
        raise RecordError(f"{path} is over the limit of {LARGEST_DOCUMENT >> 20} MB.")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise RecordError(f"{path} is damaged or is not JSON: {error}.") from error


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_text(path, csv_text(rows))


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """A table that a spreadsheet opens with its accents intact and runs no formula from."""
    lines = (",".join(map(_csv_cell, row)) + "\r\n" for row in rows)
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + "".join(lines)


def unguarded(cell: str) -> str:
    """A cell without the apostrophes with which `csv_text` keeps it from being a formula."""
    return _FORMULA_GUARD.sub("", cell) if "'" in cell else cell


def _csv_cell(value: object) -> str:
    """Many spreadsheets also split at semicolons and tabs, which `csv` cannot be told to quote.

    One that splits at those alone ignores quotes in the middle of a line. So an apostrophe goes
    wherever a formula could start, and not only at the start of the cell.
    """
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = _FORMULA_START.sub(r"\g<0>'", _CONTROL.sub("\N{REPLACEMENT CHARACTER}", value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
