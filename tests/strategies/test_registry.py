import pytest
from samples import TWELVE

from hangmind import HangmindError, play

PLUG_IN = """
from hangmind import Player

class Backwards(Player):
    def guess(self, position):
        return position.untried[-1]
"""


@pytest.fixture
def plug_ins(tmp_path, monkeypatch):
    """A distribution as an installer would leave it."""
    (tmp_path / "backwards.py").write_text(PLUG_IN)
    info = tmp_path / "backwards-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: backwards\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[hangmind.players]\nbackwards = backwards:Backwards\nbroken = backwards:Missing\n"
    )
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.usefixtures("plug_ins")
def test_a_plug_in_plays_under_its_name():
    assert [turn.guess for turn in play(TWELVE, player="backwards").turns[:3]] == ["z", "y", "x"]


@pytest.mark.usefixtures("plug_ins")
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("clevr", "Did you mean 'clever'"),
        ("bakwards", "Did you mean 'backwards'"),
        ("broken", "failed to load"),
        ("Missing.py", "no such file"),
        ("Bot.java", "cannot be the player"),
        ("human", "hangmind play"),
    ],
)
def test_a_strategy_that_cannot_be_had_is_explained(name, message):
    with pytest.raises(HangmindError, match=message):
        play(TWELVE, player=name)
