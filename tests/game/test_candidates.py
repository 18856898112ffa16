"""The bitsets against their twin: plain strings."""

from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st
from samples import word_lists

from hangmind.game.candidates import Candidates
from hangmind.game.patterns import places_of

letters = st.sampled_from("abcdez")


def plain_split(words, letter):
    families = defaultdict(list)
    for word in sorted(words):
        families[places_of(letter, word)].append(word)
    return families


@given(word_lists(), st.lists(letters, min_size=1, max_size=4), st.randoms(use_true_random=False))
def test_splitting_again_and_again_agrees_with_strings(words, guesses, rng):
    candidates = Candidates.of("____", words)
    for letter in guesses:
        families = candidates.split(letter)
        assert {places: list(f) for places, f in families.items()} == plain_split(words, letter)
        places = rng.choice(sorted(families))
        assert candidates.family(letter, places) == families[places]
        candidates, words = families[places], list(families[places])
        assert len(candidates) == len(words)


@given(word_lists(), letters, st.sets(st.integers(0, 3)))
def test_a_family_may_be_empty(words, letter, places):
    places = tuple(sorted(places))
    family = Candidates.of("____", words).family(letter, places)
    assert list(family) == plain_split(words, letter)[places]


@given(word_lists("ab", most=16) | word_lists(), letters)
def test_the_largest_families_are_found_without_making_them_all(words, letter):
    sizes = {places: len(family) for places, family in plain_split(words, letter).items()}
    largest = {places for places in sizes if sizes[places] == max(sizes.values())}
    assert set(Candidates.of("____", words).largest_families(letter)) == largest


@given(word_lists("añßж"))
def test_coverage_counts_words_and_not_copies(words):
    counts = {letter: sum(letter in word for word in words) for letter in "añßжz"}
    coverage = Candidates.of("____", words).coverage("añßжz")
    assert coverage == {letter: count for letter, count in counts.items() if count}


@given(word_lists(), st.text("abcde", min_size=4, max_size=4))
def test_single_words(words, word):
    candidates = Candidates.of("____", words)
    assert (word in candidates) == (word in words)
    assert set(candidates.without(word)) == set(words) - {word}
    assert set(candidates.only(word)) == set(words) & {word}


def test_no_words_make_no_families():
    nothing = Candidates.of("___", [])
    assert (list(nothing), nothing.split("a"), nothing.coverage("abc")) == ([], {}, {})
