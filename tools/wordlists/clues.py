"""A short clue for an English word: its everyday sense, in words that do not give it away."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tools.wordlists import inflection, labels, offensive, scowl, wordnet
from tools.wordlists.giveaway import gives_away
from tools.wordlists.wordnet import Sense

_LONGEST = 100
_FAMILIAR_TIER = 35

# By lexicographer file: an animal, made thing, body part or food is a likelier sense than a person.
_TOPIC_HINTS = {5: 1.5, 6: 1.3, 8: 1.3, 13: 1.5, 18: 0.8}
_SPECIALIST = re.compile(r"^\(|\b(genus|genera|perennial|Old World|formerly|archaic)\b")

# Senses were labelled only for words that the tagged corpus met five times at most.
_LABELLED_USES = 12

# A rarer sense may stand in for one that has no usable wording, if it is at least this common.
_RUNNER_UP = 0.6

_WHERE_TO_SHORTEN = re.compile(
    r",? (?:especially|usually|typically|often|such as|as in|as by|but|used|having|that|which)\b|:"
)
_UNSUITABLE = re.compile(
    r"\b(negro\w*|retard\w*|homosexual\w*|slang|savage|caucasoid|dark color)\b"
)

# One bare word, or a note on how the word is used that says nothing of what it means.
_USELESS = re.compile(
    r"^\S+$|^((often|usually|sometimes) )?used (of|in|as|\w+ly|to (indicate|show))\b"
    r"|^(especially|often|usually describes)\b|in combination|combining form|intensifier",
    re.IGNORECASE,
)
_REWORDED, _REWORDED_ALONE = "reworded", "reworded alone"

# A derived word, what its base ends in, and how the base's clue is marked.
_DERIVED = (
    ("ly", "", "adverb"),
    ("ily", "y", "adverb"),
    ("ly", "le", "adverb"),
    ("ally", "", "adverb"),
    ("ness", "", "as a noun"),
    ("iness", "y", "as a noun"),
)


class Meaning(NamedTuple):
    part: str
    likelihood: float
    wordings: tuple[str, ...]


class Wording(NamedTuple):
    wording: str
    base: str
    """The word that the wording defines."""
    mark: str
    """How the answer is formed from that word, if it is not the word itself."""


def clue(word: str) -> str | None:
    """The word's clue, or None if its everyday sense cannot be put without giving it away."""
    if word in reworded():
        return reworded()[word]
    for wording, base, mark in _usable(word):
        # A form of a reworded word shares the new wording, if it is of the same sense.
        if base in labels.clues("clues")[_REWORDED] and wording == _first(base):
            better = reworded()[base]
            wording = wording if gives_away(better, word) else better
        if not _USELESS.search(wording) or wording in _written(base):
            text = f"{wording} ({mark})" if mark else wording
            return text[0].upper() + text[1:]
    return None


def is_defined_as_itself(word: str) -> bool:
    """Is its likeliest usable wording its own? Rewording or dropping a clue changes nothing."""
    return any(not each.mark for each in _usable(word)[:1])


@cache
def reworded() -> dict[str, str]:
    """Plainer clues. Unlike `written_clues`, they have no say in which words a level holds."""
    return labels.clues("clues")[_REWORDED] | labels.clues("clues")[_REWORDED_ALONE]


def _first(word: str) -> str | None:
    return next((each.wording for each in _usable(word)), None)


def _written(word: str) -> list[str]:
    return [*written_clues().get(word, {}).values(), reworded().get(word, "")]


@cache
def _usable(word: str) -> list[Wording]:
    """The first wording that keeps the secret, and if that is useless, those up to a useful one."""
    usable = []
    for each in (*_readings(word), *_derivations(word)):
        text = f"{each.wording} ({each.mark})" if each.mark else each.wording
        if word in text.lower() or any(gives_away(each.wording, w) for w in {word, each.base}):
            continue
        usable.append(each)
        if not _USELESS.search(each.wording) or each.wording in _written(each.base):
            break
    return usable


def part(word: str) -> str | None:
    """The part of speech of the word's likeliest meaning."""
    return next((meaning.part for meaning in _meanings(word)), None)


@cache
def written_clues() -> dict[str, dict[str, str]]:
    """The labelled clues, by word and then by part of speech."""
    written: dict[str, dict[str, str]] = {}
    for part, clues in labels.clues("clues").items():
        for word, text in clues.items() if part not in (_REWORDED, _REWORDED_ALONE) else ():
            written.setdefault(word, {})[part] = text
    for clues in labels.clues("categories").values():
        for word, text in clues.items():
            written.setdefault(word, {}).setdefault("noun", text)
    return written


def _readings(word: str) -> Iterator[Wording]:
    """Wordings for the likeliest ways to read the word, as itself or as an inflection."""
    readings = [(meaning.likelihood, meaning, word, "") for meaning in _meanings(word)]
    if word not in written_clues():
        readings += [
            (meaning.likelihood * form.share, meaning, base, form.name)
            for base, form in inflection.bases(word)
            for meaning in _meanings(base)
            if meaning.part == form.part
        ]
    readings.sort(key=lambda reading: -reading[0])
    for likelihood, meaning, base, mark in readings:
        if likelihood >= _RUNNER_UP * readings[0][0]:
            yield from (Wording(wording, base, mark) for wording in meaning.wordings)


def _derivations(word: str) -> Iterator[Wording]:
    """WordNet defines quickly by quick, which gives it away; the clue for quick does not."""
    for ending, replacement, mark in _DERIVED:
        if word.endswith(ending):
            base = word.removesuffix(ending) + replacement
            adjectives = [meaning for meaning in _meanings(base) if meaning.part == "adj"]
            for meaning in adjectives[:1]:
                yield from (Wording(wording, base, mark) for wording in meaning.wordings)


@cache
def _meanings(word: str) -> list[Meaning]:
    """The word's meanings, likeliest first. A labelled one replaces its whole part of speech."""
    senses = [sense for sense in wordnet.senses().get(word, ()) if _is_suitable(sense)]
    written = written_clues().get(word, {})
    meanings = [Meaning(sense.part, _likelihood(word, sense), _wordings(sense)) for sense in senses]
    top = max((meaning.likelihood for meaning in meanings), default=1)
    meanings = [meaning for meaning in meanings if meaning.part not in written]
    meanings += [Meaning(part, 1.1 * top, (text,)) for part, text in written.items()]
    return sorted(meanings, key=lambda meaning: -meaning.likelihood)


def _likelihood(word: str, sense: Sense) -> float:
    """The tagged corpus is small, so hints decide wherever it is silent."""
    if labels.everyday_senses().get(word) == (sense.part, sense.rank):
        return _LABELLED_USES
    hint = _TOPIC_HINTS.get(sense.topic, 1) / sense.rank
    if sense.synonyms[0] != word:
        hint *= 0.6  # the thing has a more usual name: "ail" is also garlic
    if _SPECIALIST.search(sense.definition):
        hint *= 0.5
    return sense.uses + hint


def _is_suitable(sense: Sense) -> bool:
    return not sense.offensive and _is_decent(sense.definition)


def _is_decent(text: str) -> bool:
    words = set(re.findall("[a-z]+", text.lower()))
    unfit = words & offensive.blocked_english() or words & offensive.mature_english()
    return not unfit and not _UNSUITABLE.search(text.lower())


def _wordings(sense: Sense) -> tuple[str, ...]:
    """Ways to put a sense, best first: the clauses of its definition, then its synonyms."""
    text = re.sub(r"\s*\([^()]*\)", "", sense.definition).replace("`", "'")
    clauses = [_shortened(clause.strip(" ,.:-")) for clause in text.split(";")[:2]]
    # After a full first clause, a noun's second is an aside: "native to Asia".
    if sense.part == "noun":
        clauses[1:] = [clause for clause in clauses[1:] if re.match("(an?|the) ", clause)]
    wordings = [clause for clause in clauses if _is_whole(clause)]
    synonyms = [word for word in sense.synonyms if _chiefly_means(word, sense)]
    return (*wordings, *(f"another word for {word}" for word in synonyms))


def _shortened(clause: str) -> str:
    cuts = [cut.start() for cut in _WHERE_TO_SHORTEN.finditer(clause)]
    fitting = [end for end in (*cuts, len(clause)) if end <= _LONGEST]
    return (
        clause[: fitting[-1]].rstrip(" ,")
        if fitting and fitting[-1] >= min(len(clause), 30)
        else ""
    )


def _is_whole(clause: str) -> bool:
    broken = re.search(r"[()]|\b(e\.g|i\.e|etc|and|or|the|an?|as in|as|especially|is)$", clause)
    return len(clause) > 3 and not broken


def _chiefly_means(word: str, sense: Sense) -> bool:
    """True if the word is familiar, and this is the sense that it first brings to mind."""
    if scowl.words().get(word, 99) > _FAMILIAR_TIER or not _is_decent(word):
        return False
    first = max(wordnet.senses().get(word, [sense]), key=lambda each: _likelihood(word, each))
    return first.definition == sense.definition
