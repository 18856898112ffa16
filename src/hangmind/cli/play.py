"""`hangmind play`, and how its flags add up to one game."""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, TextIO

from typer import Option

from hangmind.cli import options
from hangmind.cli.lines.console import LineConsole
from hangmind.cli.lines.dialogue import Dialogue
from hangmind.cli.options import (
    ScreenLanguage,
    choose_screen_language,
    load_vocabulary,
    note_namesakes,
)
from hangmind.cli.output import emit_json, game_json, notice
from hangmind.game.errors import HangmindError
from hangmind.game.languages import find_language
from hangmind.game.text import listing
from hangmind.game.ties import TieRule
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.history import History
from hangmind.gameplay.levels import (
    CUSTOM,
    DAILY,
    EVIL,
    FAIR,
    LEVELS,
    MIND,
    find_level,
    languages,
    list_name,
)
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.saves import resume as resume_save
from hangmind.gameplay.session import Session, is_for_one
from hangmind.gameplay.themes import GALLOWS, THEMES, find_theme
from hangmind.solver import without_waiting
from hangmind.strategies.registry import EXECUTIONERS, HUMAN, PLAYERS
from hangmind.words.result import Overrides

_GAME, _SIDES, _SHOW = "The game", "Opponents", "Display"


def _flag(name: str, text: str, panel: str) -> object:
    return Option(name, help=text, rich_help_panel=panel)


def _value(metavar: str, text: str, panel: str) -> object:
    return Option(metavar=metavar, help=text, rich_help_panel=panel)


def play(
    level: Annotated[str | None, _value("NAME", f"One of {', '.join(LEVELS)}.", _GAME)] = None,
    daily: Annotated[bool, _flag("--daily", "Today's word, the same for everyone.", _GAME)] = False,
    practice: Annotated[bool, _flag("--practice", "Allow undo.", _GAME)] = False,
    lives: Annotated[
        str | None,
        _value("N|fair", "The Nth miss loses. With `fair`, only flawless play is safe.", _GAME),
    ] = None,
    secret: Annotated[str | None, _value("WORD", "Fix the word, listed or not.", _GAME)] = None,
    save: Annotated[Path | None, _value("FILE", "Keep a record, move by move.", _GAME)] = None,
    resume: Annotated[Path | None, _value("FILE", "Go on with a saved game.", _GAME)] = None,
    words: options.Words = None,
    category: Annotated[
        str | None,
        _value("NAME", "A category of your list, or a bundled one such as animals.", "Words"),
    ] = None,
    language: options.Language = None,
    length: options.Length = None,
    strict_accents: options.StrictAccents = False,
    executioner: Annotated[
        str | None,
        _value(
            "NAME", "Holds the word: human, simple, cunning, clever, perfect or a file.", _SIDES
        ),
    ] = None,
    player: Annotated[
        str | None,
        _value(
            "NAME",
            "Guesses: human, simple, clever, perfect, planner, likely, ngram or a file.",
            _SIDES,
        ),
    ] = None,
    tie_break: Annotated[
        TieRule | None,
        _value("RULE", f"Among equal families: {listing(TieRule, 'or')}.", _SIDES),
    ] = None,
    mercy: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="Keep the second-largest family on every Nth guess.",
            rich_help_panel=_SIDES,
        ),
    ] = None,
    theme: options.Theme = None,
    explain: Annotated[bool, _flag("--explain", "Show each turn's families.", _SHOW)] = False,
    plain: Annotated[bool, _flag("--plain", "Line mode, even on a terminal.", _SHOW)] = False,
    screen_reader: options.ScreenReader = False,
    screen_language: ScreenLanguage = None,
    seed: options.Seed = None,
    json: options.Json = False,
    layout: options.Layout = "",
    separator: options.Separator = "",
    columns: options.Columns = "",
    encoding: options.Encoding = "",
) -> None:
    """Play a game, or watch one.

    With no flags you face an executioner that never picks a word. To have the computer guess
    yours, use `--executioner human --player likely`.
    """
    note_namesakes(executioner, player)
    executioner = executioner and EXECUTIONERS.canonical_name(executioner)
    player = player and PLAYERS.canonical_name(player)
    flags = GameOptions(
        executioner=executioner,
        player=player or HUMAN,
        length=length,
        lives=_read_lives(lives),
        seed=None if seed is None else str(seed),
        secret=secret,
        tie_break=tie_break or TieRule.FEWEST,
        mercy=mercy,
        practice=practice,
        day=date.today() if daily else None,
    )
    chosen = _with_level(level, flags)
    overrides = Overrides(layout, separator, columns, encoding)
    listed = words, category, language, strict_accents
    at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    remembered = at_terminal and not json and seed is None
    session = Session(History() if remembered else None, save, resume)
    choose_screen_language(screen_language, session.preference("screen language"), json=json)
    look = find_theme(theme) if theme else THEMES.get(session.preference("theme"), GALLOWS)

    game, vocabulary = None, None
    notices: list[str] = []
    if resume:
        only_the_sides = GameOptions(executioner=executioner, player=flags.player)
        if level or any(listed) or flags != only_the_sides:
            raise HangmindError("A resumed game keeps its own rules and words.")
        names = {"player": player, "executioner": executioner}
        game = resume_save(resume, **{role: name for role, name in names.items() if name})
    elif level or any(listed) or flags != GameOptions():
        vocabulary = _words_for(chosen, *listed, overrides, notices.append)
    for line in notices:
        notice(line)
    if explain and (game.level if game else chosen.level).mystery:
        raise HangmindError("--explain would give a mystery away. The reveal explains it after.")

    wants_lines = plain or screen_reader or json or explain or os.environ.get("TERM") == "dumb"
    sides = game.setup if game else chosen
    # Two programs do wait for the solver's compile, so that their game is the same every time.
    with without_waiting() if sides.player == HUMAN or is_for_one(sides) else nullcontext():
        if at_terminal and is_for_one(sides) and not wants_lines:
            from hangmind.cli.screen.app import run_screen

            next_game = None if vocabulary is None else (chosen, vocabulary)
            run_screen(session, look, next_game, game, notices)
        else:
            out = LineConsole(_stream_for_game(json=json, explain=explain), spoken=screen_reader)
            dialogue = Dialogue(out, session, look, explain)
            if game is None and vocabulary is None:
                vocabulary = _words_for(chosen, *listed, overrides, notice)
                game = dialogue.offer_to_resume()
            last = dialogue.run(chosen, vocabulary, game, once=json)
            if json:
                emit_json(game_json(last.position) | {"assisted": last.assisted})
    session.close()


def _stream_for_game(*, json: bool, explain: bool) -> TextIO | None:
    """Where line mode shows the game, if anywhere. With --json, standard output is taken."""
    if not json:
        return sys.stdout
    return sys.stderr if explain or sys.stdin.isatty() else None


def _read_lives(typed: str | None) -> int | str | None:
    if typed is None or typed == FAIR:
        return typed
    try:
        return int(typed)
    except ValueError:
        raise HangmindError(f"--lives takes a number or 'fair', not {typed!r}.") from None


def _with_level(level: str | None, flags: GameOptions) -> GameOptions:
    """`flags`, at the level that they name or imply."""
    _check_flags(level, flags)
    if flags.day:
        return flags.at(DAILY)
    if level:
        return flags.at(find_level(level))
    if flags.secret is not None:
        return replace(flags, executioner=flags.executioner or "simple").at(CUSTOM)
    if flags.executioner is None and flags.player == HUMAN:
        return flags.at(EVIL)
    computer_guesses = flags.executioner == HUMAN and flags.player != HUMAN
    return flags.at(MIND if computer_guesses else CUSTOM)


def _check_flags(level: str | None, flags: GameOptions) -> None:
    executioner = flags.executioner
    if flags.day and (level or flags != GameOptions(day=flags.day, seed=flags.seed)):
        raise HangmindError("The daily puzzle is the same for everyone: drop the other rules.")
    if level and (executioner or flags.secret is not None):
        raise HangmindError("A level has its own executioner: drop --executioner or --secret.")
    if flags.player != HUMAN:
        PLAYERS.find(flags.player)
    if executioner is None or executioner == HUMAN:
        return
    EXECUTIONERS.find(executioner)
    takes = EXECUTIONERS.traits(executioner).options
    if flags.secret is not None and "secret" not in takes:
        raise HangmindError(f"--secret fixes the word, which {executioner} would not do.")
    if "mercy" not in takes and (flags.mercy or flags.tie_break != GameOptions.tie_break):
        notice("--tie-break and --mercy steer only the clever executioner.")


def _words_for(
    options: GameOptions,
    words: list[str] | None,
    category: str | None,
    language: str | None,
    strict: bool,
    overrides: Overrides,
    tell: Callable[[str], None],
) -> Vocabulary:
    if options.day and (words or category or strict):
        raise HangmindError("The daily puzzle has its own words; only --language can change them.")
    level = options.level
    if options.secret is not None or options.executioner == HUMAN:
        # The word is a person's, so the list serves only for guessing.
        level = replace(MIND, player=options.player)
        if not (words or category) and language and find_language(language).code not in languages():
            return Vocabulary((), language, strict_accents=strict)
    if not words:
        words, category = [list_name(level, language, category)], None
    return load_vocabulary(words, language, strict, overrides, category, tell)
