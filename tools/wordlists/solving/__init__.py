"""The lists for solving (`en-all` and the like), and what their phrases are made of."""
