"""Take the manual's pictures of the browser pages, from a real server and a real game.

python tools/screenshots_web.py

It needs Chromium on PATH, or named in HANGMIND_CHROMIUM.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
OPENING, ENDING = "eaiost", "nrlcdmhpugbfywk"


def photograph(page):
    game = page.request.post("/api/v1/games", data={"level": "evil", "length": 7}).json()
    page.goto(f"/game/{game['id']}")
    page.locator("#keyboard").wait_for()
    page.keyboard.type(OPENING)
    expect(page.locator("#keyboard .hit, #keyboard .miss")).to_have_count(len(OPENING))
    page.screenshot(path=IMAGES / "browser-game.png")

    page.keyboard.type(ENDING)
    page.get_by_role("link", name="See the reveal").click()
    page.locator("#hindsight[aria-busy=false]").wait_for(state="attached", timeout=120_000)
    page.locator(".story").screenshot(path=IMAGES / "browser-reveal.png")


def main():
    chromium = shutil.which(os.environ.get("HANGMIND_CHROMIUM") or "chromium")
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        database = Path(folder, "server.sqlite3")
        command = [sys.executable, "-m", "hangmind", "serve", "--port=0", f"--database={database}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                page = playwright.chromium.launch(executable_path=chromium).new_page(
                    base_url=server.stdout.readline().split()[-1],
                    viewport={"width": 1100, "height": 600},
                    reduced_motion="reduce",
                )
                photograph(page)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
