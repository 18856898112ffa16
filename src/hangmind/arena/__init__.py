"""Measures strategies: one player on every word of a list, or many against each other.

The defaults stand here, so that the command and the library can name them without the slow imports.
"""

DEFAULT_PLAYER = "clever"
DEFAULT_SEED = 0
DEFAULT_TIME_LIMIT = 5.0
"""In seconds, for each move of outside code."""
