"""`hangmind words`: what a list holds, or which lists are bundled."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from textwrap import fill
from typing import Annotated
from unicodedata import normalize

from typer import Argument

from hangmind.cli import options
from hangmind.cli.output import console, emit_json
from hangmind.game.errors import WordListError
from hangmind.game.languages import find_language
from hangmind.game.patterns import spaced
from hangmind.game.text import counted, listing, printable
from hangmind.game.vocabulary import Vocabulary
from hangmind.words import bundled
from hangmind.words.load import read_list
from hangmind.words.result import LoadedList, Overrides

_WORDS_SHOWN = 60
_ROWS_SHOWN = 12
_FOLDS_SHOWN = 12
_WIDEST = 100
_LONGEST_BAR = 50


def words(
    source: Annotated[
        str | None,
        Argument(metavar="[LIST]", help="A file of words, or a bundled list.", show_default=False),
    ] = None,
    language: options.Language = None,
    strict_accents: options.StrictAccents = False,
    json: options.Json = False,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Show what a word list holds, or which lists are bundled.

    For a list: how it was read, its words, their lengths, and each skipped line with its reason.
    """
    overrides = Overrides(layout, separator, columns, encoding)
    if source is None:
        lists = _bundled_lists(language)
        if json:
            emit_json({"lists": [_about(entry) for entry in lists]})
        else:
            _show_bundled(lists)
        return
    loaded = read_list(source, language, strict_accents=strict_accents, overrides=overrides)
    if json:
        emit_json(_document(loaded))
    else:
        _show(loaded)


def _bundled_lists(language: str | None) -> list[bundled.BundledList]:
    code = find_language(language).code
    lists = [entry for entry in bundled.catalogue().values() if code in ("", entry.language)]
    if not lists:
        raise WordListError(f"No list is bundled for {code!r}, but its rules work on your own.")
    return lists


def _about(entry: bundled.BundledList) -> dict[str, object]:
    keys = ("name", "language", "title", "kind", "count", "has_clues", "source", "licence")
    return {key: getattr(entry, key) for key in keys}


def _show_bundled(lists: list[bundled.BundledList]) -> None:
    from rich.table import Column, Table

    columns = ("List", "Title", Column("Words", justify="right"), "Clues")
    table = Table(*columns, box=None, pad_edge=False)
    for entry in lists:
        table.add_row(entry.name, entry.title, f"{entry.count:,}", "yes" if entry.has_clues else "")
    console().print(table)
    print(f"\nPlay one with `hangmind --words {lists[0].name}`, or give --words a file of yours.")


def _document(loaded: LoadedList) -> dict[str, object]:
    vocabulary = loaded.vocabulary
    return {
        "count": len(vocabulary),
        "words": vocabulary.words,
        "skipped": [asdict(skipped) for skipped in loaded.skipped],
        "repeats": loaded.repeats,
        "notes": _notes(loaded),
        "layout": loaded.layout,
        "columns": [asdict(column) for column in loaded.columns],
        "alternative": loaded.alternative and asdict(loaded.alternative),
        "letters": vocabulary.alphabet.letters,
        "lengths": dict(vocabulary.lengths),
        "clues": dict(vocabulary.clues),
        "categories": dict(vocabulary.categories),
        "weights": dict(vocabulary.weights),
    }


def _notes(loaded: LoadedList) -> list[str]:
    return list(filter(None, [*loaded.notes, loaded.offer, *_letter_notes(loaded.vocabulary)]))


def _letter_notes(vocabulary: Vocabulary) -> Iterator[str]:
    """Where the letters to guess may not be those that a speaker of the language expects."""
    alphabet, language = vocabulary.alphabet, vocabulary.alphabet.language
    if language.digraphs:
        yield f"Digraphs are guessed a letter at a time: {listing(language.digraphs)}."
    if language.code or all(map(str.isascii, vocabulary.words)):
        return
    characters = "".join(set("".join(vocabulary.words)))
    written = set(filter(str.isalpha, alphabet.lower(characters)))
    # A ligature such as ﬁ, or a final sigma, plays as other letters in every language.
    own_letters = [c for c in sorted(written) if normalize("NFKC", c) == c and c != "ς"]
    if folded := [letter for letter in own_letters if alphabet.keys(letter) != letter]:
        shown = [f"{letter} as {alphabet.keys(letter)}" for letter in folded[:_FOLDS_SHOWN]]
        if len(folded) > len(shown):
            shown.append(f"{len(folded) - len(shown)} more")
        yield (
            f"With no language, these letters play as another: {listing(shown)}. "
            "--language keeps those that your language counts as letters, and --strict-accents all."
        )
    # The scripts from Hebrew to those of India and South-East Asia, and from kana on.
    if any("\u0590" <= letter <= "\u1cff" or letter >= "\u3040" for letter in written):
        yield "With no language, the keys are only the letters in the list. --language gives all."


def _show(loaded: LoadedList) -> None:
    screen, vocabulary = console(), loaded.vocabulary
    width = min(screen.width, _WIDEST)
    screen.print(printable(_headline(loaded)), style="bold", soft_wrap=True)
    for note in (*_notes(loaded), f"Letters: {spaced(vocabulary.alphabet.letters)}"):
        print(fill(printable(note), width, subsequent_indent="  ", break_on_hyphens=False))
    print()
    _show_words(vocabulary, width)
    print()
    _show_lengths(vocabulary.lengths, width)
    if loaded.skipped:
        print()
        screen.print(f"Skipped {counted(len(loaded.skipped), 'line')}", style="bold yellow")
        for skipped in loaded.skipped:
            print(printable(f"  line {skipped.line}, {skipped.text!r}: {skipped.reason}"))


def _headline(loaded: LoadedList) -> str:
    vocabulary = loaded.vocabulary
    parts = [counted(len(vocabulary), "word")]
    if vocabulary.clues:
        parts.append(counted(len(vocabulary.clues), "clue"))
    if categories := set(vocabulary.categories.values()):
        parts.append(counted(len(categories), "category", "categories"))
    if loaded.repeats:
        parts.append(f"{counted(loaded.repeats, 'repeat')} merged")
    if loaded.skipped:
        parts.append(f"{counted(len(loaded.skipped), 'line')} skipped")
    return f"{vocabulary.name}: {', '.join(parts)}"


def _show_words(vocabulary: Vocabulary, width: int) -> None:
    has_columns = vocabulary.clues or vocabulary.categories or vocabulary.weights
    shown = vocabulary.words[: _ROWS_SHOWN if has_columns else _WORDS_SHOWN]
    if has_columns:
        _show_rows(vocabulary, shown, width)
    else:
        separator = " | " if any("," in word for word in shown) else ", "
        print(fill(separator.join(shown), width, break_on_hyphens=False))
    if more := len(vocabulary) - len(shown):
        print(f"... and {more:,} more; --json gives them all.")


def _show_rows(vocabulary: Vocabulary, shown: tuple[str, ...], width: int) -> None:
    from rich.table import Table

    weights = {w: f"{vocabulary.weights[w]:,.12g}" for w in shown if w in vocabulary.weights}
    columns = {"Weight": weights, "Category": vocabulary.categories, "Clue": vocabulary.clues}
    columns = {title: values for title, values in columns.items() if values}
    table = Table("Word", *columns, box=None, pad_edge=False)
    for word in shown:
        table.add_row(word, *(values.get(word, "") for values in columns.values()))
    console().print(table, width=width)


def _show_lengths(lengths: Mapping[int, int], width: int) -> None:
    screen, most = console(), max(lengths.values())
    block = "#" if screen.options.ascii_only else "█"
    digits = max(len("Words"), len(f"{most:,}"))
    room = max(1, min(_LONGEST_BAR, most, width - digits - 10))
    screen.print(f"Length  {'Words':>{digits}}", style="bold")
    for length, count in lengths.items():
        screen.print(f"{length:>6}  {count:>{digits},}  ", end="")
        screen.print(block * max(1, round(room * count / most)), style="cyan")
