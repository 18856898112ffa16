"""What a game in progress asks of the solver."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any, TypeVar

from hangmind.game.candidates import Candidates
from hangmind.game.errors import HangmindError
from hangmind.game.patterns import shape_of
from hangmind.solver.book import known_worst_case
from hangmind.solver.budget import Budget, raise_if_cancelled
from hangmind.solver.loading import is_compiling
from hangmind.solver.plain import WORK_A_POSITION
from hangmind.solver.proofs import Bounds, Proof, Total, WorstCase
from hangmind.solver.search import CLEVER, EXACT, INFINITE, PLAY_BYTES, letters_of
from hangmind.solver.searchers import PrivateTable, SearcherFactory, shared_searcher
from hangmind.solver.weighted import PlainWeightedSearcher, whole_weights

PLANNING_BREADTH = 4
DEFAULT_WORK = 1_500_000
"""The positions that one question may take when it has no time limit."""

_QUICK_SHARE = 8
_ONE_LETTERS_SHARE = 1 / 5
_FIRST_LOOK = 500
_FIRST_TURN = 2_000
_MOST_SLOW_ANSWERS = 256

_T = TypeVar("_T")
_slow_answers: dict[Hashable, Any] = {}


def _bounded(question: Callable[..., _T], seconds: float | None, *arguments: Hashable) -> _T:
    """`question(budget, make_searcher, *arguments)`, within `seconds` or else `DEFAULT_WORK`.

    A finished search gives the same answer whatever its table held, but an unfinished one does
    not. So a question that is not soon settled starts again, with an empty table of its own.
    """
    raise_if_cancelled()
    if seconds is not None:
        return question(Budget(seconds), shared_searcher, *arguments)
    key = question, arguments
    answer: _T = _slow_answers.get(key, key)
    if answer is not key:
        return answer
    quick = Budget(work=DEFAULT_WORK // _QUICK_SHARE)
    answer = question(quick, shared_searcher, *arguments)
    if quick.exhausted:
        is_final, table = not is_compiling(), PrivateTable(PLAY_BYTES, first_bytes=PLAY_BYTES)
        answer = question(Budget(work=DEFAULT_WORK), table.searcher, *arguments)
        if is_final:
            if len(_slow_answers) >= _MOST_SLOW_ANSWERS:
                _slow_answers.clear()
            _slow_answers[key] = answer
    return answer


def _from_the_book(words: Candidates, make_searcher: SearcherFactory) -> WorstCase:
    """A proof of the worst case, which starts with the value if the book has it."""
    proof = WorstCase(words, None, make_searcher)
    if (value := known_worst_case(words)) is not None:
        proof.lower = proof.upper = value
    return proof


def worst_case(candidates: Candidates, seconds: float | None = None) -> Bounds:
    """The misses that perfect play takes against a perfect executioner."""
    return _bounded(_worst_case, seconds, candidates)


def _worst_case(budget: Budget, make_searcher: SearcherFactory, words: Candidates) -> Bounds:
    proof = _from_the_book(words, make_searcher)
    if not proof.bounds.proven and not proof.search(budget.part(_FIRST_TURN)):
        # Good strategies come first, in case the proof is never finished.
        proof.search(Budget(work=DEFAULT_WORK), CLEVER)
        proof.search(budget, PLANNING_BREADTH)
        proof.search(budget)
    return proof.bounds


def fair_lives(candidates: Candidates, seconds: float | None = None) -> Bounds:
    """The fewest lives with which perfect play always wins. `upper` is surely enough."""
    misses = worst_case(candidates, seconds)
    return Bounds(misses.lower + 1, misses.upper + 1)


def safest_letter(candidates: Candidates, lives: int, seconds: float | None = None) -> str | None:
    """The letter with the best worst case, among two or more candidates.

    None if no letter forces a win, or none was shown to in time.
    """
    return _bounded(_safest_letter, seconds, candidates, lives)


def _safest_letter(
    budget: Budget, make_searcher: SearcherFactory, words: Candidates, lives: int
) -> str | None:
    proof = WorstCase(words, None, make_searcher)
    proof.lower = known_worst_case(words) or 0  # the upper bound needs a letter to go with it
    if not proof.probe(lives, budget.part(_FIRST_TURN)):
        proof.probe(lives, budget, PLANNING_BREADTH)
        if proof.letter is None:
            proof.probe(lives, budget)
    if proof.letter is not None:
        proof.search(budget)
    return proof.letter


def is_forced_win(words: Candidates, lives: int, budget: Budget) -> bool | None:
    """Does some strategy win every word with these lives? None if that was not settled in time."""
    raise_if_cancelled()
    if len(words) <= lives or not lives:
        return len(words) <= lives
    if budget.exhausted:
        return None
    if budget.seconds is None and budget.work is None:
        return _bounded(_is_forced_win, None, words, lives)
    return _is_forced_win(budget, shared_searcher, words, lives)


def _is_forced_win(
    budget: Budget, make_searcher: SearcherFactory, words: Candidates, lives: int
) -> bool | None:
    proof = _from_the_book(words, make_searcher)
    if not proof.bounds.proven:
        proof.probe(lives, budget)
    return True if proof.upper < lives else False if proof.lower >= lives else None


def planned_letter(candidates: Candidates, lives: int, seconds: float | None = None) -> str | None:
    """The letter that wins the most of two or more candidates; None if time runs out."""
    return _bounded(_planned_letter, seconds, candidates, lives)


def _planned_letter(
    budget: Budget, make_searcher: SearcherFactory, words: Candidates, lives: int
) -> str | None:
    proof = Total(words, lives, None, make_searcher)
    proof.search(budget, PLANNING_BREADTH)
    return proof.letter


def likeliest_win(
    weights: Mapping[str, float], lives: int, positions: int
) -> tuple[str, float] | None:
    """The letter that wins the most weight of two or more words, and the weight that is still lost.

    None if that takes a search of more than so many positions. The search is in plain Python, so
    it never waits for the kernel, and its answer is the same on every machine.
    """
    whole = whole_weights(weights).of
    try:
        searcher = PlainWeightedSearcher(Candidates.of(shape_of(min(weights)), weights), whole)
    except HangmindError:  # more letters than the solver takes
        return None
    lost, letter, _ = searcher.ask(lives - 1, INFINITE, Budget(work=positions * WORK_A_POSITION))
    return (letter, lost / sum(whole.values()) * sum(weights.values())) if letter else None


def hardest(
    rivals: Sequence[tuple[Candidates, int]], seconds: float | None = None
) -> tuple[int, bool]:
    """Which of some sets forces the most misses, and whether that is proven.

    Each comes with the misses that choosing it costs the player at once. Ties go to the first.
    """
    return _bounded(_hardest, seconds, tuple(rivals))


def _hardest(
    budget: Budget, make_searcher: SearcherFactory, rivals: Sequence[tuple[Candidates, int]]
) -> tuple[int, bool]:
    proofs = [_from_the_book(words, make_searcher) for words, _ in rivals]
    misses = [count for _, count in rivals]
    waiting = set(range(len(rivals)))
    fresh = {rival for rival in waiting if not proofs[rival].bounds.proven}

    def rank(rival: int) -> tuple[int, int]:
        return proofs[rival].lower + misses[rival], -rival

    def to_lead(rival: int, leader: int) -> int:
        return rank(leader)[0] - misses[rival] + (rival > leader)

    while True:
        leader = max(range(len(rivals)), key=rank)
        threats = {
            rival
            for rival, proof in enumerate(proofs)
            if rival != leader and proof.upper >= to_lead(rival, leader)
        }
        if not threats & waiting:
            return (
                _likeliest(proofs, misses, threats | {leader}) if threats else leader
            ), not threats
        if unseen := (threats | {leader}) & fresh:
            # A first look nearly finds the value, and a strong leader is quick to defend.
            fresh.remove(rival := min(unseen))
            proofs[rival].search(Budget(work=_FIRST_LOOK))
        else:
            rival = max(threats & waiting, key=rank)
            if not proofs[rival].probe(to_lead(rival, leader), budget):
                waiting.remove(rival)


def _likeliest(proofs: Sequence[WorstCase], misses: Sequence[int], rivals: set[int]) -> int:
    """The rival with the highest upper bound, once the clever player has tried each.

    Unfinished lower bounds would mislead, because they rise most slowly for the largest sets.
    """
    budget = Budget(work=DEFAULT_WORK // _QUICK_SHARE)
    for rival in sorted(rivals, key=lambda rival: (len(proofs[rival].candidates), rival)):
        proofs[rival].search(budget, CLEVER)
    return max(rivals, key=lambda rival: (proofs[rival].upper + misses[rival], -rival))


@dataclass(frozen=True)
class Appraisal:
    """What follows from guessing a letter, and playing as well as can be afterwards."""

    worst: Bounds
    """Misses from here on against a perfect executioner, counting this guess."""
    wins: Bounds
    """How many of the candidates are won. `wins.lower` is what a known strategy achieves."""
    chance: float
    """`wins.lower` as a share of the candidates. It is an estimate unless `wins.proven`."""
    safe: bool | None
    """Whether a win is forced with the lives left; None if time ran out first."""


def appraise(
    candidates: Candidates,
    lives: int,
    seconds: float | None = 2.0,
    letters: Iterable[str] | None = None,
) -> dict[str, Appraisal]:
    """Each of `letters` that some candidate holds, best first. By default, those that split them.

    Give a position's untried letters to have those that every candidate has in the same places too.
    """
    if letters is None:
        letters = [c for c in letters_of(candidates) if len(candidates.split(c)) > 1]
    coverage = candidates.coverage(letters)
    useful = tuple(sorted(coverage, key=coverage.__getitem__, reverse=True))
    return dict(_bounded(_appraise, seconds, candidates, lives, useful))


def _appraise(
    budget: Budget,
    make_searcher: SearcherFactory,
    candidates: Candidates,
    lives: int,
    useful: Sequence[str],
) -> dict[str, Appraisal]:
    make_searcher = cache(make_searcher)
    worst = {letter: WorstCase(candidates, letter, make_searcher) for letter in useful}
    lost = {letter: Total(candidates, lives, letter, make_searcher) for letter in useful}
    # However short the time, each letter gets the chance that the clever player would have.
    estimating = Budget(work=DEFAULT_WORK)
    for proof in lost.values():
        proof.search(estimating, CLEVER)
    _refine(list(worst.values()), list(lost.values()), lives, budget)
    found = {c: _appraisal(worst[c].bounds, lost[c].bounds, len(candidates), lives) for c in useful}
    return dict(sorted(found.items(), key=lambda item: (-item[1].chance, item[1].worst.upper)))


def _refine(worst: list[WorstCase], lost: list[Total], lives: int, budget: Budget) -> None:
    """Give every question ever longer turns, so that a hard one starves none of the others."""
    searches: list[tuple[Proof, int]] = [
        *product([*worst, *lost], [CLEVER]),
        *product([*worst, *lost], [PLANNING_BREADTH]),
        *product(worst, [EXACT]),
    ]
    work = _FIRST_TURN
    while searches and not budget.exhausted:
        for proof in worst:
            if proof.lower < lives <= proof.upper and not budget.exhausted:
                proof.probe(lives, budget.part(work))
        _prove_best_first(lost, partial(budget.part, work))
        searches = [
            (proof, breadth)
            for proof, breadth in searches
            if not _finish(proof, budget.part(work), breadth)
        ]
        work *= 4
    # Once one letter takes that much of the time, the rest would not be proven, so nobody waits.
    share = 1 if budget.seconds is None else _ONE_LETTERS_SHARE
    _prove_best_first(lost, partial(budget.share, share))


def _prove_best_first(lost: list[Total], next_turn: Callable[[], Budget]) -> None:
    """Go on for as long as each letter is proven within its turn."""
    for proof in sorted(lost, key=lambda proof: proof.upper):
        if not _finish(proof, next_turn(), EXACT):
            return


def _finish(proof: Proof, turn: Budget, breadth: int) -> bool:
    """Search, unless there is no need or no time. Is this breadth done with?"""
    return proof.bounds.proven or (not turn.exhausted and proof.search(turn, breadth))


def _appraisal(worst: Bounds, lost: Bounds, words: int, lives: int) -> Appraisal:
    """Each pair of bounds may tighten the other, as a forced win is the same as no word lost."""
    if worst.upper < lives or not lost.upper:
        worst, lost, safe = Bounds(worst.lower, min(worst.upper, lives - 1)), Bounds(0, 0), True
    elif worst.lower >= lives or lost.lower:
        worst = Bounds(max(worst.lower, lives), worst.upper)
        lost, safe = Bounds(max(lost.lower, 1), lost.upper), False
    else:
        safe = None
    wins = Bounds(words - lost.upper, words - lost.lower)
    return Appraisal(worst, wins, wins.lower / words, safe)
