"""The routes of `web.routes`, with the browser's records in place of the database."""
