"""How soon the static site can be played, against a bare Pyodide, from a cold cache on loopback.

python benchmarks/static_site.py [RUNS]

It needs Chromium, and Pyodide from `npm install`. The host compresses as a real one would.
"""

import gzip
import mimetypes
import shutil
import sys
import tempfile
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread
from time import perf_counter

from playwright.sync_api import sync_playwright

from hangmind.web.site.build import write_site
from hangmind.web.site.pyodide import from_folder

BARE = {
    "bare.html": """<script>
        new Worker("bare.js", { type: "module" }).onmessage = () => (document.title = "ready");
        </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide/pyodide.js";
        import createPyodideModule from "./pyodide/pyodide.asm.js";
        const python = await loadPyodide({ indexURL: "pyodide/", createPyodideModule });
        postMessage(python.runPython("1"));""",
}


class Host(BaseHTTPRequestHandler):
    folder, sent = Path(), 0

    def do_GET(self):
        path = self.folder / (self.path.split("?")[0].lstrip("/") or "index.html")
        fresh = "If-None-Match" in self.headers
        content = compressed(path) if path.is_file() and not fresh else b""
        Host.sent += len(content)
        self.send_response(304 if fresh else 200 if content else 404)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@cache
def compressed(path):
    return gzip.compress(path.read_bytes(), 6)


def bare(page, address):
    page.goto(f"{address}/bare.html")
    page.wait_for_function("document.title === 'ready'", polling=10)


def first_guess(page, address):
    page.goto(address)
    page.click("#play")
    page.locator("#keyboard button").first.wait_for()


def answers(page):
    """The milliseconds from each key to its answer."""
    script = """async (key) => {
        const start = performance.now();
        const news = document.querySelector("#news");
        const answered = new Promise((done) =>
            new MutationObserver(done).observe(news, { childList: true }));
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        await answered;
        return performance.now() - start;
    }"""
    return [page.evaluate(script, key) for key in "eaiot"]


def measure(chromium, address, runs):
    seconds, later = {bare: [], first_guess: []}, []
    for _ in range(runs + 1):
        for task, times in seconds.items():
            browser = chromium.launch(executable_path=shutil.which("chromium"))
            page, Host.sent, start = browser.new_page(), 0, perf_counter()
            page.set_default_timeout(120_000)
            task(page, address)
            times.append(perf_counter() - start)
            if task is first_guess:
                before_guess = Host.sent
                later += answers(page)
                page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            browser.close()
    alone, ours = (median(times[1:]) for times in seconds.values())  # the first warms the host
    print(
        f"Bare Pyodide starts in {alone:.2f} s. The first guess: {ours:.2f} s, {ours / alone:.2f}x."
    )
    print(f"Sent by then: {before_guess / 1e6:.1f} MB; in all: {Host.sent / 1e6:.1f} MB.")
    print(f"An evil answer: median {median(later):.0f} ms, slowest {max(later):.0f} ms.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Host.folder = Path(folder)
        write_site(Host.folder, from_folder(Path(__file__).parents[1] / "node_modules/pyodide"))
        for name, text in BARE.items():
            (Host.folder / name).write_text(text)
        host = ThreadingHTTPServer(("127.0.0.1", 0), Host)
        Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}"
        measure(playwright.chromium, address, int(sys.argv[1]) if sys.argv[1:] else 5)
