"""Schemes, feedback, gradebooks and the Gradescope autograder."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classwork import edited, hand_in

from hangmind.course.check.results import (
    CheckResult,
    FileResult,
    Finding,
    Identity,
    Status,
    StudentResult,
)
from hangmind.course.check.subjects import SUBJECTS
from hangmind.course.marks.autograder import autograder_zip
from hangmind.course.marks.gradebook import Gradebook
from hangmind.course.marks.reports import file_names, to_gradescope, to_text
from hangmind.course.marks.scheme import Scheme, Show, load_scheme
from hangmind.game.errors import HangmindError
from hangmind.game.ties import TieRule

SAMPLE = Path(__file__).parents[1] / "formats" / "scheme-1.toml"
LOST = SUBJECTS["Hangman"].ids[2]
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Evil Hangman (12),Hangman Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lovelace, Ada",7,0071,ada@example.edu,A,4.00,,80
"Peep, Bo",8,7,bo,A,EX,3.00,
"Peep, Bo",9,0073,bo2,B,,,
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed"
"Participant 7","Ada Lovelace",ada@example.edu,Submitted,,40.00,Yes
"Participant 8","Bo Peep",bo@example.edu,"No submission",,40.00,Yes
"""
GERMAN_WORKSHEET = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung
Teilnehmer/in7;Ada Lovelace;Abgegeben;;10,00
Teilnehmer/in8;Bo Peep;Abgegeben;;10,00
"""
GRADES = """\
"First name","Last name","ID number","Email address","Assignment: Hangman (Real)",\
"Assignment: Hangman (Percentage)","Course total (Real)"
Ada,Lovelace,0071,ada@example.edu,-,-,-
Bo,Peep,7,bo@example.edu,-,-,-
"""


def student(name="Ada", **who):
    """One who passes three checks of four."""
    failure = Finding("wrong", "2", "3", "off by one", calls=("f('noon')",))
    checks = *[CheckResult("fine", Status.PASSED)] * 3, CheckResult("sum", Status.FAILED, failure)
    return StudentResult(name, (FileResult("Hangman", "Hangman.py", checks),), Identity(**who))


def rows_of(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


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
    result = hangmind("check", canvas, *flags)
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


def test_a_gradebook_needs_marks_that_compare(hangmind, canvas):
    (canvas / "peepbo_9_3_SimplePlayer.py").touch()
    result = hangmind("check", canvas, "--gradebook", "grades.csv")
    assert (result.code, "--require Hangman,SimplePlayer" in result.err) == (2, True)


def test_a_total_needs_marks_that_compare(hangmind, canvas):
    (canvas / "peepbo_9_3_SimplePlayer.py").touch()
    Path("s.toml").write_text("total = 20")
    result = hangmind("check", canvas, "--scheme", "s.toml")
    assert (result.code, "--require Hangman,SimplePlayer" in result.err) == (2, True)


def test_feedback_names_a_file_that_only_others_handed_in():
    text = to_text(student(), Show.SCORE, ["Hangman", "CleverPlayer", "uw"])
    assert text.endswith("Not handed in, and left out of that score: CleverPlayer.py\n")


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
    ("export", "column", "who", "place", "mark"),
    [
        (CANVAS, None, student("x", id="7", platform="canvas"), (3, 6), "15"),
        (CANVAS, None, student("x", id="7", platform="gradescope"), (4, 6), "15"),
        (CANVAS, None, student("x", email="ADA@example.edu"), (3, 6), "15"),
        (CANVAS.replace(",7,0", ",7.0,0"), None, student(id="7", platform="canvas"), (3, 6), "15"),
        (
            "Hangman,Section,A,Student,ID\n8,,,Points Possible,\n,,,Ada,7\n",
            None,
            student(),
            (2, 0),
            "6",
        ),
        (CANVAS, "quiz", student("Adá Lovelace"), (3, 5), "3.75"),
        (CANVAS, None, student("bo2"), (5, 6), "15"),
        (CANVAS, None, student("Bo Peep"), None, None),
        (CANVAS, None, student("lovelaceada", id="70", platform="canvas"), None, None),
        (WORKSHEET, None, student("x", id="8", platform="moodle"), (2, 4), "30"),
        (GERMAN_WORKSHEET, "Bewertung", student("x", id="7", platform="moodle"), (1, 3), "7,5"),
        (GRADES, None, student("Ada Lovelace", id="7", platform="moodle"), (1, 4), "75"),
    ],
)
def test_a_mark_goes_to_one_cell_of_the_gradebook(tmp_path, export, column, who, place, mark):
    (tmp_path / "g.csv").write_text(export, encoding="utf-8")
    merge = Gradebook(tmp_path / "g.csv", column).merge([who], None)
    delimiter = ";" if ";" in export else ","
    expected = rows_of(export, delimiter)
    if place:
        expected[place[0]][place[1]] = mark
    assert rows_of(merge.content.decode(), delimiter) == expected
    assert merge.unmatched == [who.name] * (not place)


def test_a_line_of_spaces_is_no_row(tmp_path):
    (tmp_path / "g.csv").write_text(f"{WORKSHEET}  \n")
    merge = Gradebook(tmp_path / "g.csv", None).merge([student(id="8", platform="moodle")], None)
    assert (merge.filled, merge.out_of) == (1, 40)


def test_two_students_never_share_a_row(tmp_path):
    (tmp_path / "g.csv").write_text(GRADES)
    merge = Gradebook(tmp_path / "g.csv", None).merge([student("Bo Peep")] * 2, None)
    assert (merge.filled, merge.unmatched) == (0, ["Bo Peep"] * 2)


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (CANVAS.replace("Quiz", "Hangman 1"), "--column"),
        (CANVAS.replace("Evil Hangman", "Project 3"), "'Project 3 "),
        ("a,b\n1,2\n", "does not look like"),
        ("", "as a table"),
    ],
)
def test_a_wrong_gradebook_is_refused(tmp_path, export, cause):
    (tmp_path / "g.csv").write_text(export)
    with pytest.raises(HangmindError, match=cause):
        Gradebook(tmp_path / "g.csv", None)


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
        ("show =", "line 1|end of document"),
    ],
)
def test_a_bad_scheme_names_its_fault(tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(HangmindError, match=cause):
        load_scheme(tmp_path / "s.toml", None, ())


def test_the_autograder_marks_with_the_hangmind_and_scheme_that_it_carries(hangmind, tmp_path):
    assert "points to 20" in hangmind("autograder", "--scheme", SAMPLE).out
    with zipfile.ZipFile("autograder.zip") as archive:
        archive.extractall("source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    assert load_scheme(Path("source/scheme.toml"), None, ()) == load_scheme(SAMPLE, None, ())
    assert not Path("source/needs-java").exists()
    if os.name != "posix":
        pytest.skip("The scripts need bash.")
    # In place of setup.sh, which needs a network: this Python, with the wheel first on its path.
    shutil.unpack_archive(next(Path("source").glob("*.whl")), "site", "zip")
    python = tmp_path / "venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{tmp_path}/site" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    hand_in(tmp_path / "submission", "Hangman")
    shutil.copy("source/run_autograder", ".")
    environment = os.environ | {"HANGMIND_PREFIX": str(tmp_path)}
    subprocess.run(["bash", "-n", "source/setup.sh"], check=True)
    subprocess.run(["bash", "run_autograder"], env=environment, check=True, capture_output=True)
    graded = json.loads(Path("results/results.json").read_text())
    assert (graded["score"], graded["visibility"]) == (12, "after_published")
    assert sum(test["max_score"] for test in graded["tests"]) == 20


def test_an_autograder_for_java_asks_for_a_jdk(monkeypatch):
    monkeypatch.setattr("hangmind.course.marks.autograder._wheel", bytes)
    with zipfile.ZipFile(io.BytesIO(autograder_zip(load_scheme(None, None, ["uw"])))) as archive:
        assert "needs-java" in archive.namelist()


def test_an_autograder_needs_to_know_what_to_mark(hangmind):
    result = hangmind("autograder")
    assert (result.code, "--course" in result.err) == (2, True)
