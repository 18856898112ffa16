"""The one way in: a bundled list's name or a file's path gives a vocabulary."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hangmind.game.errors import WordListError
from hangmind.game.languages import find_language
from hangmind.game.vocabulary import Vocabulary
from hangmind.words import bundled
from hangmind.words.limits import DEFAULT_LIMITS, Limits


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Reading:
    """What was read from a list, and what was not."""

    vocabulary: Vocabulary
    skipped: tuple[Skipped, ...] = ()


def read_list(
    source: str | Path, language: str | None = None, *, strict_accents: bool = False
) -> Reading:
    """Read a bundled list or a file."""
    if isinstance(source, str) and source in bundled.catalogue():
        return Reading(bundled.load(source, strict_accents=strict_accents))
    try:
        words = Path(source).read_text(encoding="utf-8").split()
    except OSError as error:
        raise WordListError(f"Cannot read {source}: {error.strerror}.") from error
    if not words:
        raise WordListError(f"There are no words in {source}.")
    return Reading(Vocabulary(words, language, strict_accents=strict_accents, name=str(source)))


def read_bytes(
    content: bytes,
    name: str,
    language: str | None = None,
    *,
    strict_accents: bool = False,
    limits: Limits = DEFAULT_LIMITS,
) -> Reading:
    """Read what was uploaded or pasted. `name` is for messages, and is never opened."""
    limits.check_size(len(content))
    words = content.decode(errors="replace").replace(",", " ").split()
    limits.check_entries(len(words))
    if not words:
        raise WordListError(f"There are no words in {name}.")
    return Reading(Vocabulary(words, language, strict_accents=strict_accents, name=name))


def read_entries(
    entries: Iterable[str], language: str | None = None, *, strict_accents: bool = False
) -> Reading:
    """Tidy words that are already apart."""
    words = dict.fromkeys(filter(None, map(str.strip, entries)))
    return Reading(Vocabulary(words, language, strict_accents=strict_accents))


def default_list(language: str | None, english: str = "en") -> str:
    """The name of the bundled list to use when only a language is given."""
    code = find_language(language).code or "en"
    if code not in bundled.catalogue():
        raise WordListError(f"No list is bundled for {code!r}: name one with --words.")
    return english if code == "en" else code
