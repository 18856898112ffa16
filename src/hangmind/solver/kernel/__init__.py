"""The search itself, in Python that Numba compiles. Read `search.py` first."""
