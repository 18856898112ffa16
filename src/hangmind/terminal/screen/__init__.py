"""The full-screen game, on Textual."""

from hangmind.terminal.screen.app import run_screen

__all__ = ["run_screen"]
