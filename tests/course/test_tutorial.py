import re
from pathlib import Path

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")


def test_the_tutorial_fails_where_it_says_and_ends_in_a_pass(hangmind, tmp_path):
    hangmind("new", ".")
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", TUTORIAL, re.DOTALL):
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{code}")
        if "def familiesOf" in code:
            flawed = hangmind("check", name)
            assert flawed.code == 1
            assert flawed.out in TUTORIAL
    assert hangmind("check", ".").out.endswith("18 of 18 checks passed.\n")
