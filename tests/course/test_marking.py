"""Schemes, feedback, and the files that marks are written to."""

import csv
import io
import json
from pathlib import Path

import pytest
from classwork import edited, hand_in
from gradebooks import CANVAS, rows_of, student

from hangmind.course.check.results import (
    CheckResult,
    FileResult,
    Finding,
    Identity,
    Status,
    StudentResult,
)
from hangmind.course.check.subjects import SUBJECTS
from hangmind.course.marks.reports import file_names, to_gradescope, to_text
from hangmind.course.marks.scheme import Scheme, Show, load_scheme
from hangmind.game.errors import HangmindError
from hangmind.game.ties import TieRule

SAMPLE = Path(__file__).parents[1] / "formats" / "scheme-1.toml"
LOST = SUBJECTS["Hangman"].ids[2]


@pytest.fixture
def canvas(tmp_path):
    folder = tmp_path / "class"
    hand_in(folder, "Hangman").rename(folder / "lovelaceada_7_1_Hangman.py")
    wrong = hand_in(folder, "Hangman", edited("Hangman", "== 0", "< 0"))
    wrong.rename(folder / "peepbo_9_2_Hangman.py")
    (tmp_path / "grades.csv").write_text(CANVAS)
    return folder


def test_a_class_is_marked_by_a_scheme_into_every_output(hangmind, canvas, tmp_path):
    Path("s.toml").write_text(f"\ufeff[weights]\n'{LOST}' = 0.5\nHangman = 6\n", encoding="utf-8")
    flags = "--scheme s.toml --csv m.csv --feedback fb --gradebook grades.csv --json".split()
    result = hangmind("check", canvas, *flags, "--require", "Hangman")
    bo = result.json["students"][1]
    assert (bo["id"], bo["score"], bo["out_of"], bo["percentage"]) == ("9", 4, 4.5, 88.89)
    assert bo["files"][0]["path"] == str(canvas / "peepbo_9_2_Hangman.py")
    _, row = csv.DictReader(io.StringIO(Path("m.csv").read_text(encoding="utf-8-sig")))
    assert (row["student"], row["id"], row["email"], row["percentage"]) == (
        "peepbo",
        "9",
        "",
        "88.89",
    )
    assert "Score: 4 of 4.5 (88.89%)" in Path("fb/peepbo.txt").read_text()
    merged = rows_of(Path("grades-marked.csv").read_text())
    assert [row[6] for row in merged[3:]] == ["20", "3.00", "17.78"]
    assert "2 marks out of 20 under 'Evil Hangman (12)'" in result.err
    assert Path("grades.csv").read_text() == CANVAS


def test_with_hints_a_crash_is_shown_without_its_game():
    crash = Finding("line 3: IndexError", words=("noon",), calls=("f('noon')",))
    file = FileResult("Hangman", "Hangman.py", (CheckResult("sum", Status.FAILED, crash),))
    text = to_text(StudentResult("Ada", (file,)), Show.HINTS)
    assert ("line 3: IndexError" in text, "noon" in text) == (True, False)


def test_a_missing_file_is_named_in_each_language(hangmind):
    result = hangmind("check", ".", "--one-student", "--require", "EvilHangman")
    assert "EvilHangman.py or EvilHangman.java was not handed in" in result.out


def test_the_feedback_folder_is_no_student(hangmind, tmp_path):
    hand_in(tmp_path / "ada", "Hangman")
    (tmp_path / "fb").mkdir()
    assert hangmind("check", ".", "--feedback", "fb").code == 0


@pytest.mark.parametrize("lock", [".~lock.m.csv#", "~$m.csv", None])
def test_a_locked_output_is_noticed_before_the_run(hangmind, canvas, lock):
    Path("m.csv").write_text("old")
    Path(lock).touch() if lock else Path("m.csv").chmod(0o444)
    result = hangmind("check", canvas, "--csv", "m.csv")
    assert (result.code, result.out, Path("m.csv").read_text()) == (2, "", "old")
    assert "Cannot write m.csv" in result.err


@pytest.mark.parametrize(
    ("show", "seen"),
    [("everything", 4), ("hints", 3), ("checks", 2), ("score", 1)],
)
def test_students_see_what_the_scheme_allows(show, seen):
    graded = json.dumps(to_gradescope(student(), Scheme(show=Show(show))))
    for text in to_text(student(), Show(show)), graded:
        found = [part in text for part in ("3 of 4", "sum", "off by one", "noon")]
        assert found == [True] * seen + [False] * (4 - seen)


def test_every_student_gets_a_file_name_of_their_own():
    names = ["../up", "con", "Bo", "bo", "A/B", "A?B"]
    students = [(name, Identity(id="7" * (name == "Bo"))) for name in names]
    assert file_names(students) == ["_._up", "_con", "Bo (7)", "bo", "A_B (5)", "A_B (6)"]


def test_the_released_scheme_opens_and_flags_overrule_it():
    scheme = load_scheme(SAMPLE, None, ())
    weights = scheme.weights_of(scheme.required)
    assert (weights[LOST], weights["CleverPlayer.ties"], sum(weights.values())) == (4, 2, 20)
    assert (scheme.settings.ties, scheme.show) == ("fewest", "hints")
    assert "apple" in scheme.settings.words
    assert load_scheme(SAMPLE, None, ["simple_player"]).required == ("SimplePlayer",)


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        *((rule.value, rule) for rule in TieRule),
        ("first", TieRule.ALPHABETICAL),
        ("fewest-rightmost", TieRule.RIGHTMOST),
    ],
)
def test_a_scheme_takes_the_tie_rules_of_play_and_those_that_were_stored(tmp_path, written, rule):
    (tmp_path / "scheme.toml").write_text(f"version = 1\nties = {written!r}")
    assert load_scheme(tmp_path / "scheme.toml", None, ()).settings.ties is rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "version 1"),
        ("tie = 'any'", "Did you mean 'ties'"),
        ("ties = 'least'", "fewest"),
        ("total = '20'", "a number"),
        ("total = nan", "a number"),
        ("words = 'absent.txt'", "absent.txt"),
        ("course = 'class'\nrequire = ['Hangman']", "no part of"),
        ("[weights]\nHangman = -1", "from 0"),
        ("[weights]\nHangman.x = 1", LOST),
        ("[weights]\nHangman = 3\nHangman.won = 1", "in quotes"),
        ("[weights]\nshow = 'score'", "before"),
        ("python = 3.14", "in quotes"),
        ("python = '3.9'", "3.11"),
        ("python = '3.14; ls'", "3.11"),
        ("java = 8", "11 or later"),
        ("course = 'byu'\nyear = 'late-2018'", "older"),
        ("show =", "line 1|end of document"),
    ],
)
def test_a_bad_scheme_names_its_fault(tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(HangmindError, match=cause):
        load_scheme(tmp_path / "s.toml", None, ())


def test_the_clever_check_carries_half_of_its_file_and_the_totals_stay():
    for name, subject in SUBJECTS.items():
        weights = Scheme().weights_of([name])
        heaviest = max(weights, key=weights.get)
        assert sum(weights.values()) == pytest.approx(len(subject.checks))
        if name.startswith(("Simple", "Hangman")):
            assert set(weights.values()) == {1}
        else:
            assert heaviest in (f"{name}.largest", "CleverPlayer.narrows")
            assert weights[heaviest] == len(subject.checks) / 2


def test_a_schemes_weights_mean_what_they_did(tmp_path):
    (tmp_path / "s.toml").write_text("[weights]\nCleverExecutioner = 10\n'CleverPlayer.ties' = 0.5")
    scheme = load_scheme(tmp_path / "s.toml", None, ())
    weights = scheme.weights_of(["CleverExecutioner", "CleverPlayer"])
    assert list(weights.values()) == [2, 2, 2, 2, 2, 1, 1, 0.5, 1]


def test_feedback_names_a_missing_file_even_if_it_shows_only_the_score():
    missing = FileResult("CleverPlayer", None, (), "CleverPlayer.py")
    text = to_text(StudentResult("Ada", (*student().files, missing)), Show.SCORE)
    assert text.endswith("Not handed in: CleverPlayer.py\n")


def test_a_second_run_keeps_what_a_person_edited(hangmind, canvas):
    def check():
        flags = "--csv m.csv --feedback fb --gradebook grades.csv --require Hangman"
        return hangmind("check", canvas, *flags.split()).err

    check()
    edits = {}
    for path in map(Path, ("m.csv", "fb/peepbo.txt", "grades-marked.csv")):
        edits[path] = path.read_bytes() + b"Good effort!"
        path.write_bytes(edits[path])
    assert check().count("is left as it is. There is nothing new") == 3
    assert not list(Path().rglob("*.new.*"))

    right, wrong = sorted(canvas.iterdir())
    swapped = right.read_bytes(), wrong.read_bytes()
    wrong.write_bytes(swapped[0])
    right.write_bytes(swapped[1])
    assert "The new one is grades-marked.new.csv" in check()
    assert {path: path.read_bytes() for path in edits} == edits
    assert "Score: 3 of 3" in Path("fb/peepbo.new.txt").read_text()
    assert "Score: 2 of 3" in Path("fb/lovelaceada.txt").read_text()
    assert {path.name for path in Path().rglob("*.new.*")} == {
        *("m.new.csv", "peepbo.new.txt", "grades-marked.new.csv")
    }


def test_work_that_was_not_read_is_held_and_a_late_student_is_shown(hangmind, canvas):
    (canvas / "peepbo_LATE_8_3_work.rar").touch()
    flags = "--csv m.csv --gradebook grades.csv --require Hangman --json".split()
    result = hangmind("check", canvas, *flags)
    (bo,) = (each for each in result.json["students"] if each["id"] == "8")
    assert (bo["held"], bo["late"]) == ("some of the work could not be read", True)
    assert rows_of(Path("grades-marked.csv").read_text())[4][6] == "3.00"
    assert "unchanged: peepbo (8) (some of the work could not be read)" in result.err
    assert "late, and nothing is taken off: peepbo (8)" in result.err
    rows = csv.DictReader(io.StringIO(Path("m.csv").read_text(encoding="utf-8-sig")))
    assert [(row["score"], row["late"]) for row in rows if row["id"] == "8"] == [("", "yes")]


def test_unread_work_holds_only_a_score_that_it_could_raise(hangmind, canvas):
    for name in "lovelaceada_7_3_finished.rar", "peepbo_9_4_finished.rar":
        (canvas / name).touch()
    students = hangmind("check", canvas, "--json").json["students"]
    assert [bool(each["held"]) for each in students] == [False, True]


@pytest.mark.parametrize(("slip", "is_held"), [("== 0", False), ("< 0", True)])
def test_a_guess_between_copies_is_held_only_if_it_costs_points(hangmind, tmp_path, slip, is_held):
    for part in "src", "code":
        hand_in(tmp_path / part, "Hangman", edited("Hangman", "== 0", slip, "", f"# {part}"))
    (student,) = hangmind("check", ".", "--json").json["students"]
    assert bool(student["held"]) == is_held


def test_a_scheme_says_what_was_chosen_in_reading_its_words(tmp_path):
    (tmp_path / "words.csv").write_text("cat,gato\ndog,perro")
    (tmp_path / "s.toml").write_text("words = 'words.csv'")
    said = []
    assert load_scheme(tmp_path / "s.toml", None, (), said.append).settings.words == ("cat", "dog")
    assert "column 1 is the word" in said[0]
