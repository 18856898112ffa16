"""axe-core on every page, on a light desktop and on a dark phone."""

import json

import pytest
from web.browsing import wall_address

LOOKS = {
    "light desktop": {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
    "dark phone": {"color_scheme": "dark", "viewport": {"width": 360, "height": 640}},
}


@pytest.fixture(scope="module")
def pages(site):
    """Each page in each state worth auditing, with what shows once it is ready."""
    api = site.api
    playing = api.move(api.play(api.start(practice=True, lives=9), "eaioz"), "hint")
    ended = api.play(api.start(level="perfect", length=12), "qzxjkwvfybhgmpduclrsntoiae")
    challenge, key = api.challenge(("kiwi", "a fruit"), "lime", "fig", lives=2, points=True)
    run = api.join(challenge, "Ada")
    for guesses in "kiw", "zq", "f":
        api.play(api.next_game(run), guesses)
    timed = api.with_secret(("kiwi", "a fruit"), time_limit=3600)
    return {
        f"/game/{playing['id']}": "#keyboard",
        f"/game/{api.play(api.start(level='daily'))['id']}": "#share",
        f"/game/{api.play(api.start(level='mystery'))['id']}": "#verdict",
        f"/game/{api.start(level='mind', shape='3 14')['id']}": "#answer",
        f"/game/{timed['id']}": "#clock",
        f"/game/{api.run(run)['games'][0]['id']}": "#points:not(:empty)",
        "/?board=any": "#histogram li",
        f"/reveal/{ended['reveal']}": ".lesson",
        "/solver?pattern=_oo_+__r_i__": "#words li",
        "/challenge": "#tally:not(:empty)",
        f"/c/{challenge}": "#joining",
        f"/c/{challenge}?run={run['id']}": "#progress",
        f"/c/{challenge}/projector": "#code",
        wall_address(api, key): "#switch-view",
        f"/results/{key}": ".clue-words button",
        "/game/gone": "#failure",
        "/nowhere": "#content h1",
    }


@pytest.fixture(scope="module")
def memory(site, request):
    """A record, and two games to go on with."""
    sample = request.config.rootpath / "tests" / "formats" / "browser-2.json"
    unfinished = [site.api.play(site.api.start(), "e")["id"] for _ in range(2)]
    return json.dumps(json.loads(sample.read_text("utf-8")) | {"unfinished": unfinished})


@pytest.mark.parametrize("look", LOOKS)
def test_no_page_has_a_violation_or_scrolls_sideways(visit, audit, pages, memory, look):
    page, faults = visit("/", **LOOKS[look]), []
    page.evaluate("text => localStorage.setItem('hangmind', text)", memory)
    for path, ready in pages.items():
        page.goto(path)
        page.locator(ready).first.wait_for()
        if path.startswith("/reveal"):
            page.locator("summary").first.click()
        if ready == "#switch-view":
            page.locator(ready).click()
        if path == "/challenge":
            page.get_by_label("A list").check()
            page.locator("textarea").fill("kiwi: a kiwi\nlime: no kiwi\n123\nкот")
            page.locator(".clue-words .masked").wait_for()
        faults += [f"{path}: {violation}" for violation in audit(page)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{path} scrolls sideways")
    assert not faults, "\n".join(faults)
