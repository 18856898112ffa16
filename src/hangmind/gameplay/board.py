"""What a screen may show of a round. Whatever is not here, a face must not reveal."""

from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

from hangmind.game.alphabet import Alphabet
from hangmind.game.patterns import standing_alone
from hangmind.game.position import Outcome, Position
from hangmind.gameplay.hints import CLUE, Hint, standing
from hangmind.gameplay.levels import list_category
from hangmind.gameplay.round import Round
from hangmind.solver import Bounds
from hangmind.strategies.registry import HUMAN

KeyState = Literal["untried", "hit", "miss"]


@dataclass(frozen=True)
class Key:
    """One key of an on-screen keyboard."""

    letter: str
    """What to send as a guess."""
    label: str
    """The letter's capital, by the rules of the language."""
    state: KeyState
    """Whether it has been guessed, and with what result."""


@dataclass(frozen=True)
class BoardFacts:
    """The plain facts of a board. Each is a key of the HTTP API, and so is kept for good."""

    level: str
    """A level of the catalogue, `daily` or `mind`; `custom` in a challenge."""
    language: str
    """The language's code, such as `en`."""
    language_name: str
    """What the language calls itself."""
    direction: Literal["ltr", "rtl"]
    """The way that the board is read."""
    list: str | None
    """The bundled list that the game draws on."""
    day: str | None
    """The date of a daily puzzle, as YYYY-MM-DD."""
    pattern: str
    """`_` for each blank, and lower-case keys for the letters found."""
    spelled: str
    """The pattern with its accents and capitals, wherever they give nothing away."""
    keys: tuple[Key, ...]
    """Every letter that may be guessed, in the alphabet's order."""
    misses: tuple[str, ...]
    """The wrong letters and words, oldest first."""
    lives: int
    """The lives left. The game is lost at 0."""
    starting_lives: int
    """With N lives, the Nth miss loses."""
    outcome: Outcome
    """For the side that guesses."""
    assisted: bool
    """Has the player taken a hint, or undone a guess?"""
    practice: bool
    """Was it dealt as a practice game, which allows undo?"""
    can_undo: bool
    """Is there a turn that may be taken back now?"""
    awaits_verdict: bool
    """True from the end of a mystery until the player says whether it cheated."""
    in_mind: bool
    """Does the computer guess a word that a person keeps in mind?"""
    can_play_on: bool
    """Is it lost against a cheat that has words left? `wording` then keeps `secret` back."""
    played_on: bool
    """Is it being played beyond its loss? It then has no lives, and ends as lost again."""
    awaits_par: bool
    """Has a game against a cheat ended, with its par not yet asked for?"""
    par: int | None
    """The most misses that perfect play needs on this board, once that is proven."""
    proven: bool
    """False once a perfect opponent has had to move, or to give fair lives, without a proof."""
    secret: str | None
    """Null until the game is over."""
    spelled_secret: str | None
    """The secret with one character for each place: `œ` is written `oe`."""
    cheated: bool | None
    """Null until the game is over and any verdict is given."""
    verdict: bool | None
    """Did the player say that a mystery cheated? Null if no verdict has been given."""
    clue: str | None
    """The clue with its answer masked, from when it is given until the game is over."""
    out_of_time: bool
    """Was it lost because a challenge's time for the word ran out?"""


class Rivals(NamedTuple):
    player: str
    executioner: str


@dataclass(frozen=True)
class Board(BoardFacts):
    """The facts, and what it takes to put them into words."""

    position: Position
    level_title: str
    par_bounds: Bounds | None
    """What is known of par, proven or not."""
    scored: bool
    """Is it a game whose misses are worth sharing?"""
    miss_labels: tuple[str, ...]
    """The misses in capitals."""
    hints: tuple[Hint, ...]
    by_spelling: bool
    """Is the guesser a computer that has run out of listed words?"""
    person_guesses: bool
    rivals: Rivals | None
    """Their names, if the computer plays both sides."""
    fixed: bool
    """Does the player know that there is one word?"""
    dodges: bool
    """Is it over, and was there never a word?"""
    spellings: tuple[str, ...]
    """The secret, once it is to be shown. A word kept in mind may have several."""
    category: str | None
    definition: str | None

    def facts(self) -> dict[str, Any]:
        """The values of `BoardFacts`, by name."""
        return {field.name: getattr(self, field.name) for field in fields(BoardFacts)}


def board_of(game: Round) -> Board:
    position, fixed = game.position, game.known_secret
    vocabulary, alphabet = position.vocabulary, position.vocabulary.alphabet
    secret = position.secret
    is_named = position.is_over and not game.can_play_on  # playing on may end on another word
    spelling, spellings = (secret, game.spellings) if is_named else (fixed, ())
    par = game.par if position.is_over else None
    hints = () if position.is_over else tuple(standing(game.hints, position))
    return Board(
        level=game.level.name,
        language=alphabet.language.code,
        language_name=alphabet.language.name,
        direction=alphabet.language.direction,
        list=vocabulary.name if vocabulary.edition else None,
        day=game.setup.day,
        pattern=position.pattern,
        spelled=alphabet.respell(position.pattern, spelling) if spelling else position.pattern,
        keys=_keys(position),
        misses=position.misses,
        lives=game.recorded.lives,
        starting_lives=game.recorded.starting_lives,
        outcome=game.recorded.outcome if position.is_over else Outcome.UNFINISHED,
        assisted=game.assisted,
        practice=game.is_practice,
        can_undo=game.can_undo,
        awaits_verdict=game.awaits_verdict,
        in_mind=game.setup.in_mind,
        can_play_on=game.can_play_on,
        played_on=game.lost is not None,
        awaits_par=game.awaits_par,
        par=par.upper if par and par.proven else None,
        proven=game.proven,
        secret=secret,
        spelled_secret=secret and alphabet.respell(alphabet.keys(secret), secret),
        cheated=game.cheated if game.is_settled else None,
        verdict=game.verdict,
        clue=next((str(hint.value) for hint in hints if hint.kind == CLUE), None),
        out_of_time=game.out_of_time,
        position=position,
        level_title=game.level.title,
        par_bounds=par,
        scored=game.is_scored,
        miss_labels=tuple(_label(miss, alphabet) for miss in position.misses),
        hints=hints,
        by_spelling=game.goes_by_spelling,
        person_guesses=game.setup.player == HUMAN,
        rivals=_rivals(game),
        fixed=fixed is not None,
        dodges=game.is_settled and game.dodges,
        spellings=spellings,
        category=list_category(vocabulary) or (vocabulary.categories.get(fixed) if fixed else None),
        definition=_definition(game, spellings),
    )


def _rivals(game: Round) -> Rivals | None:
    rivals = Rivals(game.setup.player, game.setup.executioner)
    return None if HUMAN in rivals else rivals


def _label(guess: str, alphabet: Alphabet) -> str:
    capitals = alphabet.upper(guess)
    return standing_alone(capitals) if len(guess) == 1 else capitals


def _keys(position: Position) -> tuple[Key, ...]:
    alphabet = position.vocabulary.alphabet
    states: dict[str, KeyState] = {
        turn.guess: "hit" if turn.hit else "miss" for turn in position.turns
    }
    labels = map(standing_alone, alphabet.upper(alphabet.letters))
    return tuple(
        Key(letter, label, states.get(letter, "untried"))
        for letter, label in zip(alphabet.letters, labels, strict=True)
    )


def _definition(game: Round, spellings: tuple[str, ...]) -> str | None:
    if len(spellings) != 1:
        return None
    return game.setup.clue or game.position.vocabulary.clue(spellings[0])
