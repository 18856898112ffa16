"""The courses whose students write one evil game: a module for each."""
