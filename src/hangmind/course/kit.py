"""The starter kits, which need nothing but their language."""

from enum import StrEnum
from pathlib import Path

from hangmind.game.errors import HangmindError
from hangmind.strategies.external.handouts import COURSE, KITS, SUPPLIED, example_words, kit_words


class Kit(StrEnum):
    MODULES = "modules"
    CLASS = "class"
    JAVA = "java"


def kit_files(kit: Kit) -> dict[str, str]:
    """The text of each file, by name."""
    sources = [*(KITS / kit).glob("*.*")]
    if kit is Kit.MODULES:
        sources += [path for path in SUPPLIED.values() if path.parent == COURSE]
    files = {path.name.removesuffix(".in"): path.read_text(encoding="utf-8") for path in sources}
    words = {"example.txt": example_words(kit is Kit.MODULES), "words.txt": kit_words()}
    return dict(sorted(files.items())) | words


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
