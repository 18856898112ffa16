"""The nouns, adjectives and verbs of each other language, in dictionary form, with frequencies.

Subtitles are counted in lower case, so a rare word is credited with every use of a name, an
English word or a verb form that is spelt the same. Each language corrects for that as it can.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from tools.wordlists import packages, scowl
from tools.wordlists.frequency import Frequencies, blended, spacy_table, spoken, written

# A word with a double is believed to be at most this many times as common as its plural.
_SINGULARS_PER_PLURAL = 15

# Nouns that the Portuguese dictionary derives by rule, and so does not list.
_PORTUGUESE_DERIVED = ("ção", "mento", "dade", "dor", "vel", "ista", "ismo")

# A short Dutch verb form is often a noun too (fiets); a longer one is nearly always a participle.
_LONGEST_DUTCH_STEM = 6

# Words of their own, not the lazy spelling of нёбо, всё and so on.
_RUSSIAN_TRUE_E = set(
    "берег берет ведро все заметка запрет мел небо падеж почтенный священный смиренный "
    "совершенный шлем".split()
)


def spanish() -> Frequencies:
    in_print = written("es")
    lemmas = spacy_table("es_lemma_lookup")
    known = {word for words in spacy_table("es_lemma_index").values() for word in words}
    return {
        word: blended("es", word)
        for word in packages.SPANISH.text("usr/share/dict/spanish").split()
        if in_print[word] > in_print[word.capitalize()] / (3 if word in known else 1)
        and (word in known or not (word in lemmas or word in scowl.words()))
    }


def french() -> Frequencies:
    # NEEDAFFIX is no guide here: nearly every noun has it, with an empty suffix for the singular.
    unwanted = {"{}", "--", "||"}  # FORBIDDENWORD, NOSUGGEST and KEEPCASE (symbols)
    nouns, verbs = set(), set()
    for word, flags, tags in hunspell(packages.FRENCH, "fr"):
        if unwanted.isdisjoint(re.findall("..", flags)):
            if re.search(r"po:(nom|adj)\b", tags) and "is:pl" not in tags:
                nouns.add(word)
            elif re.search(r"po:v\d", tags):
                verbs.add(word)
    plurals = {word: [word + "s", word + "x", word[:-1] + "ux"] for word in nouns}
    # The subtitles mostly write œ as two letters.
    heard = Counter(spoken("fr"))
    heard.update({word: heard[word.replace("œ", "oe")] for word in nouns | verbs if "œ" in word})
    return _vouched(heard, plurals, verbs, spacy_table("fr_lemma_lookup"))


def portuguese() -> Frequencies:
    forms = packages.PORTUGUESE_FORMS.text("usr/share/dict/portuguese").split()
    nouns = {word for word in forms if word.endswith(_PORTUGUESE_DERIVED)}
    verbs = set()
    for word, _, tags in hunspell(packages.PORTUGUESE, "pt_PT"):
        if "$" in tags or "ABR=" in tags or "PREAO90" in tags:
            continue  # an irregular form, an abbreviation, or a spelling dropped in 1990
        if re.search(r"CAT=(nc|adj|a_nc)\b", tags) and "N=p" not in tags:
            nouns.add(word)
        elif "T=inf" in tags:
            verbs.add(word)
    plurals = {w: [w + "s", w + "es", w[:-1] + "is", w[:-1] + "ns", w[:-2] + "ões"] for w in nouns}
    return _vouched(spoken("pt"), plurals, verbs, spacy_table("pt_lemma_lookup"))


def italian() -> Frequencies:
    nouns = packages.ITALIAN_NOUNS.json("package/dist/words.json")
    adjectives = packages.ITALIAN_ADJECTIVES.json("package/dist/adjectives.json")
    verbs = packages.ITALIAN_VERBS.json("package/dist/verbs.json")
    verb_forms = spacy_table("it_lemma_lookup_verb")
    participles = {form for form in verb_forms if form.endswith(("ato", "ito", "uto"))}
    plurals = {word: [adjectives[word].get("MP")] for word in adjectives.keys() - participles}
    plurals |= {word: [forms.get("P")] for word, forms in nouns.items()}
    # Native words end in a vowel; a loan that is English through and through has no plural.
    native = {
        word: forms
        for word, forms in plurals.items()
        if word[-1] in "aeioàèìòù" and not (forms == [word] and word in scowl.words())
    }
    return _vouched(spoken("it"), native, verbs, verb_forms)


def dutch() -> Frequencies:
    spellings = set(packages.DUTCH.text("usr/share/dict/dutch").splitlines())
    index = spacy_table("nl_lemma_index")
    plurals = {word: _dutch_endings(word) for word in spellings & {*index["noun"], *index["adj"]}}
    verb_forms = spacy_table("nl_lemma_lookup")
    # The index lists some plurals, long adjectives and participles as if they were headwords.
    heard = spoken("nl")
    inflected = {form for word, forms in plurals.items() for form in forms if heard[word] > 1}
    inflected |= {form for form in verb_forms if len(form) > _LONGEST_DUTCH_STEM}
    bare = {word: plurals[word] for word in plurals.keys() - inflected}
    return _vouched(heard, bare, spellings.intersection(index["verb"]), verb_forms)


def german() -> Frequencies:
    adjectives = packages.GERMAN_ADJECTIVES.json("package/dist/adjectives.json")
    verbs = packages.GERMAN_VERBS.json("package/dist/verbs.json")
    participles = {form for verb in verbs.values() for form in verb.get("PA2", ())}
    participles |= {verb + "d" for verb in verbs}
    # The subtitle counts lack most nouns, so written text alone ranks the words.
    in_print = written("de")
    found = {word: in_print[word] for word in (*(adjectives.keys() - participles), *verbs)}
    found |= _german_nouns(in_print)
    return {
        word: uses
        if in_print[word] >= max(in_print[rival] for rival in _german_rivals(word))
        else 0
        for word, uses in found.items()
    }


def _german_nouns(in_print: Frequencies) -> dict[str, float]:
    nouns = packages.GERMAN_NOUNS.json("package/dist/words.json")
    found = {word: in_print[word] for word in nouns}
    for word, cases in nouns.items():
        plural, dative = (cases.get(case, {}).get("PLU") for case in ("NOM", "DAT"))
        if word.lower() in scowl.names() or word.lower() in scowl.words():
            found[word] = min(found[word], _SINGULARS_PER_PLURAL * in_print[plural])
        # Fliesen is listed as a verb made a noun, but it is met as the plural of Fliese.
        for form in {plural, dative} - {word}:
            if form in nouns and nouns[form].get("G") == "N" and form.endswith("n"):
                found[form] = 0
    return found


def _german_rivals(word: str) -> list[str]:
    """Other spellings, of which the commonest stays: essen for Essen, Pass for the old Paß."""
    return [word[0].swapcase() + word[1:], word.replace("ß", "ss"), word.replace("ss", "ß")]


def russian() -> Frequencies:
    # The dictionary has each word with ё a second time with е, as subtitles often write it.
    listed = sorted(word for word, _, _ in hunspell(packages.RUSSIAN, "ru_RU"))
    spellings = {dotless(word): word for word in listed} | {word: word for word in _RUSSIAN_TRUE_E}
    table = spacy_table("ru_lemma_lookup")
    lemmas = {dotless(form): dotless(lemma) for form, lemma in table.items()}
    lemmas |= {lemma: lemma for lemma in lemmas.values()}
    # So few forms are counted that a word needs all of its forms to reach the list.
    totals: dict[str, float] = {}
    for form, uses in spoken("ru").items():
        if word := spellings.get(lemmas.get(dotless(form), "")):
            totals[word] = totals.get(word, 0) + uses
    return totals


def dotless(word: str) -> str:
    return word.replace("ё", "е")


def _dutch_endings(word: str) -> list[str]:
    """What the plural, or an adjective's long form, may be: kat, katten; boom, bomen."""
    opened = re.sub(r"([aeou])\1(?=.$)", r"\1", word)
    stems = {word, word + word[-1], opened, opened[:-1] + {"s": "z", "f": "v"}.get(word[-1], "")}
    return [word + "s", *(stem + end for stem in stems - {opened[:-1]} for end in ("e", "en"))]


def hunspell(package: packages.Package, name: str) -> Iterator[tuple[str, str, str]]:
    """Each entry's word, flags and tags."""
    for line in package.text(f"usr/share/hunspell/{name}.dic").splitlines()[1:]:
        entry, _, tags = line.replace("\t", " ").partition(" ")
        word, _, flags = entry.partition("/")
        yield word, flags, tags


def _vouched(
    heard: Frequencies,
    plurals: dict[str, list[str]],
    verbs: Iterable[str],
    inflected: Collection[str],
) -> Frequencies:
    """Frequencies in which a noun or adjective with a double needs its plural to vouch for it."""
    vouched = {verb: heard[verb] for verb in verbs if verb not in scowl.names()}
    for word, forms in plurals.items():
        uses = heard[word]
        if word in inflected or word in scowl.names() or word in scowl.words():
            uses = min(uses, _SINGULARS_PER_PLURAL * max(heard[form] for form in forms))
        vouched[word] = max(uses, vouched.get(word, 0))
    return vouched
