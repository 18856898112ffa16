import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from hangmind import HangmindError, Vocabulary
from hangmind.solver.analysis import Goal, analyze
from hangmind.strategies.cunning import MIXES, CunningExecutioner, best_picks
from hangmind.web.solving import BestWordsQuery, get_best_words
from hangmind.words import bundled

CLIQUE = "bill fill hill kill mill pill sill will".split()
EASY = "area idea neat rate tear tone rose".split()


def secret(vocabulary, seed, length=None):
    executioner = CunningExecutioner(vocabulary, Random(seed))
    executioner.open(length)
    return executioner.secret


def best_chance(vocabulary, picks):
    """The most that any guesser wins against a mix."""
    weights = {vocabulary.spell(key): share for key, share in picks.words.items()}
    mix = Vocabulary(weights, vocabulary.alphabet.language.code, weights=weights)
    return analyze(mix, Goal.CHANCE, lives=picks.lives)[0].lower


def test_it_draws_by_the_mix():
    vocabulary = Vocabulary(CLIQUE + EASY)
    drawn = Counter(secret(vocabulary, seed) for seed in range(400))
    assert sum(drawn[word] for word in CLIQUE) > 300
    assert all(drawn[word] > 10 for word in CLIQUE)


def test_it_keeps_the_spelling_and_takes_any_shape():
    assert secret(Vocabulary(["Côte-d'Or"], "fr"), 0) == "Côte-d'Or"


def test_a_rough_mix_is_far_harder_than_a_fair_draw():
    vocabulary = Vocabulary(bundled.load("en-medium").listed(5))
    assert best_chance(vocabulary, best_picks(vocabulary, 5)) < 0.88


@pytest.mark.parametrize(("name", "length"), [("en-medium", 6), ("fr", 5), ("en-animals", 4)])
def test_a_bundled_mix_holds_every_guesser_to_its_upper_bound(name, length):
    picks = best_picks(bundled.load(name), length)
    assert picks.lower - 1e-8 <= best_chance(bundled.load(name), picks) <= picks.upper < 1


@pytest.mark.parametrize("path", sorted(MIXES.glob("*.json")), ids=lambda path: path.stem)
def test_every_bundled_mix_is_in_use(path):
    vocabulary = bundled.load(path.stem)
    for length, mix in json.loads(path.read_bytes()).items():
        if int(length) in vocabulary.lengths:
            drawn = map(vocabulary.spell, best_picks(vocabulary, int(length)).words)
            assert set(drawn) <= set(mix["words"])


def test_words_that_are_gone_are_never_drawn():
    vocabulary = bundled.load("en-medium")
    whole = best_picks(vocabulary, 5)
    first, *rest = whole.words
    fewer = best_picks(vocabulary.without({first}), 5)
    assert list(fewer.words) == rest
    assert fewer.upper > whole.upper
    assert secret(vocabulary.without(whole.words), 0, 5) not in whole.words


def test_a_list_that_only_has_the_name_of_a_bundled_one():
    assert best_picks(Vocabulary(["puppy", "aaaaa"], name="en-medium"), 5).upper == 1


def test_the_best_words_for_a_page():
    found = get_best_words(BestWordsQuery(5, limit=3))
    assert (found.lives, len(found.words)) == (6, 3)
    assert 0.7 < found.lower <= found.upper < 0.78
    assert found.words[0].probability >= found.words[2].probability > 1 / found.count
    with pytest.raises(HangmindError, match="length 40"):
        get_best_words(BestWordsQuery(40))


def test_the_best_words_in_a_terminal(hangmind):
    flags = "analyze", "--best-words", "--words", "en-medium", "--length", 5
    (row,) = hangmind(*flags, "--json").json["results"]
    assert row["picks"][0]["word"] == get_best_words(BestWordsQuery(5)).words[0].word
    assert row["picks"][0]["word"] in hangmind(*flags).out
    assert "--goal honest" in hangmind(*flags, "--lives", 3).err
    Path("own.txt").write_text("\n".join(CLIQUE))
    assert "rough" in hangmind("analyze", "--best-words", "--words", "own.txt").out
