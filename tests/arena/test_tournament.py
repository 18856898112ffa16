import shutil

import pytest

from hangmind.arena.standings import wilson


def scores(row):
    return row["games"], row["wins"], row["misses"], row["forfeits"], row["executioner_forfeits"]


def test_results_come_in_the_order_given_and_rankings_by_merit(tournament):
    summary = tournament("simple clever", "simple clever", games=20).json
    assert [(row["player"], row["executioner"]) for row in summary["results"]] == [
        ("simple", "simple"),
        ("simple", "clever"),
        ("clever", "simple"),
        ("clever", "clever"),
    ]
    assert scores(summary["results"][3]) == (20, 20, 40, 0, 0)
    assert [(row["rank"], row["name"]) for row in summary["players"]] == [
        (1, "clever"),
        (2, "simple"),
    ]
    assert summary["executioners"][0]["name"] == "clever"
    wins = [row["wins"] for side in ("players", "executioners") for row in summary[side]]
    assert sum(wins) == 80


def test_only_a_pairing_that_varies_has_an_interval(tournament):
    varied, repeated = tournament("clever", "simple clever", "--lives", 2, games=30).json["results"]
    low, high = varied["win_interval"]
    assert low < varied["win_rate"] < high
    assert not varied["repeats_one_game"]
    assert repeated["repeats_one_game"]
    assert repeated["win_interval"] is repeated["misses_interval"] is None
    assert "repeats one game" in tournament("clever", "clever", json=False).out


def test_wilsons_interval():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0.0, 10) == pytest.approx((0.0, 0.2775), abs=1e-4)


def test_another_entrant_changes_no_result_and_another_seed_does(tournament):
    def result(players, executioners, seed):
        return tournament(players, executioners, "--seed", seed, "--lives", 26).json["results"][-1]

    alone = result("simple", "simple", 1)
    assert result("ngram simple", "clever simple", 1) == alone
    assert result("simple", "simple", 2) != alone


def test_an_executioner_shows_every_player_the_same_words(tournament):
    hardest = tournament("simple clever", "simple", "--lives", 1, games=9).json["hardest"]
    assert len(hardest) > 2
    assert all(row["games"] % 2 == 0 for row in hardest)


def test_the_number_of_jobs_changes_nothing(tournament, workspace):
    players = f"simple {workspace.player('Flaky.py', guess='assert random.random() < 0.9')}"
    executioners = f"clever {workspace.executioner('Fair.py')}"
    alone, shared = (tournament(players, executioners, games=8, jobs=n).json for n in (1, 2))
    assert alone == shared
    assert 0 < len(alone["forfeited"]) < 16


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "Bad.py, line 8: ZeroDivisionError"),
        ("while True: pass", "did not finish within 0.2 s"),
        ("exit()", "called exit()"),
        ("input()", "waited for input()"),
        ("return 'o'", "tried already"),
        ("return 7", "not a letter"),
        ("def (", "SyntaxError"),
    ],
)
def test_a_players_fault_forfeits_with_a_reason_and_a_record(
    tournament, hangmind, workspace, fault, reason
):
    bad = workspace.player("Bad.py", guess=fault)
    seconds = 0.2 if "finish" in reason else 30
    summary = tournament(f"{bad} clever", "clever", "--time-limit", seconds, games=2).json
    assert [scores(row) for row in summary["results"]] == [(2, 0, 12, 2, 0), (2, 2, 4, 0, 0)]
    assert [forfeit["game"] for forfeit in summary["forfeited"]] == [1, 2]
    assert reason in summary["forfeited"][1]["reason"]
    shown = hangmind("replay", summary["forfeited"][1]["record"]).out
    assert reason in " ".join(shown.split())


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"choose": "1 / 0"}, "ZeroDivisionError"),
        ({"choose": "secret = 'zzzz'"}, "No listed word fits"),
        ({"update": "return 'pick' if guess == 'o' else 'noon'"}, "there is no 'o'"),
    ],
)
def test_an_executioners_fault_is_the_players_win(tournament, hangmind, workspace, fault, reason):
    summary = tournament("clever", workspace.executioner("Bad.py", **fault), games=2).json
    (row,) = summary["results"]
    assert (row["wins"], row["forfeits"], row["executioner_forfeits"]) == (2, 0, 2)
    assert summary["forfeited"][0]["by"] == "executioner"
    assert reason in summary["forfeited"][0]["reason"]
    assert hangmind("replay", summary["forfeited"][0]["record"]).code == 0


def test_wins_by_forfeit_are_set_apart_and_the_charts_hold_the_same_games(tournament, workspace):
    flaky = workspace.executioner("Flaky.py", choose="assert secret < 'o'")
    broken = workspace.executioner("Broken.py", choose="1 / 0")
    summary = tournament("simple", f"{flaky} {broken}", "--lives", 1, games=12).json
    some, every = summary["results"]
    assert 0 < some["wins"] == some["wins_by_forfeit"] < 12
    contested = some["contested"]
    assert (contested["games"], contested["wins"]) == (12 - some["wins"], 0)
    for row in *contested["by_length"], *contested["by_lives"]:
        assert (row["games"], row["wins"]) == (contested["games"], 0)
    assert (every["wins_by_forfeit"], every["contested"]) == (12, None)
    assert summary["players"][0]["contested"]["win_rate"] == 0


def test_an_executioner_does_not_rise_by_its_opponents_crashes(tournament, workspace):
    picky = workspace.player("Picky.py", start="assert len(knowledge) == 4")
    workspace.write("w.txt", "noon\nsplendid")
    long = workspace.executioner("Long.py", choose="secret = 'splendid'")
    short = workspace.executioner("Short.py", choose="secret = 'noon'")
    ranking = tournament(picky, f"{long} {short}", "--lives", 26).json["executioners"]
    assert [(row["name"], row["wins"]) for row in ranking] == [(short, 0), (long, 4)]


def test_a_module_that_always_hangs_is_not_waited_for_again(tournament, workspace):
    hang = workspace.player("Hang.py", start="while True: pass")
    summary = tournament(hang, "simple", "--time-limit", 0.05, games=500).json
    assert scores(summary["results"][0]) == (500, 0, 3000, 500, 0)
    assert sum("not played" in forfeit["reason"] for forfeit in summary["forfeited"]) == 495


def test_one_module_cannot_spoil_another(tournament, workspace):
    vandal = workspace.player("Vandal.py", start="import string; string.digits = None; print('{')")
    victim = workspace.player("Victim.py", start="import string; assert string.digits")
    assert tournament(f"{vandal} {victim}", "simple").json["forfeited"] == []


def test_a_plug_in_runs_in_a_child_process(tournament, workspace, monkeypatch):
    workspace.write("site/dying.py", "import os\ndef player(*_):\n    os._exit(3)\n")
    workspace.write("site/dying-1.dist-info/METADATA", "Name: dying\nVersion: 1\n")
    workspace.write(
        "site/dying-1.dist-info/entry_points.txt", "[hangmind.players]\ndying = dying:player"
    )
    monkeypatch.syspath_prepend(workspace.folder / "site")
    summary = tournament("dying", "simple", games=1).json
    assert "dying.py, line 3" in summary["forfeited"][0]["reason"]


def test_a_folder_enters_each_students_best_module(tournament, workspace):
    for name in ("ann/CleverPlayer.py", "ann/SimplePlayer.py", "bo/hw/simple_player.py.txt"):
        workspace.player(f"class/{name}")
    workspace.write("class/cy/notes.txt", "")
    run = tournament("class", "simple", games=1)
    names = [row["player"] for row in run.json["results"]]
    assert names == ["class/ann/CleverPlayer.py", "class/bo/hw/simple_player.py.txt"]
    assert run.json["forfeited"] == []
    assert "No player was found for cy" in run.err
    assert "no executioner in class" in tournament("clever", "class").err


def test_a_download_enters_the_students_that_check_finds(tournament, workspace):
    workspace.player("export/submission_1/CleverPlayer.py")
    workspace.player("export/submission_1/ContestPlayer.py")
    workspace.player("export/submission_2/SimplePlayer.py")
    workspace.write(
        "export/submission_metadata.yml",
        "submission_1: {':submitters': [{':name': Ann}, {':name': Bo}]}\n"
        "submission_2: {':submitters': [{':name': Cy}]}",
    )
    shutil.make_archive("class", "zip", "export")
    summary = tournament("class.zip", "simple", games=1).json
    assert [row["player"] for row in summary["results"]] == [
        "class.zip/Ann/ContestPlayer.py",
        "class.zip/Bo/ContestPlayer.py",
        "class.zip/Cy/SimplePlayer.py",
    ]
    assert summary["forfeited"] == []


def test_a_folder_may_hold_a_file_for_each_student(tournament, workspace):
    workspace.player("class/ann.py")
    workspace.executioner("class/bo.py")
    (row,) = tournament("class", "class", games=1).json["results"]
    assert (row["player"], row["executioner"]) == ("class/ann.py", "class/bo.py")


def test_too_many_games_are_refused_at_once(tournament):
    run = tournament("simple clever", "simple", games=10**9)
    assert run.code == 2
    assert "the limit is 2,000,000" in run.err
