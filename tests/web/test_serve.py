"""The command, and the addresses that it gives out."""

import re
import signal
import socket
import sys
from types import SimpleNamespace

import pytest

from hangmind.web.server.addresses import own_address, room_addresses


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_it_answers_at_the_address_that_it_prints_and_stops_on_ctrl_c(serve):
    served = serve()
    assert served.api.get("/api/v1/health")["version"]
    served.process.send_signal(signal.SIGINT)
    served.process.communicate(timeout=60)
    assert served.process.returncode == 0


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
    server.http.app.state.workers.cancel_searches()
    assert server.refusal("/api/v1/solve", pattern="_a__", player="perfect")[:2] == (
        429,
        "too_many",
    )
    assert server.post("/api/v1/solve", pattern="_a__")["best"]
