"""A class as it was downloaded: who is in it, and what each of them handed in."""
