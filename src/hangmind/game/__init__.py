"""The rules of the game, as values. Nothing here asks, prints or waits."""
