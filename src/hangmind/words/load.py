"""The one way in: a bundled list's name, a file, an upload or a Python list gives a vocabulary."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple
from pathlib import Path

from hangmind.game.errors import WordListError, suggest
from hangmind.game.languages import find_language
from hangmind.game.text import listing, printable, tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.words import bundled
from hangmind.words.builder import WordListBuilder
from hangmind.words.cells import SAMPLE, most
from hangmind.words.joining import join_lists
from hangmind.words.limits import DEFAULT_LIMITS, ListLimits
from hangmind.words.result import NO_OVERRIDES, LoadedList, Overrides, Skipped
from hangmind.words.spelling import quoted

_PROSE = re.compile(r"\S+(?: \S+){12,}")
_NO_WORD = re.compile(rf"[A-Za-z]|[A-Za-z]*\d[-\w.:/]*\d|{_PROSE.pattern}")  # a letter or a code


def read_list(
    source: str | Path,
    language: str | None = None,
    *,
    strict_accents: bool = False,
    overrides: Overrides = NO_OVERRIDES,
) -> LoadedList:
    """Read a bundled list or a file. A bundled name wins, so that it means the same everywhere."""
    if isinstance(source, str) and source in bundled.catalogue():
        return _read_bundled(source, language, strict_accents)
    name, content, aff = str(source), _content(source), b""
    if name.endswith(".dic"):
        with suppress(WordListError):
            aff = _content(name.removesuffix("dic") + "aff")
    builder = WordListBuilder(language, DEFAULT_LIMITS, overrides)
    return _read_file(content, name, builder, strict_accents, aff)


def read_lists(
    sources: Sequence[str],
    tell: Callable[[str], object],
    language: str | None = None,
    *,
    strict_accents: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    category: str | None = None,
) -> Vocabulary:
    """The words of all these lists, or of one `category` in them. Notices go to `tell`."""
    language = language or _shared_language(sources)
    lists = []
    for source in dict.fromkeys(sources):
        lists.append(
            read_list(source, language, strict_accents=strict_accents, overrides=overrides)
        )
        for line in lists[-1].notices(source):
            tell(line)
    if category or lists[1:]:
        return join_lists(lists, category)
    return lists[0].vocabulary


def _shared_language(sources: Sequence[str]) -> str | None:
    """A file that is joined to a bundled list takes its letter rules."""
    codes = {bundled.catalogue()[name].language for name in sources if name in bundled.catalogue()}
    if len(codes) > 1:
        raise WordListError(
            f"These lists are in {listing(sorted(codes))}. Choose the letter rules with --language."
        )
    return next(iter(codes), None)


def read_bytes(
    content: bytes,
    name: str,
    language: str | None = None,
    *,
    strict_accents: bool = False,
    limits: ListLimits = DEFAULT_LIMITS,
    overrides: Overrides = NO_OVERRIDES,
    traced: bool = False,
) -> LoadedList:
    """Read a file's content, an upload or a paste. `name` is never opened."""
    builder = WordListBuilder(language, limits, overrides, traced=traced)
    return _read_file(content, name, builder, strict_accents)


def _read_file(
    content: bytes, name: str, builder: WordListBuilder, strict_accents: bool, aff: bytes = b""
) -> LoadedList:
    # Imported here, as a game on a bundled list should not wait for the readers' patterns.
    from hangmind.words.formats import read_file

    with _naming(name):
        builder.limits.check_size(len(content))
        read_file(content, name, builder, aff)
        is_overruled = builder.overrides.layout or builder.overrides.columns
        if not is_overruled:
            builder.leave_out_names()
        loaded = builder.finish(name, strict_accents)
        if loaded.vocabulary.words and not is_overruled:
            _refuse_misreading(loaded, builder)
    if not loaded.vocabulary.words:
        message = tr("There are no words in {name}.", name=name)
        raise WordListError(f"{message} {_why(loaded.skipped)}".strip())
    return loaded


def _refuse_misreading(loaded: LoadedList, builder: WordListBuilder) -> None:
    """Refuse a file of which most is unused, or whose entries do not look like words."""
    sample = loaded.vocabulary.words[:SAMPLE]
    # A list of whole lines holds what its maker wrote, be that only letters.
    odd = _PROSE if loaded.layout == "lines" else _NO_WORD
    if len(builder.lost) > builder.accepted:
        cause = tr("most of it cannot be used.") + " " + _why(builder.lost)
    elif most(map(odd.fullmatch, sample)):
        examples = [quoted(word) for word in sample if odd.fullmatch(word)][:3]
        cause = tr("its entries do not look like words: {examples}.", examples=examples)
    else:
        return
    raise WordListError(cause + " " + tr("To read it anyway, choose its --layout or --columns."))


def read_entries(
    entries: Iterable[str], language: str | None = None, *, strict_accents: bool = False
) -> LoadedList:
    """Tidy words that are already apart. A `Skipped.line` counts the entries from 1."""
    builder = WordListBuilder(language, DEFAULT_LIMITS)
    with _naming("the word list"):
        if isinstance(entries, str | bytes):
            raise WordListError("it is one string, not a list of them.")
        for number, entry in enumerate(entries, 1):
            DEFAULT_LIMITS.check_entries(number)
            if not isinstance(entry, str):
                raise WordListError(f"entry {number} is {entry!r:.60}, not a string.")
            if entry.strip():
                builder.add(number, entry)
    return builder.finish("", strict_accents)


def default_list(language: str | None, english: str = "en") -> str:
    """The name of the bundled list to use when only a language is given."""
    code = find_language(language).code or "en"
    if code not in bundled.catalogue():
        raise WordListError(f"No list is bundled for {code!r}: name one with --words.")
    return english if code == "en" else code


def _read_bundled(name: str, language: str | None, strict_accents: bool) -> LoadedList:
    vocabulary = bundled.load(name, strict_accents=strict_accents)
    notes = []
    rules = find_language(language)
    if rules.code and rules.code != vocabulary.alphabet.language.code:
        notes.append(f"The letter rules are those of {rules.name}, not the list's own.")
        vocabulary = Vocabulary(
            vocabulary.words,
            rules.code,
            strict_accents=strict_accents,
            name=name,
            weights=vocabulary.weights,
            clues=vocabulary.clues,
            categories=vocabulary.categories,
        )
    if os.path.isfile(name):  # noqa: PTH113 (Path raises where a folder cannot be searched)
        notes.append(f"This is the bundled list. For your file of the same name, write ./{name}")
    members = dict.fromkeys(set(vocabulary.categories.values()), vocabulary.words)
    return LoadedList(vocabulary, notes=tuple(notes), members=members)


def _content(source: str | Path) -> bytes:
    """The bytes of a file or a pipe, and no more than it takes to tell that they are too many."""
    with _naming(str(source)):
        try:
            path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path raises on "~$book.xlsx")
            if path.is_dir():
                raise WordListError("it is a folder. Name a file in it.")
            DEFAULT_LIMITS.check_size(path.stat().st_size)
            with path.open("rb") as file:
                content = file.read(DEFAULT_LIMITS.size + 1)
            DEFAULT_LIMITS.check_size(len(content))
            return content
        except FileNotFoundError:
            raise WordListError(_not_found(str(source), path)) from None
        except OSError as error:
            raise WordListError(f"{(error.strerror or 'it does not open').lower()}.") from error
        except ValueError as error:
            raise WordListError("no file can have that name.") from error


def _not_found(source: str, path: Path) -> str:
    from glob import escape

    # Windows and macOS hide extensions, so people leave them out.
    if fuller := min(path.parent.glob(f"{escape(path.name)}.*"), default=None):
        return f"there is no such file. Did you mean {fuller}?"
    if path.suffix or path.name != source:
        return "there is no such file."
    return f"it is neither a file nor a bundled list. {suggest(source, bundled.catalogue())}"


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """The readers say what is wrong, and this says with which list."""
    try:
        yield
    except WordListError as error:
        raise WordListError(tr("Cannot read {name}: {cause}", name=name, cause=error)) from error


def _why(skipped: Sequence[Skipped]) -> str:
    """The commonest reason for skipping a line, with the first that was skipped for it."""
    if not skipped:
        return ""
    commonest = Counter(each.reason for each in skipped).most_common(1)[0][0]
    line, text, reason = astuple(next(each for each in skipped if each.reason == commonest))
    why = tr("Line {line}, “{text}”, was skipped: {reason}.", line=line, text=text, reason=reason)
    return printable(why)
