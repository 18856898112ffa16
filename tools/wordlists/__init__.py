"""Builds Hangmind's bundled word lists from pinned packages: `python -m tools.wordlists`."""
