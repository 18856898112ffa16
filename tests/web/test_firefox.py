"""One whole game in the system's own Firefox.

Playwright drives only its own build of Firefox, so this speaks Firefox's Marionette protocol.
"""

import json
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest
from web.browsing import RARE_FIRST

PATIENCE_SECONDS = 90
PREFERENCES = """
user_pref("marionette.port", 0);
// Marionette reads no text from an element that has yet to fade in.
user_pref("ui.prefersReducedMotion", 1);
"""


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.send("NewSession", timeouts={"implicit": 1000 * PATIENCE_SECONDS})

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def on(self, selector, command, **parameters):
        """Wait for an element, and send a command to it."""
        [element] = self.send("FindElement", using="css selector", value=selector).values()
        return self.send(command, id=element, **parameters)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@pytest.fixture
def firefox(lacking, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        lacking("Firefox is not on PATH")
    (tmp_path / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with ExitStack() as stack:
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        port, deadline = tmp_path / "MarionetteActivePort", time.monotonic() + PATIENCE_SECONDS
        while not (port.exists() and port.read_text()):
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        address = "127.0.0.1", int(port.read_text())
        connection = stack.enter_context(socket.create_connection(address, 2 * PATIENCE_SECONDS))
        yield Firefox(stack.enter_context(connection.makefile("rwb")))


def test_an_evil_game_its_reveal_and_the_record(firefox, site):
    firefox.send("Navigate", url=site.address)
    firefox.on("#play", "ElementClick")
    firefox.on("#content:not([hidden]) #keyboard button", "ElementClick")
    firefox.on("#keyboard button", "ElementSendKeys", text=RARE_FIRST)
    firefox.on("#game:not(.shielded) #ending:not([hidden]) #give-up", "ElementClick")
    firefox.on("#game:has(#word .withheld) #par:empty", "GetElementText")
    game = site.api.look({"id": firefox.send("GetCurrentURL").rpartition("/")[2]})
    assert "".join(firefox.on("#word", "GetElementText").split()) == game["secret"].upper()
    firefox.on("#reveal", "ElementClick")
    assert firefox.on("#content:not([hidden]) #turns .tile", "GetElementText") == "A"
    firefox.on(".wordmark", "ElementClick")
    assert firefox.on("#tallies td", "GetElementText") == "1"
