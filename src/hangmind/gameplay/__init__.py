"""A game as people play it, on any face: levels, hints, the reveal, history and wording."""
