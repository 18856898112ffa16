"""A teacher's own lists, in the form of the bundled ones, so that the menu offers them."""

from hashlib import sha256
from pathlib import PurePath

from hangmind.game.record import Document
from hangmind.game.vocabulary import Vocabulary

DATA = "hangmind/words/data"


def as_category(vocabulary: Vocabulary) -> tuple[Document, dict[str, bytes]]:
    """A list's entry for the catalogue, and its files. Other words give another name."""
    language = vocabulary.alphabet.language.code or "en"
    weights = {word: f"{vocabulary.weights.get(word, 1):g}" for word in vocabulary.words}
    digest = sha256("\n".join(weights).encode()).hexdigest()[:8]
    name = f"{language}-own{digest}"
    entry = {
        "name": name,
        "language": language,
        "title": PurePath(vocabulary.name).stem.replace("_", " "),
        "kind": "category",
        "count": len(weights),
        "source": "This site's maker",
        "licence": "",
        "has_clues": bool(vocabulary.clues),
        "is_own": True,
    }
    files = {
        f"{DATA}/{language}/{name}{suffix}": "".join(
            f"{word}\t{' '.join(text.split())}\n" for word, text in rows.items()
        ).encode()
        for suffix, rows in ((".tsv", weights), (".clues.tsv", vocabulary.clues))
    }
    return entry, files
