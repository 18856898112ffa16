"""How well a simple rule tells a mystery's cheat from a kept word.

python benchmarks/mystery.py [GAMES]

Each rule says "it cheated" if at least m of the first k guesses miss, with one (m, k) for short
words and another for long ones. The best rule is chosen on one half of the games, and scored on
the other. Games in which the cheat never dodged are counted too.
"""

import sys
from random import Random

from hangmind import load_words
from hangmind.gameplay.deal import deal
from hangmind.gameplay.levels import LEVELS, list_name
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.reveal import reveal_of

RULES = [(m, k) for k in (1, 2, 3, 4, 5, 6, 8, 10, 26) for m in range(min(k, 12) + 2)]


def in_order(letters):
    return lambda position, rng: next(c for c in letters if c in position.untried)


def thoughtful(position, rng):
    likeliest = dict(list(position.coverage().items())[:3])
    return rng.choices(list(likeliest), list(likeliest.values()))[0]


PLAYERS = {
    "commonest letters": in_order("etaoinshrdlcumwfgypbvkjxqz"),
    "vowels first": in_order("aeioustrnlcdmphgbfywkvxzjq"),
    "clever": lambda position, rng: next(iter(position.coverage())),
    "one of the likeliest three": thoughtful,
    "at random": lambda position, rng: rng.choice(position.untried),
}


def play(player, seed, words):
    game, rng = deal(GameOptions(LEVELS["mystery"], seed=str(seed)), words), Random(seed)
    while not game.position.is_over:
        game.guess(player(game.position, rng))
    game.give_verdict(cheated=True)
    return game


def score(games, rule):
    least, first = rule
    misses = (sum(not turn.hit for turn in game.position.turns[:first]) for game in games)
    return sum((count >= least) == game.dodges for count, game in zip(misses, games, strict=True))


def best_rule_accuracy(games):
    right = 0
    for long in False, True:
        some = [game for game in games if (len(game.position.opening) >= 8) == long]
        for chosen, scored in (some[::2], some[1::2]), (some[1::2], some[::2]):
            right += score(scored, max(RULES, key=lambda rule, on=chosen: score(on, rule)))
    return right / len(games)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    words = load_words(list_name(LEVELS["mystery"]))
    for name, player in PLAYERS.items():
        games = [play(player, seed, words) for seed in range(count)]
        cheats = (reveal_of(game, seconds=0) for game in games if game.dodges)
        meek = sum(not any(step.dodged for step in reveal.steps) for reveal in cheats)
        print(
            f"{name:<27} best rule {best_rule_accuracy(games):.0%}; {meek} never dodged", flush=True
        )
