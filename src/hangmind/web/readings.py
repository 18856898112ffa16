"""Reading a list that was pasted or uploaded, for the page that makes a challenge."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from hangmind.game.record import Document
from hangmind.game.text import tr
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.web import limits
from hangmind.web.drafts import AnyLanguage
from hangmind.words.limits import ListLimits
from hangmind.words.load import read_bytes
from hangmind.words.result import LoadedList, Overrides

_LIST_LIMITS = ListLimits(
    limits.CHALLENGE_WORDS, limits.BODY_BYTES, limits.UNPACKED_BYTES, limits.PARSED_CHARACTERS
)
_LONGEST_FILE_NAME = 255


@dataclass(frozen=True)
class Upload(Overrides):
    """What a page says of a list's bytes."""

    name: str = "the list"
    language: AnyLanguage = "en"


def read_list(content: bytes, query: Upload) -> Document:
    """What a paste or a file holds. Nothing is stored."""
    name = query.name[:_LONGEST_FILE_NAME]
    overrides = Overrides(query.layout, query.separator, query.columns, query.encoding)
    loaded = read_bytes(
        content, name, query.language, limits=_LIST_LIMITS, overrides=overrides, traced=True
    )
    cautions, longest = [*loaded.cautions], limits.CLUE_CHARACTERS
    if any(len(clue) > longest for clue in loaded.vocabulary.clues.values()):
        cautions.append(tr("Clues of more than {most} characters are cut short.", most=longest))
    return {
        "rows": [*_rows(loaded)],
        "notes": [note for note in loaded.notes if note not in cautions],
        "cautions": cautions,
        "repeats": loaded.repeats,
        "layout": loaded.layout,
        "columns": [*map(asdict, loaded.columns)],
        "alternative": asdict(loaded.alternative) if loaded.alternative else None,
    }


def _rows(loaded: LoadedList) -> Iterator[Document]:
    """The entries and the skipped lines, in the order of the file."""
    vocabulary = loaded.vocabulary
    lower = vocabulary.alphabet.lower
    unseen = {lower(word): word for word in vocabulary.words}
    places = defaultdict(list)  # a word that is listed twice is one row, from both lines
    for sheet, line, word, _, skipped in loaded.trace:
        if not skipped:
            places[lower(word)].append(f"{sheet}:{line}")
    for sheet, line, word, clue, skipped in loaded.trace:
        if not skipped:
            if lower(word) not in unseen:
                continue
            word = unseen.pop(lower(word))
            clue = vocabulary.clues.get(word, "")
        yield {
            "word": word[:LONGEST_SECRET],
            "clue": clue[: limits.CLUE_CHARACTERS],
            "place": f"{sheet}:{line}" if skipped else " ".join(places[lower(word)]),
            "skipped": skipped and asdict(skipped),
        }
