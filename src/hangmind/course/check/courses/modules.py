"""The course `modules`: `Hangman.py` with its three functions, two executioners and two players."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice, pairwise, zip_longest
from random import Random

from hangmind.course.check.games import in_pairs, singly, tied, unplayed
from hangmind.course.check.judge import RULED_OUT, CheckedGame
from hangmind.course.check.model import Check, GameScript, Mistake, Subject, either, expect, wrong
from hangmind.course.check.recorder import CallRecorder, shown
from hangmind.game.alphabet import BLANK
from hangmind.game.languages import LATIN
from hangmind.game.patterns import Places, filled, places_of, shape_of
from hangmind.game.position import Position, Turn
from hangmind.game.text import counted
from hangmind.strategies.external.limits import Failure, FailureKind
from hangmind.strategies.external.loader import EXECUTIONER_FUNCTIONS, PLAYER_FUNCTIONS, Call
from hangmind.strategies.external.student import Answers, PythonProgram

# Hangman.py

_MOST_CALLS = 100


def _boards(game: GameScript) -> Iterator[tuple[str, str, str]]:
    """Each guess, with the board before and after it."""
    before = shape_of(game.secret)
    for letter in game.guesses:
        after = filled(before, letter, places_of(letter, game.secret))
        yield letter, before, after
        before = after


def _updates(recorder: CallRecorder, game: GameScript) -> None:
    for letter, before, after in _boards(game):
        recorder.guesses.append(letter)
        board = recorder.call("updateKnowledge", letter, game.secret, list(before))
        hints = []
        if isinstance(board, list) and len(board) == len(after):
            if any(old not in (BLANK, new) for old, new in zip(before, board, strict=True)):
                hints.append("Letters found earlier are lost: start from `knowledge`.")
            elif 0 < board.count(letter) < after.count(letter):
                hints.append("Only one copy of the letter is filled in. `index` finds just one.")
        expect(list(after), board, *hints)


def _verdict(
    recorder: CallRecorder, function: str, argument: list[str] | int, truth: bool, hint: str
) -> set[str]:
    """The lines that the call prints, apart from echoes of its argument and its result."""
    expect(truth, recorder.call(function, argument), hint)
    printed = recorder.take_printed()
    if truth and not printed.strip():
        raise Mistake("a printed message", "nothing printed", "Print before returning True.")
    board = [" ".join(argument), "".join(argument)] if isinstance(argument, list) else []
    for echo in (str(argument), *board, "True", "False"):
        printed = re.sub(rf"(?<!\w){re.escape(echo)}(?!\w)", "", printed)
    return set(filter(None, map(str.strip, printed.splitlines())))


def _announces_only_the_end(at_the_end: set[str], before: set[str]) -> None:
    if at_the_end and at_the_end <= before:
        raise Mistake(
            "a message only when the result is True",
            f"{shown(max(sorted(at_the_end), key=len))} when it is False too",
            "The message is printed on every turn: move the print inside the `if`.",
        )


def _sees_a_win(recorder: CallRecorder, game: GameScript) -> None:
    hint = "The game is won when no '_' is left anywhere on the board."
    at_the_end = _verdict(recorder, "isGameWon", list(game.secret), True, hint)
    for board in (shape_of(game.secret), *(after for *_, after in _boards(game))):
        printed = _verdict(recorder, "isGameWon", list(board), BLANK not in board, hint)
        if BLANK in board:
            _announces_only_the_end(at_the_end, printed)


def _sees_a_loss(recorder: CallRecorder, game: GameScript) -> None:
    if game.words:
        _runs_the_game(recorder, game)
        return
    hint = "The game is lost when exactly 0 misses are left: not at 1, and not only below 0."
    at_the_end = _verdict(recorder, "isGameLost", 0, True, hint)
    _announces_only_the_end(at_the_end, _verdict(recorder, "isGameLost", game.turns, False, hint))


def _runs_the_game(recorder: CallRecorder, game: GameScript) -> None:
    """The kit's `playGame` comes finished. If it was handed in, it must still work."""
    program = recorder.program
    assert isinstance(program, PythonProgram)
    if not (recorder.passed("update") and recorder.passed("won") and recorder.takes("playGame", 2)):
        return
    letters = list(dict.fromkeys((*game.guesses, *game.secret, *LATIN)))
    answers: Answers = {
        **dict.fromkeys(EXECUTIONER_FUNCTIONS, [game.secret] * _MOST_CALLS),
        **dict.fromkeys(PLAYER_FUNCTIONS, [None] * _MOST_CALLS),
        "getGuess": letters,
    }
    if not program.stand_in(["Executioner", "Player"], answers):
        return
    try:
        recorder.call("playGame", list(game.words), game.turns)
    except Failure as failure:
        if failure.kind is FailureKind.INPUT:
            return
        if failure.kind is not FailureKind.EXIT or not program.is_running:
            raise
    due = [*map(_worded, _calls_due(game, letters))]
    heard = [*filter(None, map(_worded, program.heard()))]
    if heard == due[:-1]:  # the player need not hear the last answer
        return
    for expected, actual in zip_longest(due, heard, fillvalue="the end of the game"):
        if expected != actual:
            raise Mistake(expected, actual, "playGame was changed: put the given one back.")


def _calls_due(game: GameScript, letters: list[str]) -> Iterator[list[object]]:
    """What `playGame` should ask of the two opponents, if the player guesses these letters."""
    position = game.start()
    yield ["startStrategy", position.pattern, game.words]
    for number, letter in enumerate(letters):
        if position.is_over:
            return
        yield ["getGuess", letters[:number]]
        yield ["updateSecret", letter]
        position = position.after_letter(letter, places_of(letter, game.secret))
        yield ["updateStrategy", position.turns[-1].hit, position.pattern]


def _worded(call: list[object]) -> str:
    """A call to an opponent, in the same words whichever collections it was given."""
    match call:
        case ["chooseSecretWord", _]:
            return ""
        case ["startStrategy", Collection() as board, _]:
            return f"startStrategy with {''.join(map(str, board))}"
        case ["getGuess", Collection() as guesses]:
            return f"getGuess with {sorted(map(str, guesses))}"
        case ["updateStrategy", hit, Collection() as board]:
            return f"updateStrategy with {bool(hit)} and {''.join(map(str, board))}"
    return f"{call[0]} with {', '.join(map(shown, call[1:]))}"


def _losses(rng: Random) -> Iterator[tuple[GameScript]]:
    yield from ((GameScript((), "", turns=turns),) for turns in range(1, 27))
    for (game,) in islice(_secrets(rng), 12):
        yield (game._replace(turns=rng.choice((1, 2, 3, 8))),)


def _secrets(rng: Random) -> Iterator[tuple[GameScript]]:
    return ((game._replace(words=(game.secret,)),) for (game,) in singly(rng))


HANGMAN = Subject(
    "Hangman",
    ("updateKnowledge", "isGameWon", "isGameLost"),
    [
        Check("update", "updateKnowledge fills in every copy", _updates, _secrets),
        Check("won", "isGameWon sees a win and says so", _sees_a_win, _secrets),
        Check("lost", "isGameLost sees a loss and says so, in playGame too", _sees_a_loss, _losses),
    ],
    is_main_program=True,
)


# The executioners

# With this many draws for each of five words, a fair draw skips one less than once in 10**19.
_DRAWS_A_WORD = 50

_UNSAVED = "Does chooseSecretWord save what it chose, and say `global`?"


def _secret(recorder: CallRecorder, game: GameScript, function: str, argument: object) -> str:
    secret = recorder.call(function, argument)
    if not isinstance(secret, str) or secret not in game.words:
        hints = [_UNSAVED] if secret == "" else []
        if isinstance(secret, str) and "_" in secret:
            hints = ["It returns a pattern. Return one of the words that fit the pattern."]
        raise wrong("a word from the list", secret, *hints)
    return str(secret)


def _choose(recorder: CallRecorder, game: GameScript) -> str:
    return _secret(recorder, game, "chooseSecretWord", list(game.words))


def _keeps_its_word(recorder: CallRecorder, game: GameScript) -> None:
    secret = _choose(recorder, game)
    for letter in game.guesses:
        recorder.guesses.append(letter)
        if (later := _secret(recorder, game, "updateSecret", letter)) != secret:
            raise wrong(repr(secret), later, "The secret is drawn again instead of remembered.")


def _draws_every_word(recorder: CallRecorder, game: GameScript) -> None:
    draws = _DRAWS_A_WORD * len(game.words)
    drawn = {_choose(recorder, game) for _ in range(draws)}
    if never := set(game.words) - drawn:
        raise Mistake(
            "every word to be drawn sometimes",
            f"never {either(never)} in {draws} games",
            "The word is not drawn at random from the whole list. Is an index off by one?",
        )


def _five_words(rng: Random) -> Iterator[tuple[GameScript]]:
    yield (GameScript(("noon", "bee", "pick", "level", "banana"), "noon"),)


def _chooses_afresh(recorder: CallRecorder, game: GameScript) -> None:
    _keeps_its_word(recorder, game if recorder.passed("keeps") else game._replace(guesses=()))


class CleverGame(CheckedGame):
    blank = BLANK
    consistency_check = "consistent"

    def begin(self) -> None:
        self.position = self.script.start(len(_choose(self.recorder, self.script)))

    def answer(self, typed: str) -> Places:
        secret = _secret(self.recorder, self.script, "updateSecret", typed)
        if conflict := self.position.objection(secret):
            raise Mistake(
                either(self.position.candidates),
                f"{secret!r}, but {conflict}",
                RULED_OUT
                + (
                    "save the family that is kept, and split only that at the next guess."
                    if len(secret) == len(self.position.pattern)
                    else "those of another length than the first secret."
                ),
            )
        return places_of(typed, secret)

    def check_length(self) -> None:
        length, lengths = len(self.position.pattern), self.position.vocabulary.lengths
        commonest = self.position.vocabulary.commonest_length()
        if lengths[length] < lengths[commonest]:
            longest = ["It takes the longest words, not the length with the most words."]
            raise Mistake(
                f"length {commonest}, with {counted(lengths[commonest], 'word')}",
                f"length {length}, with {lengths[length]}",
                *(longest if length == max(lengths) else []),
                "The first secret must come from the length that the most words have.",
            )


SIMPLE_EXECUTIONER = Subject(
    "SimpleExecutioner",
    EXECUTIONER_FUNCTIONS,
    [
        Check("keeps", "keeps one word from the list", _keeps_its_word, singly, real_size=True),
        Check("afresh", "starts each game afresh", _chooses_afresh, in_pairs),
        Check("random", "draws its word at random", _draws_every_word, _five_words),
    ],
)

CLEVER_EXECUTIONER = Subject(
    "CleverExecutioner",
    EXECUTIONER_FUNCTIONS,
    [
        CleverGame.check(
            "length", "opens with the commonest length", unplayed, CleverGame.check_length
        ),
        CleverGame.check("consistent", "never contradicts an earlier answer"),
        CleverGame.check("largest", "keeps the largest family"),
        CleverGame.check("ties", "breaks ties by revealing the least", tied),
        CleverGame.check("afresh", "starts each game afresh", in_pairs),
    ],
)


# The players

# A fair player falls short of either bound less than once in 10**12 runs.
_RANDOM_GAMES = 150
_FEWEST_LETTERS = 18
_MOST_REPEATS = 35
_RANDOM_TURNS = 5
# Between them these words need every letter, so a gap in the alphabet shows.
_PANGRAM = ("cwm", "fjord", "bank", "glyphs", "vext", "quiz")


def _fills(turn: Turn, word: str) -> bool:
    return all(word[place] == turn.guess for place in turn.places)


_MISCOUNTED = "Words are kept that the board rules out, or dropped though they fit."
_LOOSE_FILTERS: dict[str, Callable[[Turn, str], bool]] = {
    RULED_OUT + "a hit shows every copy of the letter, so no blank can hold another.": (
        lambda turn, word: _fills(turn, word) if turn.hit else turn.allows(word)
    ),
    RULED_OUT + "after a miss, every word that holds the letter must go.": (
        lambda turn, word: not turn.hit or turn.allows(word)
    ),
    RULED_OUT + "after a hit, the letter must stand exactly where the board shows it.": (
        lambda turn, word: (turn.guess in word) == turn.hit
    ),
    RULED_OUT + "a hit must narrow the words too.": lambda turn, word: (
        turn.hit or turn.allows(word)
    ),
    RULED_OUT + "no blank can hold a letter that was guessed, hit or miss.": _fills,
    RULED_OUT + "the list never shrinks. Does updateStrategy save it, and say `global`?": (
        lambda turn, word: True
    ),
}


def _play_as_player(
    recorder: CallRecorder,
    game: GameScript,
    judge: Callable[[GameScript, Position, str], None] | None = None,
    turns: int = 26,
) -> None:
    position = game.start()
    news: Call = "startStrategy", list(position.pattern), list(game.words)
    while True:
        guess = _new_letter(recorder, position, news)
        if judge:
            judge(game, position, guess)
        position = position.after_letter(guess, places_of(guess, game.secret))
        if position.is_over or len(position.turns) == turns:
            return
        news = "updateStrategy", position.turns[-1].hit, list(position.pattern)


def _new_letter(recorder: CallRecorder, position: Position, news: Call) -> str:
    """Tell the player the `news`, and ask for its guess."""
    tried = [turn.guess for turn in position.turns]
    _, guess = recorder.call_each([news, ("getGuess", tried)])
    if not isinstance(guess, str) or len(guess) != 1 or guess not in LATIN:
        capital = isinstance(guess, str) and guess.isupper()
        hints = ["The words are in lower case, so a capital always misses."] if capital else []
        raise wrong("one letter from 'a' to 'z'", guess, *hints)
    recorder.guesses.append(str(guess))
    if guess in tried:
        raise wrong("a letter not guessed before", guess, "Letters in `guesses` are not skipped.")
    return str(guess)


def _in_most_words(game: GameScript, position: Position, guess: str) -> None:
    coverage = position.candidates.coverage(position.untried)
    best = _leaders(coverage)
    if guess not in best:
        hints = [hint for hint, counts in _slips(game, position) if guess in _leaders(counts)]
        if position.turns and not hints:
            hints = [_MISCOUNTED]
        raise Mistake(
            f"{either(best)}, in {coverage[best[0]]} of the "
            f"{counted(len(position.candidates), 'word')} still possible",
            f"{guess!r}, in {coverage.get(guess, 0)}",
            *hints,
        )


def _opens(recorder: CallRecorder, game: GameScript) -> None:
    _play_as_player(recorder, game, _in_most_words, turns=1)


def _narrows(recorder: CallRecorder, game: GameScript) -> None:
    _play_as_player(recorder, _countable(recorder, game), _in_most_words)


def _breaks_ties(recorder: CallRecorder, game: GameScript) -> None:
    turns = 26 if recorder.passed("narrows") else 1
    _play_as_player(recorder, _countable(recorder, game), _first_of_the_best, turns)


def _is_clever_afresh(recorder: CallRecorder, game: GameScript) -> None:
    judge = _first_of_the_best if recorder.passed("ties") else _in_most_words
    _play_as_player(
        recorder, _countable(recorder, game), judge, 26 if recorder.passed("narrows") else 1
    )


def _countable(recorder: CallRecorder, game: GameScript) -> GameScript:
    """For a player that counts wrongly, words on which the usual slips make no difference."""
    if recorder.passed("opening"):
        return game
    words = [word for word in game.words if len(set(word)) == len(word) == len(game.secret)]
    words = words or ["pick", "trio"]
    return game._replace(words=tuple(words), secret=words[0])


def _first_of_the_best(game: GameScript, position: Position, guess: str) -> None:
    _in_most_words(game, position, guess)
    best = _leaders(position.candidates.coverage(position.untried))
    if guess != best[0]:
        raise Mistake(
            f"{best[0]!r}, the first in the alphabet of the letters that tie: {', '.join(best)}",
            repr(guess),
            "Ties go to the wrong letter. "
            "Among letters in equally many words, take the first in the alphabet.",
        )


def _leaders(counts: dict[str, int]) -> list[str]:
    most = max(counts.values(), default=0)
    return sorted(letter for letter in counts if counts[letter] == most)


def _slips(game: GameScript, position: Position) -> Iterator[tuple[str, dict[str, int]]]:
    """Each typical slip, with the counts that a player who made it would have."""

    def count(words: Iterable[Iterable[str]]) -> dict[str, int]:
        return Counter(letter for word in words for letter in word if letter in position.untried)

    yield (
        "Copies are counted instead of words: a word that holds a letter twice counts once.",
        count(position.candidates),
    )
    fitting = [word for word in game.words if all(turn.allows(word) for turn in position.turns)]
    yield RULED_OUT + "those of another length than the secret.", count(map(set, fitting))
    coverage = position.coverage()
    # Past the first guess, nearly any wrong letter would look like this slip.
    for letters in () if position.turns else (coverage, position.untried):
        yield (
            "It takes the letter in the fewest words, not the most.",
            {letter: -coverage.get(letter, 0) for letter in letters},
        )
    for hint, keeps in _LOOSE_FILTERS.items():
        words = game.start().candidates
        kept = (word for word in words if all(keeps(turn, word) for turn in position.turns))
        yield hint, count(map(set, kept))


def _is_simple_afresh(recorder: CallRecorder, game: GameScript) -> None:
    _play_as_player(recorder, game, turns=26 if recorder.passed("new") else 1)


def _guesses_at_random(recorder: CallRecorder, game: GameScript) -> None:
    # One fixed seed for many games is random enough; so is one shuffle as the file loads.
    for reloads in (False, True):
        games = []
        for _ in range(_RANDOM_GAMES):
            recorder.forget()
            if reloads:
                recorder.reload()
            _play_as_player(recorder, game, turns=_RANDOM_TURNS if recorder.passed("new") else 1)
            games.append("".join(recorder.guesses))
        if not (bias := next(_biases(games), None)):
            return
    raise Mistake(
        "every untried letter to be as likely as the next",
        f"{bias} of {_RANDOM_GAMES} games",
        "The letter is not drawn at random from all that are left.",
    )


def _biases(games: list[str]) -> Iterator[str]:
    turns = list(zip(*games, strict=False))
    for number, letters in enumerate(turns, 1):
        ((letter, count),) = Counter(letters).most_common(1)
        if count > _MOST_REPEATS:
            yield f"{letter!r} as guess {number} in {count}"
        if len(set(letters)) < _FEWEST_LETTERS:
            yield f"only {len(set(letters))} different letters as guess {number}"
    for number, (before, after) in enumerate(pairwise(turns), 1):
        steps = Counter(ord(b) - ord(a) for a, b in zip(before, after, strict=True))
        if (count := max(steps.values())) > _MOST_REPEATS:
            yield f"the same step through the alphabet after guess {number} in {count}"


def _whole_alphabet(rng: Random) -> Iterator[tuple[GameScript]]:
    for secret in _PANGRAM * 3:
        yield (GameScript(_PANGRAM, secret),)


def _one_game(rng: Random) -> Iterator[tuple[GameScript]]:
    yield (GameScript(_PANGRAM, "glyphs"),)


SIMPLE_PLAYER = Subject(
    "SimplePlayer",
    PLAYER_FUNCTIONS,
    [
        Check(
            "new",
            "guesses a new letter each turn",
            _play_as_player,
            _whole_alphabet,
            real_size=True,
        ),
        Check("afresh", "starts each game afresh", _is_simple_afresh, in_pairs),
        Check("random", "guesses at random", _guesses_at_random, _one_game),
    ],
)

CLEVER_PLAYER = Subject(
    "CleverPlayer",
    PLAYER_FUNCTIONS,
    [
        Check("opening", "opens with the letter in the most words", _opens, singly),
        Check("narrows", "keeps only the words that fit", _narrows, singly, real_size=True),
        Check("ties", "breaks ties by the alphabet", _breaks_ties, singly),
        Check("afresh", "starts each game afresh", _is_clever_afresh, in_pairs),
    ],
)
