"""From what a person asks for to a game that is ready for its first guess."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from random import Random

from hangmind.game.alphabet import BLANK
from hangmind.game.errors import HangmindError
from hangmind.game.position import DEFAULT_LIVES, MOST_LIVES, Position
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import ENOUGH, FAIR, Level
from hangmind.gameplay.options import GameOptions, Setup
from hangmind.gameplay.round import Round, is_proven
from hangmind.solver import fair_lives
from hangmind.strategies.base import draw
from hangmind.strategies.clever import CleverExecutioner, CleverPlayer
from hangmind.strategies.match import Match, generator
from hangmind.strategies.registry import EXECUTIONERS, HUMAN, Traits
from hangmind.strategies.simple import LONGEST_SECRET, checked_secret
from hangmind.strategies.subtle import can_dodge
from hangmind.words import bundled

_MIDDLING_LENGTHS = range(5, 10)
_LONG_LIST = 1000
# The clever player knows every word; a person needs a little slack to do as well.
_SPARE_LIVES = 2
# A person picks among the likeliest few letters.
_LETTERS_IN_VIEW = 4


def deal(
    options: GameOptions,
    vocabulary: Vocabulary,
    played: Sequence[str] = (),
    seconds: float | None = None,
) -> Round:
    """Open a game. `played` holds earlier secrets as keys, oldest first, so that none repeats.

    `seconds` bounds each search, in a game that needs one.
    """
    seed = options.seed or os.urandom(16).hex()
    rng = generator(seed, "deal")
    setup = Setup(
        options.level.name,
        options.executioner or rng.choice(options.level.executioners),
        options.player,
        seed,
        options.length,
        tie_break=options.tie_break.value,
        mercy=options.mercy,
        practice=options.practice,
        day=options.day.isoformat() if options.day else None,
    )
    length, secret = options.length, options.secret
    if options.day:
        secret = daily_word(vocabulary, options.day)
    if secret is None and setup.executioner != HUMAN:
        vocabulary, length, secret = _draw(options, setup.traits, vocabulary, played, rng)
    if secret is not None:
        vocabulary = vocabulary.with_letters(secret)
        setup = replace(setup, secret=checked_secret(secret, vocabulary))

    if setup.in_mind:
        executioner, opening = None, _blanks(options)
    else:
        executioner = setup.make_executioner(vocabulary, seconds)
        opening = executioner.open(length)
        if setup.traits.keeps_word:
            setup = replace(setup, secret=executioner.secret)
    if setup.secret is not None:
        clue = options.clue or vocabulary.clue(setup.secret)
        setup = replace(setup, clue=clue)
    wanted = options.level.lives if options.lives is None else options.lives
    lives, is_exact = _lives(wanted, vocabulary, opening, seconds)
    # With a life too many, a perfect executioner's game needs no flawless play.
    proven = is_proven(executioner) and (is_exact or not setup.traits.searches)
    position = Position.start(vocabulary, opening, lives)
    return Round(setup, position, executioner, seconds, proven=proven)


def daily_word(vocabulary: Vocabulary, day: date) -> str:
    """The same word on every machine. An upgrade changes a day's word only if it has dropped it."""
    word = _word_by_turn(bundled.edition_on(day, vocabulary), day)
    return word if word in vocabulary.words else _word_by_turn(vocabulary, day)


def _word_by_turn(vocabulary: Vocabulary, day: date) -> str:
    """None comes twice until all have had their day."""
    keys = _middling(vocabulary.listed())
    # A digest, because `random` may shuffle differently from one Python to the next.
    keys.sort(key=lambda key: sha256(f"daily:{key}".encode()).digest())
    return vocabulary.spell(keys[day.toordinal() % len(keys)])


def _draw(
    options: GameOptions, traits: Traits, vocabulary: Vocabulary, played: Sequence[str], rng: Random
) -> tuple[Vocabulary, int | None, str | None]:
    """The words to play on, the length, and the secret if the executioner is to be handed one."""
    level, length = options.level, options.length
    takes_secret = "secret" in traits.options
    if not (takes_secret or level.curated):
        return vocabulary, length, None
    keys = vocabulary.listed(length)
    used = _used(keys, played)
    if level.mystery:
        return _draw_mystery(options, takes_secret, vocabulary, used, rng)
    if used:
        keys = [key for key in keys if key not in used]
    # Middling lengths have the most words, which a cheat needs. A fair game prefers them too,
    # unless the list is so short that its words would soon repeat.
    if level.curated and (level.may_dodge or len(vocabulary) >= _LONG_LIST):
        keys = _middling(keys)
    if takes_secret:
        return vocabulary, length, draw(vocabulary, keys, rng)
    # This executioner could end on any word, so those played are taken from it.
    return vocabulary.without(used) if used else vocabulary, len(rng.choice(keys)), None


def _draw_mystery(
    options: GameOptions, is_fair: bool, vocabulary: Vocabulary, used: set[str], rng: Random
) -> tuple[Vocabulary, int, str | None]:
    """As `_draw`. Whichever executioner was drawn, the board is one on which a cheat can dodge."""
    fresh = vocabulary.without(used) if used else vocabulary
    if keys := _dodgeable(fresh, options.length):
        vocabulary = fresh
    elif not (keys := _dodgeable(vocabulary, options.length)):
        raise HangmindError(
            tr(
                "These words make no mystery: too few look alike for a cheat to dodge."
                " Choose another level, or other words."
            )
        )
    length = len(rng.choice(_middling(keys)))
    secret = _cheats_word(options.level, vocabulary, length, rng) if is_fair else None
    return vocabulary, length, secret


def _dodgeable(vocabulary: Vocabulary, length: int | None) -> list[str]:
    """The keys of each length's first shape, which is the one that opens, if it allows a dodge."""
    lengths = [length] if length else vocabulary.lengths
    openings = (vocabulary.openings(each)[0] for each in lengths)
    return [key for words in openings if can_dodge(words) for key in words.word_index.words]


def _cheats_word(level: Level, vocabulary: Vocabulary, length: int, rng: Random) -> str | None:
    """A word as hard as those that the level's cheat ends on, found by playing against it."""
    cheat = next(name for name in level.executioners if EXECUTIONERS.traits(name).dodges)
    rehearsal = Match.open(
        vocabulary,
        EXECUTIONERS.find(cheat),
        lives=MOST_LIVES,
        length=length,
        seed=str(rng.random()),
    )
    while not rehearsal.position.is_over:
        likeliest = dict(list(rehearsal.position.coverage().items())[:_LETTERS_IN_VIEW])
        rehearsal.guess(rng.choices(list(likeliest), list(likeliest.values()))[0])
    return rehearsal.position.secret


def _used(keys: Sequence[str], played: Sequence[str]) -> set[str]:
    """Those of `keys` that were played since they last ran out."""
    if not played:
        return set()
    known = set(keys)
    used: set[str] = set()
    for key in played:
        if key in known:
            used.add(key)
            if len(used) == len(known):
                used.clear()
    return used


def _middling(keys: list[str]) -> list[str]:
    return [key for key in keys if len(key) in _MIDDLING_LENGTHS] or keys


def _blanks(options: GameOptions) -> str:
    if options.shape is None and options.length is None:
        raise HangmindError("Say how many letters the word has.")
    length = len(options.shape) if options.shape else (options.length or 0)
    if length > LONGEST_SECRET:
        raise HangmindError(tr("A secret can have at most {most} characters.", most=LONGEST_SECRET))
    return options.shape or BLANK * length


def _lives(
    wanted: int | str, vocabulary: Vocabulary, opening: str, seconds: float | None
) -> tuple[int, bool]:
    """How many, and whether they are what was wanted. Fair ones that are unproven may be more."""
    if isinstance(wanted, int):
        return wanted, True
    position = Position.start(vocabulary, opening, MOST_LIVES)
    if not position.candidates:
        raise HangmindError(f"Lives cannot be made {wanted}: no listed word has this shape.")
    if wanted == FAIR:
        fair = fair_lives(position.candidates, seconds)
        return fair.upper, fair.proven
    assert wanted == ENOUGH
    rehearsal = Match(CleverExecutioner(vocabulary, Random(0)), position)
    misses = rehearsal.play_out(rehearsal.new_player(CleverPlayer)).misses
    return max(DEFAULT_LIVES, len(misses) + 1 + _SPARE_LIVES), True
