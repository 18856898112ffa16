"""The built-in players and executioners."""
