import pytest
from samples import TWELVE


@pytest.fixture
def twelve(tmp_path):
    """The flags for the course's twelve words."""
    (tmp_path / "twelve.txt").write_text("\n".join(TWELVE))
    return "--words", "twelve.txt"
