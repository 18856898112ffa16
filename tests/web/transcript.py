"""Seeded games, hints, reveals and advice, as JSON. It is run on this machine and under Pyodide.

No search here has a time limit, so neither result depends on speed.
"""

import json
from datetime import date
from random import Random

from hangmind.gameplay import wording
from hangmind.gameplay.board import board_of
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import CUSTOM, DAILY, LEVELS, MIND, list_name
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.reveal import reveal_of
from hangmind.gameplay.themes import GALLOWS
from hangmind.strategies import advice
from hangmind.strategies.registry import EXECUTIONERS, PLAYERS
from hangmind.words import bundled

AMPLE_SECONDS = 3600
LONG_WORD = "pneumonoultramicroscopicsilicovolcanoconiosis"  # more places than 32 bits hold

BOARDS = [
    ("en-all", "_a__", "et"),
    ("en-all", "_____", ""),
    ("en-all", "__e__", "as"),
    ("en-all", "_o___e", "ai"),
    ("en-all", "___i__", "eao"),
    ("en-all", "_u__", "eaio"),
    ("en-all", "_oo_ __r_i__", "e"),
    ("en-all", "t_e ____ __ t_e _____", "u"),
    ("en-all", "zq____x", "e"),
    ("en-all", "_" * 20 + "o" + "_" * 19, "z"),
    ("en-animals", "_a___", "e"),
    ("fr-all", "élè_e", "a"),
    ("ru-all", "_о_о__", "е"),
    ("ru-all", "_ _е__ _____", "а"),
    ("de-all", "_ar_en__er_" + "_" * 24, "ö"),
    ("de-all", "_iraffen_a__e", "o"),
]
SMALL_BOARDS = [("en-medium", "_a__", "etsr"), ("en-medium", "___i__", "eao"), ("de", "_a_e_", "n")]


def solution(name, pattern, missed, player):
    found = advice.solve(bundled.load(name), pattern, missed, player=player).solution
    odds = {
        letter: [each.probability, each.worst, each.chance] for letter, each in found.odds.items()
    }
    words = dict(zip(found.words[:5], found.probabilities, strict=False))
    return [found.best, len(found.words), words, odds, found.phrases]


def played(options, name):
    """A person's game. They take every hint, and follow every other one."""
    game, rng, seen = deal(options, bundled.load(name)), Random(options.seed), []
    while not game.position.is_over:
        hints = [game.hint() for _ in range(3)]
        advised = str(hints[-1].value)
        game.guess(advised if rng.random() < 0.5 else rng.choice(game.position.untried))
        seen.append(hints)
    if game.awaits_verdict:
        game.give_verdict(cheated=True)
    if game.awaits_par:
        game.find_par()
    return [seen, wording.describe(board_of(game), GALLOWS), reveal_of(game, AMPLE_SECONDS)]


def watched(player, executioner, name="en-medium", **rules):
    game = deal(GameOptions(CUSTOM, executioner, player, seed="1", **rules), bundled.load(name))
    while not game.position.is_over:
        game.guess(game.proposal())
    return [[turn.guess for turn in game.position.turns], game.position.secret]


def transcript():
    found = {}
    for board in BOARDS:
        for player in "likely", "clever":
            found[f"{player} on {board}"] = solution(*board, player)
    for player in PLAYERS.built_in:
        for board in SMALL_BOARDS:
            found[f"{player} on {board}"] = solution(*board, player)
        for executioner in EXECUTIONERS.built_in:
            found[f"{player} against {executioner}"] = watched(player, executioner, length=9)
    for level in *LEVELS.values(), DAILY:
        for language in "en", "es":
            options = GameOptions(length=9, seed=language).at(level)
            if level.daily:
                options = GameOptions(seed=language, day=date(2027, 1, 7)).at(level)
            found[f"{level.name} in {language}"] = played(options, list_name(level, language))
    for secret in "jazz", "rhythm", "piece of cake", LONG_WORD:
        found[f"mind on {secret}"] = watched(MIND.player, "simple", "en-all", secret=secret)
    return json.dumps(found, default=vars)
