"""Where words come from: the bundled lists and people's own files."""
