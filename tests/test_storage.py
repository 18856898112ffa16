import csv

import pytest

from hangmind import HangmindError
from hangmind.storage import read_json, write_csv, write_json


def test_a_spreadsheet_gets_no_formula_but_keeps_numbers(tmp_path):
    write_csv(tmp_path / "t.csv", [["=1+1", " @x", "Zoë", -3]])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["'=1+1", "' @x", "Zoë", "-3"]]


def test_writing_leaves_nothing_else_behind(tmp_path):
    for value in "one", "twö":
        write_json(tmp_path / "a.json", value)
    assert [read_json(path) for path in tmp_path.iterdir()] == ["twö"]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(HangmindError, match=r"Cannot write .*nowhere"):
        write_json(tmp_path / "nowhere" / "a.json", 1)
