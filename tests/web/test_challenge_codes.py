"""A challenge that travels in its link."""

import re
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace
from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hangmind.game.errors import RecordError
from hangmind.gameplay.challenges import Challenge, Entry
from hangmind.web.catalogue import Address
from hangmind.web.challenges import present_cover
from hangmind.web.drafts import Draft
from hangmind.web.errors import TooLarge
from hangmind.web.limits import QR_CHARACTERS
from hangmind.web.site.links import challenge_from_code, challenge_to_code
from hangmind.web.store import StoredChallenge
from hangmind.web.validation import read_body

ENTRIES = Entry("Straße", "Hier fahren Autos"), Entry("Igel")
WEEK = Challenge("Woche 1", "de", ENTRIES, 6, "balloons", clues_shown=True).numbered()
CONTEST = replace(
    WEEK,
    entries=(WEEK.entries[0]._replace(hidden=("autos",), shown=("straßen",)), WEEK.entries[1]),
    time_limit=45,
    points=True,
)


def challenge_from_fields(sent):
    return read_body(Draft, sent).playable()


def code_of(content):
    return "1-" + urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize(("version", "challenge"), [(1, WEEK), (2, CONTEST)])
def test_the_sample_opens_whole(request, version, challenge):
    sample = request.config.rootpath / "tests" / "formats" / f"challenge-{version}.txt"
    assert challenge_from_code(sample.read_text(encoding="utf-8").strip()) == challenge


@given(st.text("abßя -", max_size=9), st.text(max_size=20), st.text(max_size=20))
def test_a_code_is_safe_in_a_link_and_gives_its_challenge_back(word, clue, title):
    entries = [{"word": f"a{word}", "clue": clue}]
    challenge = challenge_from_fields({"entries": entries, "title": title})
    code = challenge_to_code(challenge)
    assert re.fullmatch(r"[\w-]+[A-Za-z0-9]", code, re.ASCII)
    assert challenge_from_code(code) == challenge


def test_a_code_that_is_cut_short_is_refused():
    code = challenge_to_code(WEEK)
    for length in range(len(code) - 2):
        with pytest.raises(RecordError, match="whole"):
            challenge_from_code(code[:length])


@pytest.mark.parametrize(
    "content",
    [
        b"{}",
        b"7",
        b"\xff",
        b'["","en",8,"balloons",true]',
        b'["","en",0,"balloons",true,["kiwi",""]]',
        b'["","en",8,"balloons",true,["a_b",""]]',
        b'["","en",8,"balloons",true,["kiwi"]]',
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b'["","en",8,"balloons",true,["kiwi",""]' + b" " * 2**21 + b"]", id="large"),
    ],
)
def test_a_code_is_checked_as_a_request_is(content):
    with pytest.raises(RecordError, match="cannot be read"):
        challenge_from_code(code_of(content))


def test_a_newer_code_says_so():
    with pytest.raises(RecordError, match="newer"):
        challenge_from_code("3" + challenge_to_code(WEEK)[1:])


def test_a_challenge_too_long_for_a_link_is_refused():
    rng = Random(0)
    entries = [{"word": "".join(rng.choices(ascii_lowercase, k=60))} for _ in range(500)]
    with pytest.raises(TooLarge, match="too long for one link"):
        challenge_to_code(challenge_from_fields({"entries": entries}))


def test_a_link_has_a_qr_code_only_if_it_fits():
    stored = StoredChallenge("", WEEK)
    assert present_cover(stored, Address("", "x" * QR_CHARACTERS))["qr"]
    assert present_cover(stored, Address("", "x" * (QR_CHARACTERS + 1)))["qr"] is None
