"""A static host, with the site under a sub-path."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from hangmind.web.site.build import write_site

STARTING_MS = 120_000


class Host(ThreadingHTTPServer):
    """Serves a folder, and can be made to fail."""

    failing = ()
    mistyped = ()
    """The suffixes whose type it does not know."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Files, directory=folder))
        self.folder = folder / "some" / "path"
        self.address = f"http://127.0.0.1:{self.server_port}/some/path/"


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(self.server.failing):
            return self.send_error(503)
        del self.headers["If-Modified-Since"]  # it counts in whole seconds
        return super().do_GET()

    def guess_type(self, path):
        is_unknown = str(path).endswith(self.server.mistyped)
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, pyodide):
    with Host(folder) as host:
        write_site(host.folder, pyodide)
        Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
