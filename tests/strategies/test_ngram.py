import gc
import weakref
from itertools import product
from math import prod
from random import Random
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import TWELVE, word_lists

from hangmind.game.patterns import filled, places_of, shape_of
from hangmind.game.position import Outcome, Position
from hangmind.game.vocabulary import Vocabulary
from hangmind.strategies import ngram
from hangmind.strategies.clever import CleverPlayer
from hangmind.strategies.match import Match
from hangmind.strategies.ngram import NgramPlayer, letter_chances
from hangmind.strategies.simple import SimpleExecutioner
from hangmind.words.load import read_list


def board(vocabulary, secret, letters):
    position = Position.start(vocabulary, shape_of(secret), 99)
    for letter in letters:
        position = position.after_letter(letter, places_of(letter, secret))
    return position


def play(vocabulary, secret, lives, player=NgramPlayer):
    executioner = SimpleExecutioner(vocabulary, Random(0), secret)
    match = Match(executioner, Position.start(vocabulary, executioner.open(None), lives))
    return match.play_out(match.new_player(player))


def test_it_completes_a_word_from_the_parts_of_others():
    vocabulary = Vocabulary("walking talking singing jumped jumps jumper".split())
    assert NgramPlayer(vocabulary, Random()).guess(board(vocabulary, "jumping", "jumpin")) == "g"


def test_it_wins_most_games_on_words_that_it_never_saw():
    words = read_list("en").vocabulary.words
    vocabulary = Vocabulary(word for word in words if crc32(word.encode()) % 10)
    unseen = Random(1).sample([word for word in words if not crc32(word.encode()) % 10], 45)
    assert sum(play(vocabulary, word, 6).outcome is Outcome.WON for word in unseen) > 30


@given(word_lists(), st.text("abcde", min_size=4, max_size=4))
def test_the_chances_are_those_of_summing_over_every_spelling(words, secret):
    vocabulary = Vocabulary(words)
    others = [letter for letter in vocabulary.alphabet.letters if letter not in "abcde"]
    position = board(vocabulary, secret, [*others, "a"] if secret != "aaaa" else others)
    model = ngram._model(vocabulary, ngram._THOROUGH)

    def chance(word):
        state, steps = model._next[0, 0], []
        for symbol in [*map(model._symbol, word), 0]:
            steps.append(float(model._chance[state, symbol]))
            state = model._next[state, symbol]
        return prod(steps)

    known = [letter for letter in position.untried if letter in "".join(words)]
    spellings = {}
    blanks = places_of("_", position.pattern)
    # One stand-in serves for all the letters that the list lacks, as they share a symbol.
    for letters in product(
        [*known, *"?"[: len(position.untried) - len(known)]], repeat=len(blanks)
    ):
        word = position.pattern
        for letter, place in zip(letters, blanks, strict=True):
            word = filled(word, letter, [place])
        spellings[word] = chance(word)
    chances = letter_chances(position)
    for letter in known:
        holding = sum(weight for word, weight in spellings.items() if letter in word)
        assert chances[letter] == pytest.approx(holding / sum(spellings.values()), abs=0.02)


@pytest.mark.parametrize(
    ("words", "secret"),
    [
        ([], "zebra"),
        (["a"], "queue"),
        (["123"], "it"),
        (TWELVE, "rock 'n' roll 4-ever"),
        (["ice cream", "wi-fi"], "cream-ice"),
        (["кошка", "собака", "корова"], "ворона"),
        (["γάτα", "σκύλος"], "λύκος"),
        ([chr(0x4E00 + n) + chr(0x4E01 + n) for n in range(300)], "丁" + chr(0x4E00 + 250)),
    ],
)
def test_any_list_and_any_secret_can_be_played_out(words, secret):
    vocabulary = Vocabulary(words)
    end = play(vocabulary, secret, 999)
    assert end.outcome is Outcome.WON
    for turns in (0, len(end.turns) - 1):
        position = end.rewound(turns)
        chances = letter_chances(position)
        assert list(chances) == list(position.untried)
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert sum(chances.values()) > 0.99


def test_the_chances_of_the_longest_secret_do_not_underflow():
    for letters in "", "z":
        chances = letter_chances(board(Vocabulary(TWELVE), "z" * 99 + "q" + "z" * 100, letters))
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert sum(chances.values()) > 0.99


def test_a_list_player_falls_back_to_it():
    vocabulary = Vocabulary(TWELVE)
    games = [play(vocabulary, "hootenanny", 26, player) for player in (CleverPlayer, NgramPlayer)]
    assert games[0].turns == games[1].turns


def test_the_model_is_learned_once_and_goes_with_its_vocabulary():
    vocabulary = Vocabulary(TWELVE)
    model = weakref.ref(ngram._model(vocabulary, ngram._THOROUGH))
    play(vocabulary, "moon", 6)
    assert ngram._model(vocabulary, ngram._THOROUGH) is model()
    del vocabulary
    # A whole collection takes seconds late in a long run of tests.
    if model():
        gc.collect()
    assert model() is None


def test_a_huge_list_is_sampled_and_the_tables_stay_within_their_limit(monkeypatch):
    monkeypatch.setattr(ngram, "_THOROUGH", ngram._THOROUGH._replace(most_characters=20_000))
    monkeypatch.setattr(ngram, "_MOST_CELLS", 30_000)
    vocabulary = Vocabulary(read_list("en").vocabulary.words)
    lesson = ngram._words_to_learn(vocabulary, ngram._THOROUGH.most_characters)
    assert 10_000 < sum(map(len, lesson)) < 21_000
    assert {"a", "m", "w"} <= {word[0] for word in lesson}
    assert ngram._model(vocabulary, ngram._THOROUGH)._chance.size <= 30_000
