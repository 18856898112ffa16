import errno
import json
from pathlib import Path

import pytest
from classwork import RIGHT

SAVE = "--save", "game.json"


@pytest.mark.parametrize(
    "rules",
    ["--executioner clever --mercy 2", "--executioner simple", "--secret Zoo", "--level evil"],
)
def test_a_resumed_game_goes_as_if_it_had_never_stopped(hangmind, twelve, rules):
    start = "play", *rules.split(), *twelve, "--seed", 4, "--json"
    rest = "\n".join("hmnrzqyw")
    whole = hangmind(*start, stdin=f"o\n{rest}").json
    hangmind(*start, *SAVE, stdin="o\n")
    Path("twelve.txt").unlink()
    assert hangmind("play", "--resume", "game.json", "--json", stdin=rest).json == whole
    assert hangmind("replay", "game.json", "--json").json["turns"] == whole["turns"]


def test_a_module_keeps_its_word_across_a_save(hangmind):
    Path("w.txt").write_text("zebra\ncat\notter\nox\ndog\nheron\nyak\n")
    Path("Fair.py").write_text(RIGHT["SimpleExecutioner"], encoding="utf-8")
    fair, rest = ("--executioner", "Fair.py", "--json"), "\n".join("abcdefghijklmnop")
    for seed in range(4):
        start = "play", *fair, "--words", "w.txt", "--seed", seed
        whole = hangmind(*start, stdin=f"t\n{rest}").json
        hangmind(*start, *SAVE, stdin="t\n")
        assert hangmind("play", "--resume", "game.json", *fair, stdin=rest).json == whole
    hangmind(*start, *SAVE, stdin="t\n")
    Path("w.txt").unlink()
    assert "moved or changed" in hangmind("play", "--resume", "game.json", *fair).err


def test_the_computer_still_knows_its_words_after_a_save(hangmind):
    Path("w.txt").write_text("ice\ncream\n")
    sides = "--executioner", "human", "--player", "clever"
    hangmind("play", *sides, "--words", "w.txt", *SAVE, stdin="3 5\n")
    result = hangmind("play", "--resume", "game.json", "--json", stdin="8\n2 5\n3 7\n1\n9\n6\n")
    assert (result.json["outcome"], result.json["secret"]) == ("won", "ice cream")
    assert "No listed word" not in result.err


def test_a_replay_shows_the_tables_but_not_an_unfinished_secret(hangmind, twelve):
    hangmind("play", "--secret", "zyxo", *twelve, *SAVE, stdin="o\n")
    out = hangmind("replay", "game.json").out
    assert "Families for 'o'" in out
    assert "--resume game.json" in out
    assert "zyxo" not in out


def test_a_replay_does_not_solve_a_mystery(hangmind, twelve):
    hangmind("play", "--level", "mystery", *twelve, *SAVE, stdin="z\n")
    out = hangmind("replay", "game.json").out
    assert "There is no Z" in out
    assert "kept" not in out


def test_playing_again_keeps_the_earlier_record(hangmind, twelve):
    hangmind("play", *twelve, "--lives", 1, *SAVE, stdin="z\ny\nq\n")
    records = [hangmind("replay", name, "--json").json for name in ("game.json", "game-2.json")]
    assert [record["turns"][0]["guess"] for record in records] == ["z", "q"]


def test_saving_destroys_no_other_file(hangmind, twelve):
    assert hangmind("play", *twelve, "--save", "twelve.txt").code == 2
    assert Path("twelve.txt").read_text().startswith("oboe")


def test_saving_replaces_a_finished_game_but_no_unfinished_one(hangmind, twelve):
    start = "play", *twelve, "--lives", 2, *SAVE
    assert hangmind(*start).code == hangmind(*start, stdin="z\n").code == 0
    unfinished = Path("game.json").read_text()
    refused = hangmind(*start, stdin="q\n")
    assert (refused.code, Path("game.json").read_text()) == (2, unfinished)
    assert "--resume game.json" in refused.err
    assert hangmind("play", "--resume", "game.json", *SAVE, stdin="q\n").code == 0
    assert hangmind(*start).code == 0


@pytest.mark.parametrize(("failures", "code"), [(9, 2), (1, 0)])
def test_a_save_that_lacks_its_moves_fails_and_is_not_offered(
    hangmind, twelve, monkeypatch, failures, code
):
    write, fails = Path.write_bytes, iter([False] + [True] * failures)

    def write_to_full_disk(path, content):
        if next(fails, False):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_to_full_disk)
    result = hangmind("play", *twelve, *SAVE, stdin="o\n")
    assert (result.code, "--resume" in result.out) == (code, code == 0)
    assert ("No space left" in result.err) == (code == 2)
    assert len(hangmind("replay", "game.json", "--json").json["turns"]) == (code == 0)


def test_a_save_runs_no_code_unless_it_is_named_again(hangmind, twelve):
    hangmind("play", "--executioner", "clever", *twelve, *SAVE, stdin="o\n")
    save = json.loads(Path("game.json").read_text())
    save["private"]["setup"]["executioner"] = "Sly.py"
    Path("game.json").write_text(json.dumps(save))
    Path("Sly.py").write_text("open('ran', 'w').close()")
    assert "--executioner Sly.py" in hangmind("play", "--resume", "game.json").err
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version": 2', '"version": 7'),
        ('"places": [1, 2]', '"places": [1, 7]'),
        ('"hints": []', '"hints": 3'),
        ('"mercy": null', '"mercy": "x"'),
        ('"places": [1, 2]', '"places": [0, 1]'),
        ("}}", ""),
    ],
)
def test_a_damaged_save_is_refused_and_left_alone(hangmind, twelve, old, new):
    hangmind("play", "--executioner", "clever", *twelve, *SAVE, stdin="o\n")
    damaged = Path("game.json").read_text().replace(old, new)
    Path("game.json").write_text(damaged)
    result = hangmind("play", "--resume", "game.json")
    assert (result.code, Path("game.json").read_text()) == (2, damaged)
    assert "game.json" in result.err
