import csv

import pytest

from hangmind import HangmindError
from hangmind.storage import check_output, read_json, write_csv, write_json


def test_a_spreadsheet_gets_no_formula_but_keeps_numbers(tmp_path):
    write_csv(tmp_path / "t.csv", [["=1+1", " @x", "Zoë", -3]])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["'=1+1", "' @x", "Zoë", "-3"]]


def test_writing_leaves_nothing_else_behind(tmp_path):
    for value in "one", "twö":
        write_json(tmp_path / "a.json", value)
    assert [read_json(path) for path in tmp_path.iterdir()] == ["twö"]


def test_a_file_keeps_its_permissions(tmp_path):
    (path := tmp_path / "a.json").touch(0o600)
    before = path.stat().st_mode
    write_json(path, 1)
    assert path.stat().st_mode == before


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(HangmindError, match=r"Cannot write .*nowhere"):
        write_json(tmp_path / "nowhere" / "a.json", 1)


def test_an_output_replaces_only_its_own_kind(tmp_path):
    for name in "Player.py", "words.csv", "marks.csv":
        (tmp_path / name).write_text("precious")
    check_output(tmp_path / "marks.csv", ".csv", tmp_path / "words.csv", None)
    for name in "Player.py", "words.csv":
        with pytest.raises(HangmindError, match="left alone"):
            check_output(tmp_path / name, ".csv", tmp_path / "words.csv")
