import pytest

from hangmind.game.errors import StrategyError
from hangmind.strategies.external.java.compiler import find_java


@pytest.fixture
def java(lacking):
    try:
        return find_java()
    except StrategyError as error:
        lacking(str(error))
