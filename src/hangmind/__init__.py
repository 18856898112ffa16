"""Evil Hangman to play, to teach with and to solve exactly."""
