"""Tests students' files against the assignments, each student in a child process."""
