"""The full-screen game, on Textual."""

from hangmind.cli.screen.app import run_screen

__all__ = ["run_screen"]
