"""The game as the public sees it, and its referee."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, Self

from hangmind.game.alphabet import BLANK, is_letter
from hangmind.game.candidates import Candidates
from hangmind.game.errors import Contradiction, HangmindError, IllegalGuess, MalformedGuess
from hangmind.game.patterns import Places, filled, places_of, shape_of
from hangmind.game.text import tr, tr_plural
from hangmind.game.vocabulary import Vocabulary

DEFAULT_LIVES = 6
MOST_LIVES = 999


def check_lives(lives: int) -> None:
    if type(lives) is not int or not 1 <= lives <= MOST_LIVES:
        raise HangmindError(f"A game needs between 1 and {MOST_LIVES} lives, not {lives!r}.")


class Outcome(StrEnum):
    """How the game stands for the player."""

    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Turn:
    """A guess, its answer, and the state after it."""

    guess: str
    hit: bool
    places: Places
    pattern: str
    lives: int
    candidates: int

    def describe(self) -> str:
        """What was answered, as a clause: `'e' stands at 2, 5 only`."""
        guess = repr(self.guess)
        if len(self.guess) > 1 and self.hit:
            return tr("the word is {guess}", guess=guess)
        if len(self.guess) > 1:
            return tr("the word is not {guess}", guess=guess)
        if not self.hit:
            return tr("there is no {guess}", guess=guess)
        places = ", ".join(str(place + 1) for place in self.places)
        return tr("{guess} stands at {places} only", guess=guess, places=places)

    def allows(self, word: str) -> bool:
        """Would `word`, given as keys, have drawn this answer?"""
        if len(self.guess) > 1:
            return (word == self.guess) == self.hit
        return places_of(self.guess, word) == self.places


@dataclass(frozen=True, slots=True)
class Position:
    """Everything that both sides know. It holds no secret until the game is over.

    Each move returns a new position, or raises if the rules forbid it.
    """

    vocabulary: Vocabulary
    opening: str
    starting_lives: int
    pattern: str
    lives: int
    untried: str
    """The letters not yet guessed, in alphabetical order."""
    candidates: Candidates
    """The listed words that fit every answer so far."""
    turns: tuple[Turn, ...] = ()
    secret: str | None = None
    """The word that the executioner named at the end, in its true spelling."""

    @classmethod
    def start(cls, vocabulary: Vocabulary, opening: str, lives: int = DEFAULT_LIVES) -> "Position":
        """The position once the executioner has shown a pattern of blanks."""
        check_lives(lives)
        if not isinstance(opening, str) or BLANK not in opening or any(map(is_letter, opening)):
            raise Contradiction(f"A game opens with blanks for its letters, not with {opening!r}.")
        letters, candidates = vocabulary.alphabet.letters, vocabulary.candidates(opening)
        return cls(vocabulary, opening, lives, opening, lives, letters, candidates)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        state = {field.name: getattr(self, field.name) for field in fields(self)}
        # The vocabulary can build its own index again, so the bits are enough.
        if self.candidates.word_index is self.vocabulary.candidates(self.opening).word_index:
            state["candidates"] = self.candidates.bits
        return _unpickled, (state,)

    @property
    def outcome(self) -> Outcome:
        if BLANK not in self.pattern:
            return Outcome.WON
        return Outcome.UNFINISHED if self.lives else Outcome.LOST

    @property
    def is_over(self) -> bool:
        return not self.lives or BLANK not in self.pattern

    @property
    def misses(self) -> tuple[str, ...]:
        """The letters and words that cost a life, in the order guessed."""
        return tuple(turn.guess for turn in self.turns if not turn.hit)

    def coverage(self) -> dict[str, int]:
        """For each untried letter, how many candidates hold it: most first, then alphabetical."""
        counts = self.candidates.coverage(self.untried)
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def read(self, typed: str) -> str:
        """The guess that `typed` stands for, as keys: one letter, or a whole word that fits."""
        if self.is_over:
            raise IllegalGuess(tr("The game is over."))
        if not isinstance(typed, str):
            raise MalformedGuess(f"A guess is a letter or a word, not {typed!r}.")
        if len(typed) == 1 and typed in self.untried:
            return typed
        typed, alphabet = typed.strip(), self.vocabulary.alphabet
        keys = alphabet.keys(typed)
        if not keys.strip():
            raise MalformedGuess(tr("Type a letter, or the whole word."))
        if not any(map(is_letter, keys)):
            raise MalformedGuess(tr("{typed} is not a letter.", typed=repr(typed)))
        if foreign := [key for key in keys if is_letter(key) and key not in alphabet.letters]:
            raise MalformedGuess(
                tr("{typed} is not a letter of this game's alphabet.", typed=repr(foreign[0]))
            )
        is_ligature = len(typed) == 1 and len(keys) > 1
        if is_ligature and len(keys) != len(self.opening):
            raise MalformedGuess(
                tr(
                    "{typed} counts as the letters {keys}: guess them singly.",
                    typed=repr(typed),
                    keys=repr(keys),
                )
            )
        guess = keys if len(keys) == 1 else self._as_word(keys)
        if any(turn.guess == guess for turn in self.turns):
            raise IllegalGuess(tr("{guess} has been tried already.", guess=repr(guess)))
        if len(guess) > 1 and (conflict := self.objection(guess)):
            raise IllegalGuess(
                tr("{word} cannot be the word: {reason}.", word=repr(typed), reason=conflict)
            )
        return guess

    def _as_word(self, keys: str) -> str:
        """`keys` laid out on the board, so that nobody need retype its spaces and hyphens."""
        letters = [key for key in keys if is_letter(key)]
        stray = set(keys).difference(letters, self.opening, " -'")
        if stray or len(letters) != self.opening.count(BLANK):
            return keys
        return "".join(letters.pop(0) if shown == BLANK else shown for shown in self.opening)

    def objection(self, word: str) -> str | None:
        """Why `word`, given as keys, cannot be the secret; None if it can, listed or not."""
        if len(word) != len(self.opening):
            return tr_plural(
                "it has {count} character, and the board has {length}",
                "it has {count} characters, and the board has {length}",
                len(word),
                length=len(self.opening),
            )
        if shape_of(word) != self.opening:
            return tr("it does not have the shape {shape}", shape=repr(self.opening))
        for number, turn in enumerate(self.turns, 1):
            if not turn.allows(word):
                return tr(
                    "the answer to guess {number} was that {answer}",
                    number=number,
                    answer=turn.describe(),
                )
        return None

    def after_letter(self, letter: str, places: Places) -> "Position":
        """The position once `letter` is answered with the places where it stands."""
        letter = self.read(letter)
        if len(letter) > 1:
            raise MalformedGuess(f"{letter!r} is not a single letter.")
        places = self._blanks(places)
        pattern, untried = filled(self.pattern, letter, places), self.untried.replace(letter, "")
        if not untried and BLANK in pattern:
            raise Contradiction(
                tr(
                    "{letter} is the last letter left, so it must fill every blank.",
                    letter=repr(letter),
                )
            )
        if BLANK not in pattern and pattern in self.misses:
            raise Contradiction(
                tr("That spells {word}, which was turned down earlier.", word=repr(pattern))
            )
        candidates = self.candidates.family(letter, places)
        return self._after(letter, places, pattern, untried, candidates)

    def after_word(self, word: str, right: bool) -> "Position":
        """The position once a guess at the whole word is answered with yes or no."""
        word = self.read(word)
        if len(word) == 1:
            raise MalformedGuess(f"{word!r} is a letter, not a word.")
        if not right:
            return self._after(word, (), self.pattern, self.untried, self.candidates.without(word))
        places = places_of(BLANK, self.pattern)
        return self._after(word, places, word, self.untried, self.candidates.only(word))

    def named(self, secret: str) -> "Position":
        """The position once the executioner names its word, which must bear out every answer."""
        if not isinstance(secret, str):
            raise Contradiction(f"The secret must be a word, not {secret!r}.")
        if conflict := self.objection(self.vocabulary.alphabet.keys(secret)):
            raise Contradiction(
                tr("The secret cannot be {word}: {reason}.", word=repr(secret), reason=conflict)
            )
        return replace(self, secret=secret)

    def rewound(self, turns: int) -> "Position":
        """The position as it stood after the first `turns` turns."""
        position = Position.start(self.vocabulary, self.opening, self.starting_lives)
        for turn in self.turns[:turns]:
            position = position.after(turn.guess, turn.places)
        return position

    def after(self, guess: str, places: Places) -> "Position":
        """Either kind of move, as a turn tells it: a word is right if it fills any place."""
        if len(guess) == 1:
            return self.after_letter(guess, places)
        return self.after_word(guess, bool(places))

    def _blanks(self, places: Places) -> Places:
        """`places` in order, once each of them is known to be a blank."""
        if not isinstance(places, (tuple, list)):
            raise Contradiction(f"An answer is a tuple of places, not {places!r}.")
        for place in places:
            if type(place) is not int or not 0 <= place < len(self.pattern):
                raise Contradiction(tr("The places run from 1 to {last}.", last=len(self.pattern)))
            if self.pattern[place] != BLANK:
                raise Contradiction(
                    tr(
                        "Place {place} already holds {letter}.",
                        place=place + 1,
                        letter=repr(self.pattern[place]),
                    )
                )
        return tuple(sorted(set(places)))

    def _after(
        self, guess: str, places: Places, pattern: str, untried: str, candidates: Candidates
    ) -> "Position":
        lives = self.lives if places else self.lives - 1
        turn = Turn(guess, bool(places), places, pattern, lives, len(candidates))
        return Position(
            self.vocabulary,
            self.opening,
            self.starting_lives,
            pattern,
            lives,
            untried,
            candidates,
            (*self.turns, turn),
        )


def _unpickled(state: dict[str, Any]) -> Position:
    """Candidates that were sent as bare bits share the vocabulary's own index again."""
    if isinstance(bits := state["candidates"], int):
        word_index = state["vocabulary"].candidates(state["opening"]).word_index
        state = state | {"candidates": Candidates(word_index, bits)}
    return Position(**state)
