"""How hard each level is for a simulated player, who knows many words but is not always right.

python benchmarks/levels.py [GAMES]

The player reasons over `en`, not over the level's own list, and draws each guess from the three
commonest letters, in proportion to the words that hold them.
"""

import sys
from random import Random
from statistics import mean

from hangmind import Position, load_words
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import LEVELS, list_name
from hangmind.gameplay.options import GameOptions


def play_out(game, known, rng):
    thought = Position.start(known, game.position.opening, game.position.lives)
    while not game.position.is_over:
        likeliest = dict(list(thought.coverage().items())[:3])
        [letter] = rng.choices(list(likeliest), list(likeliest.values()))
        game.guess(letter)
        thought = thought.after_letter(letter, game.position.turns[-1].places)
    return game.position


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 500
    for level in LEVELS.values():
        words, rng = load_words(list_name(level)), Random(0)
        dealt = (deal(GameOptions(level, seed=str(seed)), words) for seed in range(games))
        ends = [play_out(game, load_words("en"), rng) for game in dealt]
        lives = [end.starting_lives for end in ends]
        won = mean(end.outcome == "won" for end in ends)
        print(
            f"{level.title:<13} {won:4.0%} won, with {min(lives)} to {max(lives)} lives", flush=True
        )
