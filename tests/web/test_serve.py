"""The command, and the addresses that it gives out."""

import re
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from queue import Queue
from threading import Event
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

from hangmind.web.limits import ServerLimits
from hangmind.web.server.addresses import own_address, room_addresses
from hangmind.web.server.app import Server
from hangmind.web.server.database import Database


def challenges_in_a_copy(database):
    """How many challenges the named file holds, without its log."""
    copy = shutil.copy(database, database.with_name("copy"))
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute("SELECT count(*) FROM challenges").fetchone()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="these signals cannot be sent to one process")
@pytest.mark.parametrize("signals", ["SIGINT", "SIGTERM", "SIGHUP", "SIGINT SIGINT"])
def test_however_it_is_stopped_the_named_file_holds_everything(serve, database, signals):
    if "SIGHUP" in signals and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        pytest.skip("under nohup the server ignores a closed terminal")
    served = serve()
    served.api.challenge("kiwi")
    for name in signals.split():
        served.process.send_signal(getattr(signal, name))
    served.process.communicate(timeout=60)
    assert challenges_in_a_copy(database) == 1
    assert not database.with_name(f"{database.name}-wal").exists()
    assert signals != "SIGINT" or served.process.returncode == 0


def test_the_named_file_catches_up_while_the_server_runs(make_api, database, monkeypatch):
    ticks, done = Queue(), Queue()

    class Stepped(Event):
        """In place of a second, the writer waits for the test."""

        def wait(self, _):
            done.put(None)
            return ticks.get()

        def set(self):
            ticks.put(True)

    monkeypatch.setattr("hangmind.web.server.database.Event", Stepped)
    api = make_api()
    done.get()
    for count in 1, 2:
        api.challenge("kiwi")
        ticks.put(False)
        done.get()
        assert challenges_in_a_copy(database) == count


@pytest.mark.skipif(sys.platform == "win32", reason="it would name a real computer")
def test_a_database_on_a_network_path_opens_again(tmp_path):
    # Like a Windows network path, it starts with two slashes, which a URI reads as a host's.
    path = Path(f"/{tmp_path}/week #5?.sqlite3")
    for _ in range(2):
        with closing(Database(path)) as database:
            assert database.run("SELECT count(*) FROM challenges") == [(0,)]


@pytest.mark.parametrize("proxy", ["127.0.0.1", "::1", "::ffff:127.0.0.1", "192.0.2.7"])
def test_only_a_proxy_on_this_computer_is_believed(database, proxy):
    server = Server("127.0.0.1", 0, database, ServerLimits())
    server._uvicorn.config.load()
    app = server._uvicorn.config.loaded_app
    with server._socket, TestClient(app, "http://school.example", client=(proxy, 1)) as http:
        root = http.get("/site/address", headers={"X-Forwarded-Proto": "https"}).json()
    assert root == ("http" if proxy == "192.0.2.7" else "https") + "://school.example"


def test_the_manuals_bot_wins(site, request, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    manual = (request.config.rootpath / "docs/reference/server.md").read_text(encoding="utf-8")
    [bot] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(bot.replace("http://127.0.0.1:8000", site.address), {})
    assert capsys.readouterr().out.startswith("won ")


def test_a_port_in_use_is_named(hangmind):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = hangmind("serve", "--port", port)
    assert (result.code, result.out) == (2, "")
    assert f"Port {port} is in use" in result.err


def test_a_database_that_cannot_be_opened_is_named(hangmind, tmp_path):
    result = hangmind("serve", "--port", 0, "--database", tmp_path)
    assert (result.code, result.out) == (2, "")
    assert str(tmp_path) in result.err


def test_the_room_is_given_the_real_networks_address_first(monkeypatch):
    hosts = {"lo": "127.0.0.1", "docker0": "198.51.100.1", "wlan0": "192.0.2.7", "off": "192.0.2.9"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=h)] for n, h in hosts.items()}
    states = {name: SimpleNamespace(isup=name != "off") for name in hosts}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    assert room_addresses("0.0.0.0", 80) == ["http://192.0.2.7:80", "http://198.51.100.1:80"]
    assert room_addresses("192.0.2.7", 80) == ["http://192.0.2.7:80"]
    assert room_addresses("127.0.0.1", 80) == []
    assert own_address("0.0.0.0", 80) == "http://127.0.0.1:80"
    assert own_address("::", 80) == "http://[::1]:80"


def test_a_search_is_refused_once_the_server_is_stopping(server):
    server.http.app.state.api.workers.cancel_searches()
    assert server.refusal("/api/v1/solve", pattern="_a__", player="perfect")[:2] == (
        429,
        "too_many",
    )
    assert server.post("/api/v1/solve", pattern="_a__")["best"]
