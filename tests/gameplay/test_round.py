import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import TWELVE, word_lists

from hangmind import Contradiction, HangmindError, Vocabulary
from hangmind.game.patterns import places_of, shape_of
from hangmind.gameplay.board import board_of
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import CUSTOM, LEVELS, MIND
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.reveal import reveal_of
from hangmind.gameplay.saves import from_save, to_save
from hangmind.gameplay.themes import BALLOONS, GALLOWS
from hangmind.gameplay.wording import (
    describe,
    hint_text,
    question,
    secret_was,
    step_lesson,
    summary,
)
from hangmind.solver import worst_case


def played(guesses, words=TWELVE, level=CUSTOM, **rules):
    game = deal(
        GameOptions(level, **rules), words if isinstance(words, Vocabulary) else Vocabulary(words)
    )
    for guess in guesses:
        game.guess(guess)
    return game


def test_hints_come_by_steps_and_mark_the_game():
    game = played("o", Vocabulary(TWELVE, clues={"noon": "midday"}), secret="noon")
    assert not game.assisted
    steps = ["Clue: midday", "3 listed words fit.", "The best bet is N."]
    assert [hint_text(game.hint()) for _ in range(4)] == [*steps, steps[-1]]
    game.guess("h")
    board = board_of(game)
    assert (board.hints, board.assisted) == (((1, "clue", "midday"),), True)


def test_a_clue_never_says_the_answer():
    game = played("", secret="sea otter", clue="Otters hold hands at sea; an OTTER floats")
    assert hint_text(game.hint()) == "Clue: … hold hands at …; an … floats"


def test_an_executioner_with_no_word_has_a_clue_only_once_it_is_cornered():
    game = played("oh", Vocabulary(TWELVE, clues={"noon": "midday", "room": "a chamber"}))
    assert hint_text(game.hint()) == "2 listed words fit."
    game.guess("m")
    assert hint_text(game.hint()) == "Clue: midday"


def test_undo_is_for_practice():
    with pytest.raises(HangmindError, match="practice"):
        played("z").undo()
    game = played("oz", practice=True, lives=1)
    game.undo()
    position = game.position
    assert (position.pattern, position.lives, position.secret) == ("_oo_", 1, None)
    assert game.assisted


def test_a_fixed_word_shows_its_true_spelling_as_it_goes():
    game = played("ce", Vocabulary([], "fr"), secret="Crème brûlée")
    assert board_of(game).spelled == "C_è_e ____ée"


def test_a_word_kept_in_mind_is_checked_when_it_is_named():
    game = played("", level=MIND, executioner="human", player="clever", length=4, lives=1)
    game.answer(game.proposal(), (0,))
    game.undo()
    game.answer(game.proposal(), ())
    with pytest.raises(Contradiction, match="there is no 'o'"):
        game.name("solo")
    game.name("Pick")
    assert (game.position.secret, game.assisted) == ("Pick", False)


def test_a_phrase_that_the_computer_finds_is_spelled_word_by_word():
    words = Vocabulary(["buenos", "días"], "es")
    game = played("", words, MIND, executioner="human", player="likely", shape="______ ____")
    while not game.position.is_over:
        game.answer(letter := game.proposal(), places_of(letter, "buenos dias"))
    assert game.position.secret == "buenos días"


def test_a_mystery_keeps_its_reveal_until_the_verdict():
    game = played("z", level=LEVELS["mystery"], lives=1)
    with pytest.raises(HangmindError):
        reveal_of(game)
    game.give_verdict(cheated=game.cheated)
    assert describe(board_of(game), GALLOWS).closing[-1].startswith("Right")


def test_the_reveal_shows_the_families_and_the_dodges():
    first, second, *_ = reveal_of(played("ohmn"), seconds=0).steps
    kept = first.families[0]
    assert (kept.pattern, kept.kept, set(kept.samples)) == ("_oo_", True, {"noon", "room", "hoop"})
    assert sum(f.size for f in first.families) + first.other_words == 12
    assert (first.dodged, second.dodged) == (False, True)


def test_the_reveal_keeps_a_small_family_in_view_and_accuses_no_fair_word():
    steps = reveal_of(played("ohtri", secret="trio"), seconds=0).steps
    assert [family.pattern for family in steps[0].families if family.kept] == ["___o"]
    assert not any(step.dodged for step in steps)


def test_the_reveal_finds_the_guess_that_threw_away_a_forced_win():
    # With one life, only the letter that all three hold is safe, and then nothing can go wrong.
    reveal = reveal_of(played("t", ["cat", "abd", "dba"], lives=1))
    assert reveal.steps[0].keepers == ("A",)
    assert "Guess 1: T threw away a forced win. A would have kept it." in summary(reveal, GALLOWS)


def test_the_reveal_blames_no_guess_when_no_win_was_forced():
    reveal = reveal_of(played("b", ["bat", "cat", "hat"], lives=1))
    assert not reveal.steps[0].keepers
    assert "no way of guessing" in summary(reveal, GALLOWS)[-1]


def test_the_classroom_theme_never_speaks_of_hanging():
    game = played("zqy", lives=3)
    words = repr(
        [describe(board_of(game), BALLOONS).closing, summary(reveal_of(game), BALLOONS)]
    ).lower()
    assert not any(word in words for word in ("hang", "execut", "gallows", "life", "lives"))


@pytest.mark.parametrize("secret", ["noon", "pick", "jazz", "wi-fi"])
def test_a_hint_names_a_letter_of_a_word_that_is_known_to_be_kept(secret):
    game = played("", secret=secret, lives=1)
    while not game.position.is_over:
        game.guess([game.hint() for _ in range(3)][-1].value)
    assert game.position.outcome == "won"


def test_the_reveal_blames_no_hit():
    game = played("tac", ["cat", "abd", "dba"], secret="cat", lives=1)
    reveal = reveal_of(game)
    assert step_lesson(reveal.steps[0]) == "T was a gamble that paid off. A would have been safe."
    assert "threw away" not in " ".join(summary(reveal, GALLOWS))


def test_a_lost_evil_game_is_played_on_and_set_against_par():
    game = played("oh", lives=1)
    game.play_on()
    game = from_save(to_save(game))
    assert describe(board_of(game), GALLOWS).lives_left == "1 miss"
    for letter in "zqmn":
        game.guess(letter)
    game.find_par()
    board = board_of(from_save(to_save(game)))
    text = describe(board, GALLOWS)
    assert (board.outcome, board.lives, board.pattern) == ("lost", 0, "noon")
    assert text.closing[0] == "Cornered at last, after 4 misses."
    assert text.closing[-1].endswith("You are 2 over par.")
    assert text.share == "Hangmind Custom: solved with 4 misses, par 2, played on\n✅❌❌❌❌✅"
    reveal = reveal_of(game, seconds=0)
    assert (reveal.spellings, reveal.won) == (("noon",), False)
    assert [step.lives for step in reveal.steps] == [1, 0, 0, 0, 0, 0]
    assert summary(reveal, GALLOWS)[0].endswith("lost at guess 2, and then played on.")


def test_the_word_is_kept_back_until_playing_on_is_turned_down():
    game = played("oh", Vocabulary(TWELVE, clues=dict.fromkeys(TWELVE, "A clue")), lives=1)
    text = describe(board_of(game), GALLOWS)
    assert text.closing[1:] == ("It still had 2 words to choose from at the end.",)
    assert text.definition is None
    game.give_up()
    game = from_save(to_save(game))
    assert describe(board_of(game), GALLOWS).closing[1:] == ("The word was “room”.",)
    with pytest.raises(HangmindError, match="played on"):
        game.play_on()


def test_a_hint_while_playing_on_is_marked_and_the_reveal_says_what_it_shows():
    game = played("oh", lives=1)
    game.play_on()
    game.hint()
    assert summary(reveal_of(game, 0), GALLOWS)[0].endswith("lost here, and is being played on.")
    for letter in "mn":
        game.guess(letter)
    assert "played on, assisted" in describe(board_of(game), GALLOWS).share


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["cocking", "mocking"], "mocking"),
        (["fulling", "culling"], "culling"),
        (["killing", "milling"], "milling"),  # the commoner word is a grim one
        (Vocabulary(["aab", "bba"], weights={"aab": 1, "bba": 2}), "bba"),
    ],
)
def test_a_cheat_names_a_common_and_harmless_word(words, named):
    games = [played("z", words, lives=1, seed=str(n)) for n in range(8)]
    assert {game.position.secret for game in games} == {named}


def test_a_cheat_keeps_the_accents_of_a_right_guess():
    words = Vocabulary(["élevé", "élève"], "fr", weights={"élevé": 9})
    assert played(["élève"], words).position.secret == "élève"


def test_a_cheat_that_never_dodged_is_not_said_to_have_cheated():
    game = played("z", level=LEVELS["mystery"], executioner="subtle", lives=1)
    game.give_verdict(cheated=False)
    board = board_of(game)
    assert board.cheated is False
    assert describe(board, GALLOWS).closing[-1] == "Right: it had no word, but it never dodged."


@pytest.mark.parametrize(
    ("keys", "secret", "sentence", "definition"),
    [
        ("eleve", "eleve", "It was “élevé” or “élève”.", None),
        ("ecole", "école", "The word was “école”.", "A school"),
        ("ecole eleve", "école eleve", "The phrase was “école élevé/élève”.", None),
    ],
)
def test_a_word_kept_in_mind_ends_with_every_spelling(keys, secret, sentence, definition):
    clues = {"élevé": "High", "élève": "A pupil", "école": "A school"}
    words = Vocabulary(clues, "fr", weights={"élevé": 9}, clues=clues)
    game = deal(GameOptions(shape=shape_of(keys)).at(MIND), words)
    for letter in dict.fromkeys(keys.replace(" ", "")):
        game.answer(letter, places_of(letter, keys))
    text = describe(board_of(game), GALLOWS)
    assert game.position.secret == secret
    assert (text.closing[1], text.definition) == (sentence, definition)
    assert secret_was(*reveal_of(game, 0).spellings) == sentence


@pytest.mark.parametrize(("secret", "clue"), [("élève", "A pupil"), ("pêche", None)])
def test_a_secret_gets_no_clue_of_a_word_with_other_accents(secret, clue):
    clues = {"élevé": "High", "élève": "A pupil", "péché": "A sin"}
    words = Vocabulary(clues, "fr", weights={"élevé": 9}, clues=clues)
    assert played("", words, secret=secret).setup.clue == clue


@pytest.mark.parametrize(
    ("clue", "spoken"),
    [
        ("Ladra 🐕", "Clue: Ladra"),
        ("🐕‍🦺 ayuda a 100°C ☀️", "Clue: ayuda a 100°C"),
        ("The sign ♯ in music", "Clue: The sign … in music"),
        ("🐕", "The clue is a picture."),
        ("🇪🇸 1️⃣ 👍🏽", "The clue is a picture."),
    ],
)
def test_a_screen_reader_is_not_given_a_pictures_name(clue, spoken):
    game = played("", secret="perro", clue=clue)
    game.hint()
    text = describe(board_of(game), GALLOWS)
    assert (text.hints, text.spoken_hints) == ((f"Clue: {clue}",), (spoken,))


@pytest.mark.parametrize("typed", ["", "  ", "\N{SOFT HYPHEN}"])
def test_an_empty_guess_is_refused_in_a_sentence(typed):
    with pytest.raises(HangmindError, match="Type a letter, or the whole word"):
        played([typed])


@pytest.mark.parametrize("rules", [{"secret": "noon"}, {"level": LEVELS["mystery"]}])
def test_only_an_open_cheat_is_played_on(rules):
    game = played("z", lives=1, **rules)
    for move in game.play_on, game.find_par:
        with pytest.raises(HangmindError, match="cheat"):
            move()


@given(word_lists("abcd", length=3, most=12), st.permutations("abcd"), st.integers(0, 99))
def test_a_mysterys_cheat_dodges_whenever_the_board_lets_it(words, letters, seed):
    game = played("", words, executioner="subtle", seed=str(seed))
    must = worst_case(game.position.candidates).upper > 0
    while not game.position.is_over:
        game.guess(letters[len(game.position.turns)])
    assert not must or any(step.dodged for step in reveal_of(game, seconds=0).steps)


def test_the_computer_says_which_accents_count():
    french = Vocabulary([], "fr").alphabet
    assert question("e", french) == "Is there any E? É, È, Ê and Ë count as E."
    assert question("t", french) == "Is there any T?"
