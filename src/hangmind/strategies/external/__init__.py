"""Other people's strategies: Python files, and programs in any language."""

_PROGRAM = "run:"


def command_of(name: str) -> str | None:
    """The command in a strategy's name such as `run:node bot.js`; None in any other name."""
    return name.removeprefix(_PROGRAM) if name.startswith(_PROGRAM) else None
