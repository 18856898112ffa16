"""`hangmind serve` and `hangmind site`: the game in a browser."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hangmind.cli import options
from hangmind.cli.output import notice
from hangmind.game.errors import HangmindError
from hangmind.gameplay.levels import languages
from hangmind.storage import data_folder
from hangmind.words.result import Overrides


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. `0.0.0.0` serves the whole room.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port; 0 takes any free one.")
    ] = 8000,
    database: Annotated[
        Path | None,
        Option(metavar="FILE", help="Where games are kept; by default, in your data folder."),
    ] = None,
    root_path: Annotated[
        str, Option(metavar="PATH", help="Serve under a sub-path, such as `/hangmind`.")
    ] = "",
) -> None:
    """Play, solve and set challenges in a browser.

    Example, for a class on one network: `hangmind serve --host 0.0.0.0`
    """
    from hangmind.web.limits import ServerLimits
    from hangmind.web.server.app import Server

    database = database.expanduser() if database else data_folder() / "server.sqlite3"
    server = Server(host, port, database, ServerLimits(), f"/{root_path.strip('/')}".rstrip("/"))
    print(f"Hangmind is at {server.address}")
    for address in server.room_addresses:
        print(f"Other devices on the network can open {address}")
    if not server.room_addresses:
        print("Only this computer can reach it. On a network, --host 0.0.0.0 serves the room.")
    print(f"Games are kept in {database}. Ctrl-C stops the server.", flush=True)
    server.run()


def site(
    folder: Annotated[Path, Argument(help="A new folder, or one that holds an earlier site.")],
    words: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="A list of your own to add to the menu. Repeat it for more."),
    ] = None,
    language: Annotated[
        str, Option(metavar="CODE", help="The language under which the menu offers your lists.")
    ] = "en",
    pyodide: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Copy this Pyodide in, instead of loading one from its CDN."),
    ] = None,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Write the game as a folder that any static host serves. It needs no server.

    Example: `hangmind site public --words week-3.csv`
    """
    from hangmind.web.site.build import write_site
    from hangmind.web.site.pyodide import from_cdn, from_folder

    if language not in languages():
        raise HangmindError(
            f"The menu's languages are {', '.join(languages())}. Words in any other language"
            " can be set as a challenge on the site."
        )
    overrides = Overrides(layout, separator, columns, encoding)
    runtime = from_folder(pyodide.expanduser()) if pyodide else from_cdn()
    lists = [
        options.load_vocabulary([each], language, strict_accents=False, overrides=overrides)
        for each in words or ()
    ]
    size = write_site(folder.expanduser(), runtime, lists)
    if runtime.numpy is None:
        notice(
            f"{pyodide} holds no NumPy wheel for Pyodide, so the solver, hints and the computer's"
            " guesses will not all work. docs/classroom.md says how to get one."
        )
    print(f"Wrote the site to {folder} ({size / 1e6:.0f} MB). To try it:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {folder}")
