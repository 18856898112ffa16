"""The tie rules: which of several equally large families an evil executioner keeps."""

from enum import StrEnum

from hangmind.game.patterns import Places


class TieRule(StrEnum):
    """A rule may leave a choice. A student may then keep any, and the computer keeps the first."""

    ANY = "any"
    FEWEST = "fewest"
    FEWEST_FIRST = "fewest-first"
    ALPHABETICAL = "alphabetical"
    RIGHTMOST = "rightmost"

    def rank(self, places: Places) -> tuple[int, ...]:
        """A key that is least for each family that the rule allows."""
        match self:
            case TieRule.ANY:
                return ()
            case TieRule.FEWEST:
                return (len(places),)
            case TieRule.FEWEST_FIRST:
                return len(places), *_pattern_order(places)
            case TieRule.ALPHABETICAL:
                return _pattern_order(places)
            case TieRule.RIGHTMOST:
                return len(places), *_pattern_order(places[::-1])

    def preference(self, places: Places) -> tuple[tuple[int, ...], ...]:
        """A key that is least for the one family that the computer keeps."""
        return self.rank(places), _pattern_order(places)


def _pattern_order(places: Places) -> tuple[int, ...]:
    """A blank sorts before a letter, so the pattern whose copies come later sorts first."""
    return tuple(-place for place in places)
