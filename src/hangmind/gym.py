"""Hangmind as a Gymnasium environment. Importing this registers `Hangman-v0`.

Against an executioner that keeps its word, a step of many games is a few operations on arrays.
"""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hangmind.api import Words, as_vocabulary
from hangmind.game.alphabet import BLANK
from hangmind.game.errors import Contradiction
from hangmind.game.patterns import spaced
from hangmind.game.position import DEFAULT_LIVES, Outcome, Position, check_lives
from hangmind.strategies.base import ExecutionerFactory
from hangmind.strategies.match import Match
from hangmind.strategies.registry import EXECUTIONERS, Traits

try:
    from gymnasium import Env, register, spaces
    from gymnasium.error import InvalidAction, ResetNeeded
    from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError("The environment needs Gymnasium: pip install gymnasium") from error

Observation = dict[str, Any]
Info = dict[str, Any]

Array = NDArray[Any]


class HangmanEnv(Env[Observation, np.int64]):
    """An action is a letter's index in `letters`. The reward is 1 for a win, and otherwise 0."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own field)

    def __init__(
        self,
        words: Words = "en",
        executioner: str | ExecutionerFactory = "simple",
        length: int | None = None,
        lives: int = DEFAULT_LIVES,
        render_mode: str | None = None,
    ) -> None:
        check_lives(lives)
        self.vocabulary, self.length, self.lives = as_vocabulary(words), length, lives
        self.traits = Traits()
        if isinstance(executioner, str):
            self.traits = EXECUTIONERS.traits(executioner)
            executioner = EXECUTIONERS.find(executioner)
        self.executioner = executioner
        self.render_mode = render_mode
        self.letters = self.vocabulary.alphabet.letters
        self.width = max(len(each.word_index.shape) for each in self.vocabulary.openings(length))
        count = len(self.letters)
        self.blank, self._other, self._padding = count, count + 1, count + 2
        self._codes = {key: code for code, key in enumerate(self.letters + BLANK)}
        self.action_space = spaces.Discrete(count)
        self.observation_space = spaces.Dict(
            board=spaces.MultiDiscrete([self._padding + 1] * self.width),
            lives=spaces.Discrete(lives + 1),
            tried=spaces.MultiBinary(count),
        )
        self._match: Match | None = None
        self._tried = np.zeros(count, np.int8)

    @property
    def position(self) -> Position:
        """The game as it stands."""
        return self._started().position

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._match = Match.open(
            self.vocabulary,
            self.executioner,
            lives=self.lives,
            length=self.length,
            seed=int(self.np_random.integers(2**63)),
        )
        if len(opening := self.position.opening) > self.width:
            raise Contradiction(f"The board has {self.width} places, too few for {opening!r}.")
        self._tried[:] = 0
        return self._observe()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        match, index = self._started(), int(action)
        if match.position.is_over:
            raise ResetNeeded("The game is over. Call reset() for another.")
        if index != action or not 0 <= index < len(self.letters):
            raise InvalidAction(f"An action is from 0 to {len(self.letters) - 1}, not {action}.")
        if self._tried[index]:
            # The referee would refuse a repeat, and an agent with no mask would never finish.
            match.advance(replace(match.position, lives=match.position.lives - 1))
        else:
            match.guess(self.letters[index])
            self._tried[index] = 1
        observation, info = self._observe()
        position = match.position
        return observation, float(position.outcome is Outcome.WON), position.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The untried letters, under the name that Stable-Baselines3's MaskablePPO looks for."""
        return np.logical_not(self._tried)

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        position = self.position
        missed = "".join(position.misses)
        return f"{spaced(position.pattern)}   lives: {position.lives}   missed: {missed}"

    def encode(self, pattern: str) -> list[int]:
        """A pattern or a word as a row of the board."""
        codes = [self._codes.get(key, self._other) for key in pattern]
        return codes + [self._padding] * (self.width - len(codes))

    def _started(self) -> Match:
        if self._match is None:
            raise ResetNeeded("Call reset() to start a game.")
        return self._match

    def _observe(self) -> tuple[Observation, Info]:
        position = self.position
        board = np.array(self.encode(position.pattern), np.int64)
        info: Info = {"action_mask": 1 - self._tried}
        if position.secret is not None:
            info["word"] = position.secret
        return {
            "board": board,
            "lives": np.int64(position.lives),
            "tried": self._tried.copy(),
        }, info


def make_vector(
    num_envs: int,
    words: Words = "en",
    executioner: str | ExecutionerFactory = "simple",
    **rules: Any,
) -> VectorEnv[Any, Any, Any]:
    """The fast form where the executioner keeps its word, and else Gymnasium's loop."""
    make_single = partial(HangmanEnv, as_vocabulary(words), executioner, **rules)
    single = make_single()
    if single.traits.keeps_word and not single.render_mode:
        return KeptWordsEnv(single, num_envs)
    return SyncVectorEnv([make_single] * num_envs)


class KeptWordsEnv(VectorEnv[Observation, Array, Array]):
    """Plays as `num_envs` copies of `single` would. A finished game restarts at its next step."""

    def __init__(self, single: HangmanEnv, num_envs: int) -> None:
        self.num_envs, self.letters, self._single = num_envs, single.letters, single
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, num_envs)
        self.observation_space = batch_space(single.observation_space, num_envs)

        # These have a row for each word of the list.
        vocabulary, count = single.vocabulary, len(self.letters)
        keys = vocabulary.listed(single.length)
        self._numbers = {key: number for number, key in enumerate(keys)}
        self._spellings = np.array([*map(vocabulary.spell, keys)], object)
        weights = np.array([*map(vocabulary.weight, keys)])
        if not weights.any():
            weights = np.ones_like(weights)
        self._totals = np.cumsum(weights)
        self._rows = np.array([*map(single.encode, keys)], np.min_scalar_type(count + 2))
        holds = np.zeros((len(keys), count + 3), bool)
        np.put_along_axis(holds, self._rows, True, axis=1)
        self._holds = holds[:, :count].copy()  # the other columns are for the codes of non-letters
        self._distinct = self._holds.sum(axis=1)

        # These have a row for each game.
        self._games = np.arange(num_envs)
        self._words = np.zeros(num_envs, np.int64)
        self._secrets = self._rows[self._words]
        self._boards = self._secrets.copy()
        self._tried = np.zeros((num_envs, count), np.int8)
        self._hidden = self._holds[self._words]
        """For each game and letter, whether it is in the secret and not yet found."""
        self._first_cells = self._games * count
        """Where each game's row starts, when `_hidden` or `_tried` is taken as one flat array."""
        self._lives = np.zeros(num_envs, np.int64)
        self._unfound = np.zeros(num_envs, np.int64)
        """How many different letters each game has still to find."""
        self._over: Array | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        wanted = (options or {}).get("reset_mask")
        if self._over is None or wanted is None:
            self._over, wanted = np.zeros(self.num_envs, bool), self._games
        self._restart(self._games[wanted])
        self._over[wanted] = False
        return self._observe()

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        if self._over is None:
            raise ResetNeeded("Call reset() to start the games.")
        actions, last = np.asarray(actions), len(self.letters) - 1
        is_sound = actions.shape == self._games.shape and actions.dtype.kind in "iu"
        # As unsigned numbers, negative ones are too large.
        if not is_sound or actions.astype(np.uint64).max() > last:
            raise InvalidAction(f"The actions are {self.num_envs} integers from 0 to {last}.")
        self._guess(actions.astype(self._secrets.dtype))
        if len(ended := self._over.nonzero()[0]):
            self._restart(ended)

        won = self._unfound == 0
        self._over = over = won | (self._lives == 0)
        observation, info = self._observe()
        if len(ended := over.nonzero()[0]):
            words = np.empty(self.num_envs, object)
            words[ended] = self._spellings[self._words[ended]]
            info |= {"word": words, "_word": over.copy()}
        return observation, won.astype(np.float64), over.copy(), np.zeros(len(over), bool), info

    def _guess(self, letters: Array) -> None:
        np.copyto(self._boards, self._secrets, where=self._secrets == letters[:, None])
        cells = self._first_cells + letters
        hit = self._hidden.take(cells)
        self._hidden.put(cells, False)
        self._tried.put(cells, 1)
        # A true value counts as 1.
        self._unfound -= hit
        self._lives -= ~hit

    def _restart(self, games: Array) -> None:
        self._words[games] = words = self._draw(len(games))
        self._secrets[games] = rows = self._rows.take(words, axis=0)
        self._hidden[games] = self._holds.take(words, axis=0)
        self._boards[games] = np.maximum(rows, self._single.blank)  # letters have the lowest codes
        self._tried[games] = 0
        self._lives[games] = self._single.lives
        self._unfound[games] = self._distinct[words]

    def _draw(self, count: int) -> Array:
        """The numbers of so many new secrets."""
        single = self._single
        if single.traits.draws_by_weight:  # the same draw, for all the games at once
            points: Array = self.np_random.random(count) * self._totals[-1]
            return self._totals.searchsorted(points)
        rng, keys = Random(int(self.np_random.integers(2**63))), []
        for _ in range(count):
            executioner = single.executioner(single.vocabulary, rng)
            executioner.open(single.length)
            keys.append(single.vocabulary.alphabet.keys(executioner.secret or ""))
        return np.array([self._numbers[key] for key in keys], np.int64)

    def _observe(self) -> tuple[Observation, Info]:
        observation = {
            "board": self._boards.astype(np.int64),
            "lives": self._lives.copy(),
            "tried": self._tried.copy(),
        }
        everyone = np.ones(self.num_envs, bool)
        return observation, {"action_mask": 1 - self._tried, "_action_mask": everyone}


register(
    "Hangman-v0",
    entry_point="hangmind.gym:HangmanEnv",
    vector_entry_point="hangmind.gym:make_vector",
)
