"""Hangmind in the browser: the server, its JSON API and its pages."""
