"""What loopback hides: a teacher's computer serves a pupil's, each in a network namespace.

The two are joined to each other alone, by a virtual cable.
"""

import io
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

TEACHER, PUPIL = "192.0.2.1", "192.0.2.2"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True, text=True)


@pytest.fixture
def computers(lacking):
    """By its address, what runs a command on each computer."""
    if not shutil.which("ip") or os.geteuid():
        lacking("network namespaces need root and iproute2")
    names = {address: f"hangmind-{os.getpid()}-{address}" for address in (TEACHER, PUPIL)}
    with ExitStack() as stack:
        try:
            for name in names.values():
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"-n {names[TEACHER]} link add eth0 type veth peer eth0 netns {names[PUPIL]}")
        except subprocess.CalledProcessError as error:
            lacking(f"network namespaces cannot be made here: {error.stderr}")
        for address, name in names.items():
            ip(f"-n {name} address add {address}/24 dev eth0")
            # An IPv6 address comes a second late, and Chromium then drops its waiting requests.
            with suppress(subprocess.CalledProcessError):  # a kernel without IPv6
                ip(f"-n {name} link set eth0 addrgenmode none")
            ip(f"-n {name} link set eth0 up")
            ip(f"-n {name} link set lo up")
        yield {address: ["ip", "netns", "exec", name] for address, name in names.items()}


@contextmanager
def serving(computer, database):
    """Yields what the command prints once it listens."""
    serve = ["-m", "hangmind", "serve", "--host=0.0.0.0", f"--database={database}"]
    with subprocess.Popen([*computer, sys.executable, *serve], stdout=subprocess.PIPE) as server:
        try:
            yield (server.stdout.readline() + server.stdout.readline()).decode()
        finally:
            server.kill()


@pytest.fixture
def page_on(browser, chromium, computers, tmp_path):
    """Start a browser on the computer with this address."""
    with ExitStack() as stack:

        def start(address, **settings):
            launcher = tmp_path / f"chromium-{address}"
            command = shlex.join([*computers[address], chromium, "--no-proxy-server"])
            launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n', encoding="utf-8")
            launcher.chmod(0o755)
            started = stack.enter_context(browser.browser_type.launch(executable_path=launcher))
            return started.new_page(locale="en-GB", reduced_motion="reduce", **settings)

        yield start


def test_a_pupil_scans_the_wall_plays_and_copies_a_result(computers, page_on, database):
    with serving(computers[TEACHER], database) as printed:
        assert f"Other devices on the network can open http://{TEACHER}:8000" in printed
        teacher = page_on(TEACHER, color_scheme="dark")
        teacher.goto("http://127.0.0.1:8000/challenge")
        teacher.get_by_label("The secret word").fill("kiwi")
        teacher.get_by_role("button", name="Make the links").click()
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="Show on a projector").click()
        wall = opened.value
        expect(wall.locator("#address")).to_contain_text(f"{TEACHER}:8000/c/")
        expect(wall.locator("#only-here")).to_be_hidden()
        [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(wall.screenshot())))
        expect(teacher.locator("#link")).to_have_value(code.text)
        assert code.text == "http://" + wall.locator("#address").text_content()
        wall.close()

        pupil = page_on(PUPIL)
        pupil.goto(code.text)
        assert pupil.evaluate("!isSecureContext && !navigator.clipboard")
        pupil.get_by_label("Your name").fill("Ada")
        pupil.get_by_role("button", name="Start").click()
        expect(pupil.locator("#keyboard")).to_be_visible()
        pupil.keyboard.type("kizw")
        pupil.locator("#next").click()
        pupil.get_by_role("button", name="Copy the result").click()
        expect(pupil.locator("#problem")).to_have_text("Copied.")
        pupil.goto(f"http://{TEACHER}:8000/challenge")
        pupil.get_by_label("A list", exact=True).check()
        pupil.locator("textarea").press("Control+V")
        expect(pupil.locator("textarea")).to_have_value("A word challenge\nAda: 1 of 1 solved\n✓ 1")
        expect(teacher.locator("#people th")).to_have_text("Ada")
