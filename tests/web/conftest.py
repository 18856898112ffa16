import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import httpx2
import pytest
from starlette.testclient import TestClient
from web.clients import Api, SiteApi

from hangmind.web.limits import ServerLimits
from hangmind.web.server.app import create_app
from hangmind.web.site.pyodide import from_folder


@pytest.fixture
def database(tmp_path):
    return tmp_path / "server.sqlite3"


@pytest.fixture
def make_api(database):
    """Start the application in this process, on the test's database, with these limits."""
    with ExitStack() as stack:

        def make(room_address=None, **limits):
            app = create_app(database, ServerLimits(**limits), room_address)
            return Api(stack.enter_context(TestClient(app, "http://localhost:8000")))

        yield make


@pytest.fixture
def server(make_api):
    return make_api()


@pytest.fixture(params=["server", "static site"])
def api(request):
    """Each of the two ways in which the routes are mounted."""
    return request.getfixturevalue("server") if request.param == "server" else SiteApi()


class Served:
    """The real command, on a free port of the loopback address."""

    def __init__(self, database):
        self.database = database
        command = [sys.executable, "-m", "hangmind", "serve", "--port=0", f"--database={database}"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = re.search(r"http://127\.0\.0\.1:\d+", self.process.stdout.readline())[0]
        self.api = Api(httpx2.Client(base_url=self.address, timeout=120, trust_env=False))

    def kill(self):
        self.api.http.close()
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def serve(database):
    with ExitStack() as stack:

        def start():
            served = Served(database)
            stack.callback(lambda: served.process.returncode is None and served.kill())
            return served

        yield start


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("site") / "server.sqlite3")
    yield served
    served.kill()


@pytest.fixture(scope="module")
def chromium(lacking):
    # The headless shell has no toolbars to load, and so opens a window in a quarter of the time.
    first = os.environ.get("HANGMIND_CHROMIUM") or "chromium-headless-shell"
    names = [first, "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    return path or lacking("Chromium is not on PATH, and HANGMIND_CHROMIUM does not name it")


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, site):
    """Open a page as a new visitor. Any script error fails, and so does a breach of the policy.

    Only a page that is `routed` can have its requests held or lost, as that turns its cache off.
    """
    faults, contexts = [], []

    def open_page(path, *, routed=False, **settings):
        settings = {"reduced_motion": "reduce", "locale": "en-GB"} | settings
        context = browser.new_context(base_url=site.address, **settings)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        if routed:
            # A page that is open already lets requests through for a moment after its first route.
            context.route("**/never-asked-for", lambda route: route.abort())
        else:
            page.route = lambda *_, **__: pytest.fail("Open the page with routed=True.")
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="package")
def audit(lacking, request):
    """The violations that axe-core finds on a page."""
    path = request.config.rootpath / "node_modules" / "axe-core" / "axe.min.js"
    if not path.exists():
        lacking("axe-core is not installed: run `npm install`")

    def violations(page):
        page.evaluate(path.read_text(encoding="utf-8"))
        return page.evaluate(
            """async () => (await axe.run()).violations.flatMap((rule) =>
                rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`))"""
        )

    return violations


@pytest.fixture(scope="module")
def pyodide(lacking, request):
    folder = request.config.rootpath / "node_modules" / "pyodide"
    if not any(folder.glob("numpy-*.whl")):
        lacking("Pyodide and its NumPy are not installed: docs/classroom.md says how")
    return from_folder(folder)
