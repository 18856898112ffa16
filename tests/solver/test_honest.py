"""The goals `chance` and `honest`."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from solver import twin
from solver.twin import HARD

from hangmind.game.patterns import places_of, shape_of
from hangmind.game.position import Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.solver.analysis import Analyzer, Goal, analyze
from hangmind.solver.honest.game import HonestGame
from hangmind.solver.proofs import rounded_down, rounded_up
from hangmind.storage import write_json
from hangmind.strategies.tree import load_tree_player

SAMPLE = Path(__file__).parents[1] / "formats" / "strategy-2.json"
NINE = "ally beta cool deal else flew good hope ibex".split()
CLIQUE = "bill fill hill mill pill".split()
MIDDLING = twin.random_words(3, 60, "abcdefghijkl")


class Scripted:
    """A generator that makes the given choices and then first ones, and notes the others."""

    def __init__(self, script):
        self.script, self.made, self.others, self.chance = script, [], [], 1.0

    def choices(self, moves, odds):
        scripted = len(self.made) < len(self.script)
        choice = self.script[len(self.made)] if scripted else 0
        self.others += [] if scripted else [[*self.made, other] for other in range(1, len(moves))]
        self.made.append(choice)
        self.chance *= odds[choice] / sum(odds)
        return [moves[choice]]


def replayed(words, lives, path):
    """Each word's chance to be won, from a real game for every way that the dice can fall."""
    vocabulary, player, chances = Vocabulary(words), load_tree_player(path), {}
    for word in words:
        scripts, chances[word] = [[]], 0.0
        while scripts:
            dice = Scripted(scripts.pop())
            guesser = player(vocabulary, dice)
            position = Position.start(vocabulary, shape_of(word), lives)
            while not position.is_over:
                letter = guesser.guess(position)
                position = position.after_letter(letter, places_of(letter, word))
            chances[word] += dice.chance * (len(position.misses) < lives)
            scripts += dice.others
    return chances


@pytest.fixture
def run(hangmind):
    def run(words, goal, lives, *flags):
        rows = [f"{w},{words[w]}" for w in words] if isinstance(words, dict) else sorted(words)
        header = ["word,weight"] if isinstance(words, dict) else ["word"]
        Path("words.csv").write_text("\n".join(header + rows), encoding="utf-8")
        return hangmind("analyze", "--words", "words.csv", "--goal", goal, "--lives", lives, *flags)

    return run


@pytest.fixture(params=["kernel", "plain"])
def engine(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr("hangmind.solver.loading._kernel", lambda: None)


@pytest.mark.parametrize(("words", "value"), [(NINE, Fraction(2, 3)), (CLIQUE, Fraction(2, 5))])
def test_worked_examples(words, value):
    (row,) = analyze(Vocabulary(words), Goal.HONEST, lives=2)
    assert row.proven
    assert value - 1e-6 <= row.lower <= value <= row.upper <= value + 1e-6


def test_the_value_is_that_of_the_whole_matrix_game(engine):
    for seed in range(12):
        words, lives = (
            twin.random_words(seed, 8 + seed // 2, "abcdefghi", 2 + seed % 2),
            1 + seed % 3,
        )
        (row,) = analyze(Vocabulary(words), Goal.HONEST, lives=lives)
        assert row.proven
        assert row.lower - 1e-7 <= twin.honest(words, lives) <= row.upper + 1e-7


@pytest.mark.parametrize("rounds", [0, 4, 12])
def test_both_bounds_hold_at_any_time(monkeypatch, tmp_path, rounds):
    monkeypatch.setattr("hangmind.solver.honest.game._MOVES_A_STEP", 0)  # so regrets, and not HiGHS
    improve, left = HonestGame.improve, [*range(rounds)]

    def a_few_rounds(game, budget):
        if not left:
            raise KeyboardInterrupt
        left.pop()
        improve(game, budget)

    monkeypatch.setattr(HonestGame, "improve", a_few_rounds)
    analyzer = Analyzer(Vocabulary(MIDDLING), Goal.HONEST, [3], lives=3)
    with pytest.raises(KeyboardInterrupt):
        analyzer.run(threads=1)
    (row,) = analyzer.results()
    write_json(tmp_path / "mix.json", analyzer.strategy())
    assert min(replayed(MIDDLING, 3, tmp_path / "mix.json").values()) == pytest.approx(
        row.lower, abs=1e-8
    )
    assert twin.chance(MIDDLING, row.picks, 3) <= row.upper
    assert rounds < 12 or row.upper - row.lower < 0.05


def test_the_exported_mix_wins_every_word_of_every_shape_at_the_lower_bound(run):
    words = MIDDLING | {"a-b", "a-c", "a-d", "a-e", "ab1"}
    for _ in "searched", "cached":
        (row,) = run(words, "honest", 3, "--export", "mix.json", "--json").json["results"]
        chances = replayed(words, 3, Path("mix.json"))
        assert row["proven"]
        assert row["lower"] <= min(chances.values()) <= row["upper"]
        assert min(chances[word] for word in ("a-b", "a-c", "a-d", "a-e")) == pytest.approx(3 / 4)
        picks = {pick["word"]: pick["probability"] for pick in row["picks"]}
        assert sum(picks.values()) == pytest.approx(1)
        assert twin.chance(MIDDLING, picks, 3) == pytest.approx(row["upper"])


def test_a_list_that_is_always_won(run):
    (row,) = run(NINE, "honest", 3, "--export", "mix.json", "--json").json["results"]
    assert row["lower"] == row["upper"] == min(replayed(NINE, 3, Path("mix.json")).values()) == 1
    assert row["letter"]


def test_a_longer_run_goes_on_from_the_cache(run):
    (first,) = run(MIDDLING, "honest", 3, "--time-limit", 0, "--json").json["results"]
    assert (first["lower"], first["upper"], first["proven"]) == (0, 1, False)
    assert first["letter"]
    assert run(MIDDLING, "honest", 3, "--json").json["results"][0]["proven"]
    assert run(MIDDLING, "honest", 3, "--time-limit", 0, "--json").json["results"][0]["proven"]


@pytest.mark.parametrize("goal", [Goal.CHANCE, Goal.HONEST])
def test_ctrl_c_leaves_bounds(goal):
    def interrupt():
        raise KeyboardInterrupt

    analyzer = Analyzer(Vocabulary(HARD), goal, [3], lives=12)
    analyzer.run(tick=interrupt, threads=2)
    (row,) = analyzer.results()
    assert row.letter
    assert 0 <= row.lower < row.upper <= 1


def test_the_second_version_of_a_strategy_still_plays():
    assert min(replayed(NINE, 2, SAMPLE).values()) == pytest.approx(2 / 3)


def test_the_table_for_people(run):
    lines = [line.split() for line in run(CLIQUE, "honest", 2).out.splitlines()]
    assert lines[2][:3] == ["4", "5", "40.00%"]
    assert sorted(lines[-5:]) == [[word, "20.00%"] for word in CLIQUE]
    assert run(CLIQUE, "chance", 2).out.splitlines()[2].split() == "4 5 40.00% b proven".split()


@pytest.mark.parametrize("weigh", [lambda rng: rng.randint(0, 9), Random.random])
def test_chance_adds_up_the_shapes_and_its_tree_achieves_it(run, engine, weigh):
    shapes, rng = (MIDDLING, frozenset({"a-b", "a-c", "a-d", "a-e"}), frozenset({"ab1"})), Random(1)
    weights = {word: weigh(rng) for shape in shapes for word in sorted(shape)}
    total = sum(weights.values())
    share = sum(twin.chance(shape, weights, 3) for shape in shapes) / total
    (row,) = run(weights, "chance", 3, "--export", "tree.json", "--json").json["results"]
    assert row["proven"]
    assert share - 1e-8 <= row["lower"] <= share <= row["upper"] <= share + 1e-8
    won = replayed(list(weights), 3, Path("tree.json"))
    assert sum(weights[word] * won[word] for word in won) / total == pytest.approx(share)


def test_chance_is_cached_by_the_weights_too(run):
    for weight, share in (1, 2 / 5), (6, 7 / 10):
        weights = dict.fromkeys(CLIQUE, 1) | {"pill": weight}
        assert run(weights, "chance", 2, "--json").json["results"][0]["upper"] == share


def test_bounds_are_rounded_outwards():
    for share in (Fraction(top, 70) for top in range(71)):
        assert share - 2e-9 < rounded_down(share) <= share <= rounded_up(share) < share + 2e-9
