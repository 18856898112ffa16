"""How much of a list is read before it is refused."""

from dataclasses import dataclass

from hangmind.game.errors import WordListError
from hangmind.game.text import tr

_MEGABYTE = 1_000_000

LONGEST_ENTRY = 100
"""Characters. A longer entry is skipped."""
LONGEST_LABEL = 1_000
"""Characters of a clue or a category. A longer one is cut short."""
_FEW_LINES = 100_000  # so many are read in a moment


@dataclass(frozen=True)
class ListLimits:
    entries: int = 5_000_000
    """Repeats count. Titles, headers, and blank or skipped lines do not."""
    size: int = 100 * _MEGABYTE
    """Bytes of the file."""
    unpacked: int = 100 * _MEGABYTE
    """Bytes of a workbook or a document, once unzipped."""
    code: int = 1_000_000
    """Characters of source code, Markdown or YAML, whose parsers are slow."""

    def check_entries(self, count: int) -> None:
        if count > self.entries:
            raise WordListError(
                tr("it has more than {most} entries, which is the limit.", most=self.entries)
            )

    def check_lines(self, count: int) -> None:
        """Refuse lines or items that would take long to read and then be too many entries."""
        if count > _FEW_LINES:
            self.check_entries(count)

    def check_size(self, size: int) -> None:
        if size > self.size:
            raise WordListError(
                tr("it is larger than {size}, which is the limit.", size=_amount(self.size))
            )

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked:
            raise WordListError(
                tr(
                    "it unpacks to more than {size}, which is the limit. "
                    "Save the words alone as CSV or text.",
                    size=_amount(self.unpacked),
                )
            )


DEFAULT_LIMITS = ListLimits()


def _amount(size: int) -> str:
    return f"{size / _MEGABYTE:.3g} MB" if size >= _MEGABYTE else f"{size:,} bytes"
