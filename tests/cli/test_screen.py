"""Whole games on the full screen, through Textual's pilot."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from functools import wraps
from threading import Event

import pytest
from samples import TWELVE
from textual.widgets import Input, Select

from hangmind import Vocabulary
from hangmind.cli.drawings import drawing
from hangmind.cli.screen.app import HangmindApp
from hangmind.cli.screen.widgets import KeyCap, Word
from hangmind.gameplay.history import History
from hangmind.gameplay.levels import CUSTOM, LEVELS, MIND
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.session import Session
from hangmind.gameplay.themes import GALLOWS, STAGES, THEMES
from hangmind.solver import warm_up, worst_case

WORDS = Vocabulary(TWELVE)


def in_event_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, text):
        for _ in range(3000):
            await self.pilot.pause()
            if text in self.screen():
                return
            await asyncio.sleep(0.01)
        pytest.fail(f"{text!r} never showed on:\n{self.screen()}")

    async def presses(self, *keys, then):
        await self.pilot.press(*keys)
        await self.sees(then)


@asynccontextmanager
async def opened(options=None, words=WORDS, notices=()):
    app = HangmindApp(Session(History()), GALLOWS, options and (options, words), None, notices)
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        person = Person(pilot)
        if options is None or not options.lacks_shape:
            await person.sees("lives left" if options else "Daily puzzle")
        yield person
    assert app.return_value is None


@in_event_loop
async def test_a_game_is_one_key_away_and_can_be_resumed():
    async with opened() as person:
        await person.presses("enter", then="Type a letter")
        await person.presses("q", then="✗Q")
    async with opened() as person:
        await person.sees("Your unfinished game: Evil")
        await person.presses("enter", then="Missed  Q")


@in_event_loop
async def test_what_was_chosen_in_reading_a_list_is_not_hidden_by_the_screen():
    async with opened(GameOptions(CUSTOM), notices=["a.csv: [b]column 2"]) as person:
        await person.sees("a.csv: [b]column 2")


@in_event_loop
async def test_a_whole_game_its_reveal_and_the_next():
    async with opened(GameOptions(CUSTOM)) as person:
        await person.presses("o", "o", then="tried already")
        await person.presses("question_mark", then="3 listed words fit.")
        await person.presses(*"hmn", then="You won with 4 lives to spare. (Assisted.)")
        await person.presses("tab", then="DODGED")
        assert "hoop, noon, room" in person.screen()
        await person.presses("escape", "enter", then="6 lives left")
    assert [result.won for result in History().results()] == [True]


@in_event_loop
async def test_the_mouse_a_whole_word_and_undo():
    async with opened(
        GameOptions(CUSTOM, secret="señor", practice=True), Vocabulary([], "es")
    ) as person:
        [key] = (cap for cap in person.app.screen.query(KeyCap) if cap.letter == "ñ")
        await person.pilot.click(key)
        await person.sees("✓Ñ")
        await person.presses("backspace", then="The word has 5 letters.")
        await person.presses("space", *"cat", "enter", then="cannot be the word")
        await person.presses("space", *"señorx", "backspace", "enter", then="You won")


@in_event_loop
async def test_a_mystery_ends_with_a_verdict():
    async with opened(GameOptions(LEVELS["mystery"], lives=2)) as person:
        await person.presses(*"zqyn", "tab", then="Your verdict")
        truth = "1" if person.app.screen.game.cheated else "2"
        await person.presses(truth, then="Right: it")


@in_event_loop
async def test_the_computer_guesses_and_a_slip_is_undone():
    async with opened(GameOptions(MIND, executioner="human", player="clever")) as person:
        await person.sees("How many letters")
        await person.presses("4", "enter", then="Is there any O?")
        await person.presses("enter", then="5 lives left")
        await person.presses("backspace", then="Is there any O?")
        await person.presses("2", "right", "space", "enter", then="Is there any H?")
        await person.presses("enter", "enter", then="Is there any N?")
        word = person.app.screen.query_one(Word)
        for tile in 0, 3:
            await person.pilot.click(word, offset=(word.size.width // 2 - 8 + 5 * tile, 1))
        await person.presses("enter", then="The computer won")


@in_event_loop
async def test_the_menu_takes_a_theme_and_a_list_of_one_s_own(tmp_path):
    (tmp_path / "[b]pets.csv").write_text("word,clue\nyak,[red]hairy\n")
    async with opened() as person:
        menu = person.app.screen
        menu.query_one("#look", Select).value = "balloons"
        menu.query_one("#own", Input).value = str(tmp_path / "missing.txt")
        await person.presses("1", then="Cannot")
        menu.query_one("#own", Input).value = str(tmp_path / "[b]pets.csv")
        await person.presses("1", then="9 balloons left")
        await person.presses("question_mark", then="Clue: [red]hairy")
        assert "[b]pets.csv" in person.screen()
    assert Session(History()).preference("theme") == "balloons"


@in_event_loop
async def test_a_long_phrase_survives_resizing():
    phrase = "съешь же ещё этих мягких французских булок да выпей чаю"
    async with opened(GameOptions(CUSTOM, secret=phrase), Vocabulary([], "ru")) as person:
        for size in (40, 30), (8, 4), (200, 50), (80, 24):
            await person.pilot.resize_terminal(*size)
            await person.pilot.pause()
            await person.pilot.pause()
            assert size == (8, 4) or person.screen().count("_") == len(phrase.replace(" ", ""))
        await person.presses("ю", then="✓Ю")
        assert "━━┷" in person.screen()
        await person.pilot.resize_terminal(70, 19)
        await person.presses("я", then="✓Я")
        assert "━━┷" not in person.screen()


@in_event_loop
async def test_the_screen_answers_while_the_executioner_thinks():
    async with opened(GameOptions(CUSTOM)) as person:
        executioner, done_thinking = person.app.screen.game.executioner, Event()
        answer = executioner.answer
        executioner.answer = lambda *move: done_thinking.wait(30) and answer(*move)
        await person.presses("o", "h", then="Thinking…")
        await person.presses("space", then="The whole word:")
        done_thinking.set()
        await person.presses("escape", then="There is no H.")


@in_event_loop
async def test_leaving_the_board_stops_its_search():
    async with opened(GameOptions(CUSTOM)) as person:
        stopped = Event()

        def search(*move):
            try:
                while not stopped.wait(0.01):
                    worst_case(WORDS.candidates("____"))
            finally:
                stopped.set()

        person.app.screen.game.executioner.answer = search
        await person.presses("o", then="Thinking…")
        await person.presses("escape", then="Daily puzzle")
        assert await asyncio.to_thread(stopped.wait, 120)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_stage_has_a_picture_of_its_own(theme):
    pictures = {tuple(drawing(theme, stage)) for stage in range(STAGES + 1)}
    assert len(pictures) == STAGES + 1
    assert len({len(line) for picture in pictures for line in picture}) == 1


@in_event_loop
async def test_a_lost_game_is_played_on_to_its_par():
    warm_up()
    async with opened(GameOptions(CUSTOM, lives=2)) as person:
        await person.presses("z", "q", then="Play on (1)")
        await person.presses("1", then="2 misses")
        await person.presses(*"ohmn", then="Par is 2 misses")
        await person.presses("tab", then="never chose a word")


@in_event_loop
async def test_the_menu_changes_the_language_of_the_screens_and_remembers_it():
    async with opened() as person:
        person.app.screen.query_one("#screens", Select).value = "de"
        await person.sees("Wort des Tages")
        await person.presses("1", then="Noch 9 Leben")
        assert "Deutsch" in person.screen()
        assert "Wort raten" in person.screen()
    assert Session(History()).preference("screen language") == "de"


@in_event_loop
async def test_27_letters_make_three_even_rows():
    async with opened(GameOptions(CUSTOM), Vocabulary(TWELVE, "es")) as person:
        await person.presses("q", then="✗Q")
        rows = Counter(cap.region.y for cap in person.app.screen.query(KeyCap))
        assert [*rows.values()] == [9, 9, 9]


@in_event_loop
async def test_a_lost_game_shows_its_word_only_once_playing_on_is_turned_down():
    async with opened(GameOptions(CUSTOM, lives=2)) as person:
        await person.presses(*"ohz", then="Show the word (2)")
        assert "│ R │" not in person.screen()
        await person.presses("2", then="The word was “room”")
        assert "│ R │" in person.screen()
