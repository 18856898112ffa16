"""The server: the JSON API, the pages and their database."""
