"""The honest game: the word is kept, and both sides randomise."""
