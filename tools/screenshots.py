"""Take the manual's pictures from the real product. It needs the `test` extra, and Chromium."""

import argparse
import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

from hangmind import load_words
from hangmind.cli.screen.app import HangmindApp
from hangmind.gameplay.levels import EVIL
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.session import Session
from hangmind.gameplay.themes import GALLOWS
from hangmind.solver import warm_up

_IMAGES = Path(__file__).parents[1] / "docs" / "images"
_HANGMIND = [sys.executable, "-m", "hangmind"]
_ENDING = "nrlcdmphgbfwyuvk"
_TOURNAMENT = """tournament --length 7 --lives 26
    --player simple --player ngram --player clever --player planner --player perfect
    --executioner simple --executioner clever --executioner perfect"""


@contextmanager
def _page(width: int, height: int, **settings: Any) -> Iterator[Page]:
    chromium = shutil.which(os.environ.get("HANGMIND_CHROMIUM") or "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(viewport={"width": width, "height": height}, **settings)


def terminal(_: Path) -> None:
    warm_up()
    # Textual's pictures fetch their font from the web; a local one does as well.
    body = re.sub(r"@font-face \{.*?\}", "", asyncio.run(_play_in_terminal()), flags=re.DOTALL)
    body = body.replace("Fira Code", "DejaVu Sans Mono")
    with _page(2000, 636) as page:
        page.set_content(f"<!doctype html><body style='margin:0;display:flex;gap:12px'>{body}")
        page.screenshot(path=_IMAGES / "terminal.png", omit_background=True)


async def _play_in_terminal() -> str:
    """A game and its reveal, each as SVG."""
    game = GameOptions(EVIL, length=6, seed="1"), load_words(EVIL.english_list)
    app, pictures = HangmindApp(Session(), GALLOWS, game), ""
    async with app.run_test(size=(80, 24)) as pilot:
        for keys in [*"easiot"], [*_ENDING, "tab"]:
            for key in keys:
                await pilot.pause(0.2)
                await pilot.press(key)
            await pilot.pause(3)
            pictures += app.export_screenshot()
    return pictures


def browser(scratch: Path) -> None:
    command = [*_HANGMIND, "serve", "--port=0", f"--database={scratch / 'server.sqlite3'}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            address = server.stdout.readline().split()[-1]
            with _page(1100, 600, base_url=address, reduced_motion="reduce") as page:
                _play_in_browser(page)
        finally:
            server.terminate()


def _play_in_browser(page: Page) -> None:
    game = page.request.post("/api/v1/games", data={"level": "evil", "length": 7}).json()
    page.goto(f"/game/{game['id']}")
    page.locator("#keyboard").wait_for()
    page.keyboard.type(opening := "eaiost")
    expect(page.locator("#keyboard .hit, #keyboard .miss")).to_have_count(len(opening))
    page.screenshot(path=_IMAGES / "browser-game.png")

    page.keyboard.type(_ENDING)
    page.get_by_role("link", name="See the reveal").click()
    page.locator("#hindsight[aria-busy=false]").wait_for(state="attached", timeout=120_000)
    page.locator(".story").screenshot(path=_IMAGES / "browser-reveal.png")


def tournament(scratch: Path) -> None:
    report = scratch / "report.html"
    subprocess.run([*_HANGMIND, *_TOURNAMENT.split(), "--report", report], check=True)
    with _page(1200, 800, device_scale_factor=1.5) as page:
        page.goto(report.as_uri())
        page.locator(".charts").screenshot(path=_IMAGES / "evil.png")


def main() -> None:
    subjects = {take.__name__: take for take in (terminal, browser, tournament)}
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("subject", choices=subjects)
    with tempfile.TemporaryDirectory() as scratch:
        subjects[parser.parse_args().subject](Path(scratch))


if __name__ == "__main__":
    main()
