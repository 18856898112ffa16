"""What the JSON API answers. Every name here is a promise."""

from functools import lru_cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from hangmind.game.position import Outcome
from hangmind.pastime.board import board_of
from hangmind.pastime.review import Review, Step
from hangmind.pastime.round import Round
from hangmind.pastime.themes import Theme
from hangmind.words import bundled


class View(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Problem(View):
    code: str
    message: str
    """Fit to show to a person."""


class Refusal(View):
    error: Problem


class Health(View):
    version: str


class Key(View):
    letter: str
    label: str
    state: Literal["untried", "hit", "miss"]


class Wording(View):
    """Sentences for people. Their phrasing may change from one release to the next."""

    title: str
    spoken: str
    """The pattern in words, for a screen reader."""
    lives: str
    news: str
    """What the last turn brought."""
    hints: tuple[str, ...]
    remark: str | None
    category: str | None
    definition: str | None
    closing: tuple[str, ...]
    share: str | None
    """A finished daily puzzle, without its letters."""


class Game(View):
    id: str
    revision: int
    """Rises by one with each move."""
    level: str
    language: str
    list: str | None
    """The bundled list that the game draws on."""
    theme: str
    day: str | None
    pattern: str
    """`_` for each blank, and lower-case keys for the letters found."""
    spelled: str
    """The pattern with its accents and capitals, wherever they give nothing away."""
    keys: tuple[Key, ...]
    misses: tuple[str, ...]
    lives: int
    starting_lives: int
    stage: int
    """How far the drawing has come, from 0 to 12."""
    outcome: Outcome
    assisted: bool
    can_undo: bool
    awaits_verdict: bool
    proposal: str | None
    """The computer's guess, while it is the one guessing."""
    proven: bool
    """False once a perfect opponent has had to move without a proof."""
    secret: str | None
    """Null until the game is over."""
    cheated: bool | None
    """Null until the game is over and any verdict is given."""
    verdict: bool | None
    reveal: str | None
    """The id of the reveal, once there is one."""
    wording: Wording


class Family(View):
    pattern: str
    size: int
    samples: tuple[str, ...]
    is_miss: bool
    kept: bool


class Turn(View):
    guess: str
    hit: bool
    pattern: str
    lives: int
    words_before: int
    words_after: int
    families: tuple[Family, ...]
    """The largest few, and always the one that was kept."""
    other_families: int
    other_words: int
    dodged: bool
    keepers: tuple[str, ...]
    """If this guess is proven to have thrown away a forced win, those that would have kept it."""
    title: str
    story: str
    lesson: str


class Reveal(View):
    title: str
    language: str
    theme: str
    opening: str
    outcome: Outcome
    secret: str | None
    definition: str | None
    summary: tuple[str, ...]
    turns: tuple[Turn, ...]


class LetterCount(View):
    letter: str
    count: int


class Part(View):
    pattern: str
    count: int
    words: tuple[str, ...]


class Solution(View):
    pattern: str
    count: int
    words: tuple[str, ...]
    """Up to `limit` of the words that fit, commonest first."""
    letters: tuple[LetterCount, ...]
    """How many of the words hold each untried letter, most first."""
    best: str | None
    worst: int | None
    """From `perfect`: with `best` and the right play after it, the most misses still to come."""
    proven: bool
    """Is `best` proven to cost the fewest misses in the worst case?"""
    parts: tuple[Part, ...]
    """For a phrase that the list lacks, what fits each of its words."""


class Level(View):
    name: str
    title: str
    description: str


class WordList(View):
    name: str
    title: str
    language: str
    kind: str
    count: int


class Catalogue(View):
    levels: tuple[Level, ...]
    languages: dict[str, str]
    categories: dict[str, dict[str, str]]
    """By language, each category's name and title."""
    lists: tuple[WordList, ...]
    themes: dict[str, str]


def game_view(game: Round, theme: Theme, game_id: str, revision: int, reveal_id: str) -> Game:
    board, position = board_of(game, theme), game.position
    vocabulary, proposes = position.vocabulary, game.setup.in_mind and not position.is_over
    return Game(
        id=game_id,
        revision=revision,
        level=game.level.name,
        language=vocabulary.alphabet.language.code,
        list=vocabulary.name if vocabulary.name in bundled.catalogue() else None,
        theme=theme.name,
        day=game.setup.day,
        pattern=position.pattern,
        spelled=board.pattern,
        keys=tuple(map(_key_view, board.keys)),
        misses=position.misses,
        lives=board.lives,
        starting_lives=board.starting_lives,
        stage=board.stage,
        outcome=board.outcome,
        assisted=board.assisted,
        can_undo=board.can_undo,
        awaits_verdict=board.awaits_verdict,
        proposal=game.proposal() if proposes else None,
        proven=game.proven,
        secret=board.secret,
        cheated=game.dodges if game.is_settled else None,
        verdict=game.verdict,
        reveal=reveal_id if game.is_settled else None,
        wording=Wording(
            title=board.title,
            spoken=board.spoken,
            lives=board.lives_left,
            news=board.news,
            hints=board.hints,
            remark=board.remark,
            category=board.category,
            definition=board.definition,
            closing=board.closing,
            share=board.share,
        ),
    )


# A keyboard's worth of these would otherwise be the largest cost of a guess.
_key_view = lru_cache(maxsize=2048)(Key.model_validate)


def reveal_view(game: Round, theme: Theme, review: Review) -> Reveal:
    board, position = board_of(game, theme), game.position
    return Reveal(
        title=board.title,
        language=position.vocabulary.alphabet.language.code,
        theme=theme.name,
        opening=position.opening,
        outcome=board.outcome,
        secret=review.secret,
        definition=board.definition,
        summary=review.summary,
        turns=tuple(map(_turn_view, review.steps)),
    )


def _turn_view(step: Step) -> Turn:
    return Turn.model_validate(vars(step) | vars(step.division))
