"""Players and executioners: the built-in ones, other people's, and how a name finds one."""
