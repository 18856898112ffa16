"""What reading a list gives, and what a person can say about the file to overrule that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal, NamedTuple, get_args

from hangmind.game.errors import WordListError
from hangmind.game.text import joined, listing, tr, tr_plural, translatable
from hangmind.game.vocabulary import Vocabulary
from hangmind.words.spelling import quoted

Role = Literal["word", "clue", "category", "weight"]
ROLES: tuple[Role, ...] = get_args(Role)

LAYOUTS = {
    "lines": translatable("each line is one entry"),
    "rows": translatable("each line is a word with its clue or other columns"),
    "table": translatable("the first row names the columns"),
    "categories": translatable("each line is a category and its words"),
    "lists": translatable("each column is a category and its words"),
    "grid": translatable("every cell is an entry"),
}


@dataclass(frozen=True)
class Overrides:
    """Each value is written as on the command line. An empty one is left to the reader."""

    layout: str = ""
    """One of `LAYOUTS`."""
    separator: str = ""
    """The text between cells, or `tab`, `space`, `spaces`, `newline`, `punctuation` or `number`."""
    columns: str = ""
    """The columns of the `ROLES`, in that order, by number or name: `2,1` or `word=2,weight=3`."""
    encoding: str = ""

    def __post_init__(self) -> None:
        if self.layout and self.layout not in LAYOUTS:
            known = listing(LAYOUTS, "or")
            raise WordListError(f"There is no layout called {self.layout!r}. Choose {known}.")
        self.chosen_columns()

    def chosen_columns(self) -> dict[Role, str]:
        """The number or the name of the column for each role that `columns` gives."""
        parts = [part.strip() for part in self.columns.split(",")]
        chosen = {}
        for place, part in enumerate(parts):
            name, equals, column = part.partition("=")
            named = [role for role in ROLES if equals and role == name.strip().lower()]
            if not named and (equals or place >= len(ROLES)):
                raise WordListError(f"A column can be the {listing(ROLES, 'or')}: not {part!r}.")
            if column := column.strip() if equals else part:
                chosen[named[0] if named else ROLES[place]] = column
        if self.columns and "word" not in chosen:
            raise WordListError("Say which column holds the words, as in '2' or 'word=2,clue=1'.")
        return chosen

    def as_flags(self) -> str:
        """What to type on a command line, in any shell."""
        return " ".join(
            f"--{name} {value}" if value.replace(",", "1", 3).isalnum() else f'--{name} "{value}"'
            for name, value in asdict(self).items()
            if value
        )


NO_OVERRIDES = Overrides()


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    text: str
    reason: str


class TracedRow(NamedTuple):
    """A word and its clue where they stand in a file."""

    sheet: str
    line: int
    word: str
    clue: str
    skipped: Skipped | None = None


@dataclass(frozen=True)
class Column:
    number: int
    """Counted from 1, as `Overrides.columns` takes it."""
    name: str
    """Empty if there is no header."""
    sample: tuple[str, ...]
    role: Role | None


@dataclass(frozen=True)
class Alternative:
    """Another way to read a list, which its shape does not rule out."""

    description: str
    overrides: Overrides


@dataclass(frozen=True)
class LoadedList:
    """What was read from a list, and what was not."""

    vocabulary: Vocabulary
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences on how the list was understood: its code page, its columns."""
    repeats: int = 0
    layout: str = ""
    """One of `LAYOUTS`, or empty if the file has no lines or rows to lay out."""
    columns: tuple[Column, ...] = ()
    code_page: str = ""
    """The one that was worked out, if the file is not Unicode."""
    alternative: Alternative | None = None
    choices: tuple[str, ...] = ()
    """Those of the notes that tell what was decided without the file saying so."""
    cautions: tuple[str, ...] = ()
    """Those of the notes that tell what is wrong with the file."""
    members: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The words of each category. The vocabulary knows only a word's first."""
    trace: Sequence[TracedRow] = ()
    """Every entry and every skipped line as it was met, if that was asked for."""

    @property
    def summary(self) -> str:
        """The choices in one line, with an entry to check them by. Empty if there were none."""
        if not self.choices:
            return ""
        words, clues = self.vocabulary.words, self.vocabulary.clues
        shown: Iterable[str] = clues or words
        if self.code_page:  # a wrong one shows only outside ASCII
            shown = (word for word in words if not (word + clues.get(word, "")).isascii())
        word = next(iter(shown), words[0])
        if word not in clues:
            return " ".join([*self.choices, tr("One entry is {word}.", word=quoted(word))])
        sample = tr(
            "One entry is {word}, with the clue {clue}.",
            word=quoted(word),
            clue=quoted(clues[word]),
        )
        return " ".join([*self.choices, sample])

    @property
    def offer(self) -> str:
        """How to overrule the choices."""
        if other := self.alternative:
            advice = tr("For that, give {flags}", flags=other.overrides.as_flags())
            return f"{other.description} {advice}"
        flags = ["--language", "--encoding"] if self.code_page else []
        if len(self.choices) > bool(self.code_page):
            flags += ["--layout", "--columns"]
        return tr("If that is wrong, give {flags}.", flags=joined(flags, "or")) if flags else ""

    @property
    def warnings(self) -> tuple[str, ...]:
        """What every command that loads the list should say, besides the skipped lines."""
        line = f"{self.summary} {self.offer}".strip()
        return (*self.cautions, line) if line else self.cautions

    def notices(self, source: str) -> list[str]:
        """What a terminal says on loading the list from the file `source`."""
        lines = [f"{source}: {warning}" for warning in self.warnings]
        if self.skipped:
            lines.append(
                tr_plural(
                    "Skipped {count} line of {path}; `hangmind words {path}` says why.",
                    "Skipped {count} lines of {path}; `hangmind words {path}` says why.",
                    len(self.skipped),
                    path=source,
                )
            )
        return lines
