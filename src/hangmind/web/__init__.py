"""Hangmind in the browser: what the pages can ask for, and the server and the site that answer."""
