"""The starter kits, which need nothing but their language."""

import os
from enum import StrEnum
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

from hangmind.course.vocabulary import plain_words
from hangmind.game.errors import HangmindError
from hangmind.words.bundled import load

_HERE = Path(__file__).parent
_TEMPLATES = _HERE / "kits"
_open = open

SUPPLIED = {
    "InteractiveExecutioner": _HERE / "InteractiveExecutioner.py",
    "InteractivePlayer": _HERE / "InteractivePlayer.py",
    "Tools": _HERE / "Tools.py",
    "HangmanGame": _TEMPLATES / "class" / "HangmanGame.py.in",
    "InnocentHangman": _TEMPLATES / "class" / "InnocentHangman.py.in",
}
"""The modules that a kit hands out finished, and that students therefore often do not hand in."""


class Kit(StrEnum):
    MODULES = "modules"
    CLASS = "class"
    JAVA = "java"


def kit_files(kit: Kit) -> dict[str, str]:
    """The text of each file, by name."""
    sources = [*(_TEMPLATES / kit).glob("*.*")]
    if kit is Kit.MODULES:
        sources += [path for path in SUPPLIED.values() if path.parent == _HERE]
    files = {path.name.removesuffix(".in"): path.read_text(encoding="utf-8") for path in sources}
    return dict(sorted(files.items())) | {"example.txt": _example(kit), "words.txt": _words()}


def _example(kit: Kit) -> str:
    name = "modules-example.txt" if kit is Kit.MODULES else "class-example.txt"
    return (_TEMPLATES / name).read_text(encoding="utf-8")


@cache
def _words() -> str:
    return "\n".join(sorted(plain_words(load("en-easy").words))) + "\n"


def open_or_supply(module: Path, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """`open` for a student's `module`, with the kit's word files if they were not handed in."""
    try:
        return _open(file, mode, *args, **options)
    except FileNotFoundError as error:
        name = Path(os.fsdecode(error.filename)).name
        if "r" not in mode or name not in ("example.txt", "words.txt", "lowerwords.txt"):
            raise
    kit = Kit.CLASS if "evil" in module.name.lower() else Kit.MODULES
    text = _example(kit) if name == "example.txt" else _words()
    return BytesIO(text.encode()) if "b" in mode else StringIO(text)


def write_kit(folder: Path, kit: Kit) -> list[str]:
    """Write every file of the kit and return their names, or refuse before writing any."""
    files = kit_files(kit)
    try:
        if folder.exists() and not folder.is_dir():
            raise HangmindError(f"{folder} is a file, not a folder. Nothing was written.")
        folder.mkdir(parents=True, exist_ok=True)
        # On Windows and macOS, `hangman.py` and `Hangman.py` are one file.
        present = {path.name.lower() for path in folder.iterdir()}
        if clashes := [name for name in files if name.lower() in present]:
            raise HangmindError(
                f"{folder} already holds {', '.join(clashes)}. Nothing was written: "
                "name a new folder."
            )
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise HangmindError(f"Cannot write to {folder}: {error.strerror}.") from error
    return list(files)
