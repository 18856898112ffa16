"""A table that a teacher saves as a file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hangmind.storage import csv_text

_UNFIT_FOR_FILE_NAME = re.compile(r'[\\:*?"<>|]|^\.+')


@dataclass(frozen=True)
class Download:
    name: str
    text: str


def csv_file(title: str, rows: Iterable[Sequence[object]]) -> Download:
    name = _UNFIT_FOR_FILE_NAME.sub("", title.replace("/", "-"))
    return Download(f"{name}.csv", csv_text(rows))
