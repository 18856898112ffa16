"""`hangmind new`: a starter kit for students."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from hangmind.game.text import printable


def new(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where to write the kit.")],
    kit: Annotated[
        Literal["modules", "class"],
        Option(help="`modules`: a game and four opponents. `class`: one EvilHangman class."),
    ] = "modules",
) -> None:
    """Write a starter kit for the assignment. It overwrites nothing.

    The kit runs with plain Python, and its README.md is the handout.
    """
    from hangmind.course._kit import Kit, write_kit

    names = write_kit(folder.expanduser(), Kit(kit))
    print(printable(f"Wrote to {folder}:"), *names, sep="\n  ")
    print("\nStart with README.md. In that folder:")
    print(f"  python {'Hangman.py' if kit == 'modules' else 'Main.py'}")
    print("  hangmind check .")
