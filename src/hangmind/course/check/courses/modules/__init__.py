"""The course `modules`: `Hangman.py` with its three functions, two executioners and two players."""
