"""From an English word back to the words that it may be a form of."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tools.wordlists import wordnet


class Form(NamedTuple):
    part: str
    name: str
    share: float
    """Roughly how much of a base word's use falls to this form."""


PLURAL = Form("noun", "plural", 0.3)
THIRD_PERSON = Form("verb", "third person", 0.15)
PAST = Form("verb", "past tense", 0.3)
PARTICIPLE = Form("verb", "present participle", 0.15)
COMPARATIVE = Form("adj", "comparative", 0.05)
SUPERLATIVE = Form("adj", "superlative", 0.05)

# An ending, and what stands in its place in the base word.
_S = (("(?<!s)s", ""), ("(?<=[sxzho])es", ""), ("ies", "y"))
_RULES = {
    PLURAL: (*_S, ("men", "man")),
    THIRD_PERSON: _S,
    PAST: (("ed", "e"), ("ed", ""), ("ied", "y"), (r"(.)\1ed", r"\1")),
    PARTICIPLE: (("ing", "e"), ("ing", ""), (r"(.)\1ing", r"\1")),
    COMPARATIVE: (("er", "e"), ("er", ""), ("ier", "y")),
    SUPERLATIVE: (("est", "e"), ("est", ""), ("iest", "y")),
}

# hoped is not hop's, whose consonant would double.
_WOULD_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")


def bases(word: str) -> Iterator[tuple[str, Form]]:
    """Each word of WordNet that `word` may be an inflection of, with the form that it is."""
    for base, form in (*_irregular(word), *_regular(word)):
        senses = wordnet.senses().get(base, ())
        if base != word and any(sense.part == form.part for sense in senses):
            yield base, form


def _regular(word: str) -> Iterator[tuple[str, Form]]:
    for form, rules in _RULES.items():
        # The lists of exceptions name "bed" and "seed" as their own bases.
        if word in wordnet.irregular_bases(form.part).get(word, ()):
            continue
        for ending, replacement in rules:
            base = re.sub(f"{ending}$", replacement, word)
            bare = not replacement and form not in (PLURAL, THIRD_PERSON)
            if not (bare and _WOULD_DOUBLE.fullmatch(base)):
                yield base, form


def _irregular(word: str) -> Iterator[tuple[str, Form]]:
    verb_form = PARTICIPLE if word.endswith("ing") else THIRD_PERSON if word[-1] == "s" else PAST
    for form in (PLURAL, verb_form, SUPERLATIVE if word.endswith("st") else COMPARATIVE):
        for base in wordnet.irregular_bases(form.part).get(word, ()):
            yield base, form
