"""Hangmind as a static site: what writes the folder, and what runs in its web worker."""
