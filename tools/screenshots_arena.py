"""Draw the picture in docs/strategies.md from a real tournament's report.

python tools/screenshots_arena.py      (needs the `test` extra, and Chromium on the PATH)
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "evil.png"
TOURNAMENT = """tournament --length 7 --lives 26
    --player simple --player ngram --player clever --player planner --player perfect
    --executioner simple --executioner clever --executioner perfect"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        command = [sys.executable, "-m", "hangmind", *TOURNAMENT.split(), "--report", report]
        subprocess.run(command, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        page.locator(".charts").screenshot(path=PICTURE)
