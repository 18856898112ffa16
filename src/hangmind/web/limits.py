"""How much a request may ask. docs/reference/server.md and docs/classroom.md say so too."""

from dataclasses import dataclass

SEARCH_SECONDS = 3.0
BODY_BYTES = 1_000_000
DRAINED_BYTES = 32_000_000
UNPACKED_BYTES = 5_000_000
PARSED_CHARACTERS = 100_000
"""Of a list in YAML, Markdown or source code."""
CHALLENGE_WORDS = 500
PLAYED_WORDS = 5_000
SOLVER_WORDS = 5_000
BEST_WORDS = 200
TITLE_CHARACTERS = 80
NAME_CHARACTERS = 40
CLUE_CHARACTERS = 300
SHORTEST_TIME_LIMIT = 10
LONGEST_TIME_LIMIT = 3_600
"""Seconds for a word."""
CODE_CHARACTERS = 16_000
"""A whole challenge, written out in a link."""
BOARD_CHARACTERS = 4_000
"""A board with its words. It goes in a query, of which many hosts take only 8,000 bytes."""
QR_CHARACTERS = 1_200
"""A longer link makes a code too fine to scan across a room."""


@dataclass(frozen=True)
class ServerLimits:
    """Those that a test or a benchmark needs to move."""

    requests_at_once: int = 6_000
    requests_a_second: float = 300
    challenges_an_hour: int = 100
    games: int = 200_000
    challenges: int = 2_000
    runs_of_a_challenge: int = 500
    idle_days_of_a_game: int = 2
    """A full store makes room by dropping games that have lain this long."""
    idle_days_of_a_challenge: int = 365
    search_seconds: float = SEARCH_SECONDS
    waiting_searches: int = 60
    waiting_chores: int = 1_000
