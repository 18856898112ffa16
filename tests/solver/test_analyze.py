import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from samples import TWELVE
from solver import twin
from solver.twin import HARD

from hangmind.game.patterns import places_of, shape_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver import budget
from hangmind.solver.analysis import Analyzer, Goal
from hangmind.solver.compiled import KernelSearcher
from hangmind.solver.proofs import Misses
from hangmind.solver.schedule import Schedule
from hangmind.solver.search import EXACT
from hangmind.solver.searchers import shared_searcher
from hangmind.storage import cache_folder
from hangmind.strategies.clever import CleverPlayer
from hangmind.strategies.tree import load_tree_player

SAMPLE = Path(__file__).parents[1] / "formats" / "strategy-1.json"
PLAIN = twin.random_words(5, 100, "abcdefghi")
HYPHENED = frozenset(f"{word[0]}-{word[1]}" for word in twin.random_words(6, 30, "abcdefgh", 2))
LIVES = 4


@pytest.fixture
def analyze(hangmind):
    def run(words, *flags):
        Path("words.txt").write_text("\n".join(sorted(words)), encoding="utf-8")
        return hangmind("analyze", "--words", "words.txt", "--lives", LIVES, *flags)

    return run


def achieved(goal, words, player):
    """The goal's value when the real game is played for every word."""
    vocabulary, misses = Vocabulary(words), []
    guesser = player(vocabulary, Random(0))
    for word in words:
        position = Position.start(vocabulary, shape_of(word), LIVES if goal == "wins" else 99)
        while not position.is_over:
            letter = guesser.guess(position)
            position = position.after_letter(letter, places_of(letter, word))
        misses.append(len(position.misses))
    won = sum(count < LIVES for count in misses)
    return {"worst": max(misses), "wins": won, "average": sum(misses)}[goal]


@pytest.mark.parametrize("goal", [Goal.WORST, Goal.WINS, Goal.AVERAGE])
def test_shapes_combine_and_the_tree_achieves_the_value(analyze, goal):
    shapes = PLAIN, HYPHENED, frozenset({"ab1"})
    value = {
        "worst": max(map(twin.worst, shapes)),
        "wins": sum(twin.wins(shape, LIVES) for shape in shapes),
        "average": sum(map(twin.average, shapes)),
    }[goal]
    words = PLAIN | HYPHENED | {"ab1"}
    for _ in "searched", "cached":
        (row,) = analyze(words, "--goal", goal, "--export", "tree.json", "--json").json["results"]
        assert (row["words"], row["lower"], row["upper"], row["proven"]) == (
            131,
            value,
            value,
            True,
        )
        assert achieved(goal, words, load_tree_player(Path("tree.json"))) == value


@pytest.mark.parametrize("seconds", [0, 0.3])
@pytest.mark.parametrize("goal", [Goal.WORST, Goal.WINS, Goal.AVERAGE])
def test_a_time_limit_gives_a_strategy_no_worse_than_clever(analyze, goal, seconds):
    flags = "--goal", goal, "--time-limit", seconds, "--export", "tree.json", "--json"
    (row,) = analyze(HARD, *flags).json["results"]
    assert row["proven"] == (row["lower"] == row["upper"])
    ours = achieved(goal, HARD, load_tree_player(Path("tree.json")))
    clever = achieved(goal, HARD, CleverPlayer)
    if goal == "wins":
        assert clever <= ours == row["lower"] <= row["upper"]
    else:
        assert clever >= ours == row["upper"] >= row["lower"]


def test_ctrl_c_leaves_bounds_for_every_length():
    def interrupt():
        raise KeyboardInterrupt

    analyzer = Analyzer(Vocabulary([*HARD, *TWELVE]), Goal.AVERAGE, [3, 4])
    analyzer.run(tick=interrupt, threads=1)
    hard, easy = analyzer.results()
    assert hard.letter
    assert hard.lower < hard.upper <= achieved("average", HARD, CleverPlayer)
    assert easy.letter
    assert easy.lower <= twin.average(frozenset(TWELVE)) <= easy.upper


def test_the_end_of_a_time_limit_goes_to_the_lower_bound(monkeypatch):
    now, given = [0], {}
    monkeypatch.setattr(budget, "monotonic", lambda: now[0])

    class Endless(Misses):
        """Each search uses all the time that it is given, and else a second."""

        def search(self, turn, breadth=EXACT):
            given.setdefault(breadth, (now[0], turn.work))
            now[0] += turn.seconds or 1
            return False

        def raise_lower(self, turn):
            given["lower"] = now[0], turn.work
            self.solved = True

    proof = Endless(twin.candidates(TWELVE), shared_searcher)
    proof.letter = "o"
    Schedule([proof], lambda positions: None, 600).run(lambda: None, threads=1)
    assert 560 <= given["lower"][0] < 570
    assert given["lower"][1] > given[EXACT][1] / 2


def test_the_table_for_people(analyze):
    lines = analyze([*TWELVE, "a"]).out.splitlines()
    assert [line.split() for line in lines[2:]] == [
        ["1", "1", "0", "1", "a", "proven"],
        ["4", "12", "2", "3", "o", "proven"],
    ]
    stopped = analyze(HARD, "--goal", "average", "--time-limit", 0).out
    assert "stopped early" in stopped
    assert "proven" not in stopped


def test_results_are_cached_by_content(analyze, monkeypatch):
    first = analyze(TWELVE, "--json").json
    assert analyze(["bail", "fail", "hail", "jail"], "--json").json != first
    monkeypatch.delattr(KernelSearcher, "ask")
    assert analyze(TWELVE, "--json").json == first


@pytest.mark.parametrize(
    "damage", [lambda text: text[:20], lambda text: text.replace("[2, 2", "[1, 1"), lambda _: "[]"]
)
def test_a_damaged_cache_is_rebuilt(analyze, damage):
    first = analyze(TWELVE, "--json").json
    (file,) = cache_folder().rglob("*.json")
    whole = file.read_text()
    assert damage(whole) != whole
    file.write_text(damage(whole))
    assert analyze(TWELVE, "--json").json == first
    assert file.read_text() == whole


def test_results_do_not_outlive_the_code_that_found_them(analyze, monkeypatch):
    analyze(TWELVE)
    with monkeypatch.context() as patch:
        patch.setattr("hangmind.solver.cache._source_digest", lambda: "mended")
        assert not Analyzer(Vocabulary(TWELVE), Goal.WORST, [4]).results()[0].proven
    assert Analyzer(Vocabulary(TWELVE), Goal.WORST, [4]).results()[0].proven


def test_a_long_search_for_advice_is_made_once(hangmind, monkeypatch):
    Path("words.txt").write_text("\n".join(sorted(twin.random_words(1, 250, "abcdefgh"))))
    asked = "solve", "___", "--words", "words.txt", "--player", "perfect", "--json", "--lives"
    first, other = hangmind(*asked, 3), hangmind(*asked, 4)
    monkeypatch.delattr(KernelSearcher, "ask")
    assert hangmind(*asked, 3) == first != other


def test_the_worst_cases_of_the_bundled_list_are_as_documented(hangmind):
    rows = hangmind("analyze", "--words", "en", "--json").json["results"]
    found = [(row["lower"], row["upper"]) for row in rows if 2 <= row["length"] <= 12]
    assert found == [(misses, misses) for misses in (6, 12, 12, 11, 11, 10, 7, 5, 4, 3, 2)]


def test_a_cache_that_cannot_be_written_is_no_error(analyze):
    cache_folder().write_text("not a folder")
    assert analyze(TWELVE, "--json").json["results"][0]["upper"] == 2


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--memory", "lots"], "500MB"),
        (["--time-limit", "nan"], "seconds"),
        (["--length", 9], "length 9"),
        (["--export", "tree.txt"], ".json"),
        (["--export", "nowhere/tree.json"], "folder that exists"),
    ],
)
def test_bad_flags_are_refused(analyze, flags, complaint):
    result = analyze(TWELVE, *flags)
    assert result.code == 2
    assert complaint in result.err


def test_the_first_version_of_a_tree_still_plays():
    assert achieved("worst", TWELVE, load_tree_player(SAMPLE)) == 2


def test_a_tree_plays_on_where_it_has_no_branch():
    strangers = ["zzzz", "oboe", "to", "odds"]
    assert achieved("wins", strangers, load_tree_player(SAMPLE)) == len(strangers)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"version": 3}, "newer"),
        ({"format": "other"}, "format"),
        ({"trees": {"____": {"guess": "o", "next": {"____": 7}}}}, "damaged"),
        ({"mixes": {"____": [[{"guess": "o", "odds": 1, "next": {"____": 1}}]]}}, "damaged"),
        ({"mixes": {"____": [[{"guess": "o", "odds": 0, "next": {}}]]}}, "damaged"),
        ({"mixes": {"____": [[]]}}, "damaged"),
    ],
)
def test_a_bad_tree_is_refused(hangmind, change, complaint):
    Path("tree.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    result = hangmind("solve", "____", "--player", "tree.json")
    assert result.code == 2
    assert complaint in result.err


def test_importing_the_solver_loads_nothing_heavy():
    script = (
        "import sys, hangmind.cli.analyze, hangmind.strategies.perfect, hangmind.strategies.tree;"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "set()\n"
