"""What the kits hand out finished. Students often leave it out, and it is then supplied.

These are files of `hangmind.course`. They are read as a student's would be, and not imported.
"""

import os
from collections.abc import Iterable
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

COURSE = Path(__file__).parents[2] / "course"
KITS = COURSE / "kits"

SUPPLIED = {
    "InteractiveExecutioner": COURSE / "InteractiveExecutioner.py",
    "InteractivePlayer": COURSE / "InteractivePlayer.py",
    "Tools": COURSE / "Tools.py",
    "HangmanGame": KITS / "class" / "HangmanGame.py.in",
    "InnocentHangman": KITS / "class" / "InnocentHangman.py.in",
}

_open = open


def plain_words(words: Iterable[str]) -> list[str]:
    """The words that the assignments can play: of a to z alone, in lower case, each once."""
    return list(dict.fromkeys(word.lower() for word in words if word.isascii() and word.isalpha()))


def example_words(for_modules: bool) -> str:
    """The text of a kit's `example.txt`."""
    name = "modules-example.txt" if for_modules else "class-example.txt"
    return (KITS / name).read_text(encoding="utf-8")


@cache
def kit_words() -> str:
    """The text of a kit's `words.txt`."""
    from hangmind.words.bundled import load

    return "\n".join(sorted(plain_words(load("en-easy").words))) + "\n"


def open_or_supply(module: Path, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """`open` for a student's `module`, with the kit's word files if they were not handed in."""
    try:
        return _open(file, mode, *args, **options)
    except FileNotFoundError as error:
        name = Path(os.fsdecode(error.filename)).name
        if "r" not in mode or name not in ("example.txt", "words.txt", "lowerwords.txt"):
            raise
    if name == "example.txt":
        text = example_words(for_modules="evil" not in module.name.lower())
    else:
        text = kit_words()
    return BytesIO(text.encode()) if "b" in mode else StringIO(text)
