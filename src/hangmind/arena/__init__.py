"""Measures strategies: one player on every word of a list, or many against each other."""
