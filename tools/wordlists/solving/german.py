"""German words: the nouns of Wiktionary, and the forms, names and compounds found in print."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tools.wordlists import packages
from tools.wordlists.frequency import spacy_table, spoken, written
from tools.wordlists.solving.lexicon import RARE, Kind, Lexicon, kinds_of, printed, printed_names

_SHORTEST_PART = 3
_LEAST_PART = 0.3
"""In uses per million. Rarer words would turn up by accident inside names."""


def lexicon() -> Lexicon:
    nouns = packages.GERMAN_NOUNS.json("package/dist/words.json")
    adjectives = packages.GERMAN_ADJECTIVES.json("package/dist/adjectives.json")
    verbs = packages.GERMAN_VERBS.json("package/dist/verbs.json")
    participles = {*_strings([verb.get("PA2") for verb in verbs.values()])}
    participles |= {verb + "d" for verb in verbs}
    wiki, lemmas, in_print = _wiktionary(), spacy_table("de_lemma_lookup"), written("de")
    forms = {*nouns, *adjectives, *_strings([nouns, adjectives, verbs]), *lemmas}
    forms |= wiki["form"] | wiki["plural"]
    kinds = kinds_of(
        {
            "noun": wiki["noun"] & nouns.keys(),
            "rare noun": wiki["noun"],
            "place": wiki["place"],
            "verb": set(verbs),
            "adjective": adjectives.keys() - participles,
            "plural": wiki["plural"],
            "name": wiki["name"],
            # Articles, pronouns and adverbs are only in the subtitles.
            "form": forms | spoken("de").keys(),
            "compound": _compounds(wiki["noun"], forms | {verb[:-2] for verb in verbs}),
        }
    )
    # Of a word's two cases the commoner stays, allowing for the capitals that open sentences.
    usual = {w for w in kinds if (2 * in_print[w.lower()] > in_print[w.title()]) == w.islower()}
    unprinted = dict.fromkeys(usual & wiki["noun"], RARE)
    uses = unprinted | printed("de", usual) | printed_names("de", kinds.keys())
    return Lexicon(uses, kinds, spacy_table("de_lexeme_cluster"))


def _wiktionary() -> dict[Kind, set[str]]:
    members: dict[Kind, set[str]] = defaultdict(set)
    for row in csv.DictReader(packages.WIKTIONARY.text("german_nouns/nouns.csv").splitlines()):
        if row["pos"] == "Substantiv":
            members["noun"].add(row["lemma"])
            members["plural"].add(row["nominativ plural"])
            members["form"].update((row["genitiv singular"], row["dativ plural"]))
        else:
            members["place" if "Toponym" in row["pos"] else "name"].add(row["lemma"])
    return members


def _compounds(nouns: set[str], forms: set[str]) -> set[str]:
    """The printed words that end in a noun, and start with a form that may gain s or lose e."""
    in_print = written("de")
    lasts = {noun.lower() for noun in nouns if in_print[noun] > _LEAST_PART}
    stems = {form.lower() for form in nouns | forms if in_print[form] > _LEAST_PART}
    firsts = {first for stem in stems for first in (stem, stem + "s", stem.removesuffix("e"))}
    return {
        word
        for word in filter(str.istitle, in_print)
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        if word[cut:] in lasts and word[:cut].lower() in firsts
    }


def _strings(table: Any) -> Iterator[str]:
    """Every form in a table of inflections, however deep."""
    if isinstance(table, str):
        yield table
    elif isinstance(table, dict | list):
        for each in table.values() if isinstance(table, dict) else table:
            yield from _strings(each)
