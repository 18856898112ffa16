"""The words that each other language's list for solving is chosen from."""

from collections.abc import Callable
from itertools import chain

from tools.wordlists import headwords, packages, scowl
from tools.wordlists.frequency import Frequencies, spacy_table, spoken
from tools.wordlists.solving import german, russian
from tools.wordlists.solving.lexicon import FAMOUS, RARE, Lexicon, kinds_of, printed, printed_names

_LONGEST_RARE_NAME = 9


def _named(heard: Frequencies, dictionary: set[str]) -> dict[str, float]:
    """Subtitles are counted in lower case, so the dictionary gives names back their capitals."""
    names = {word for word in dictionary if word.istitle() and word.lower() not in dictionary}
    lowered = {name.lower() for name in names}
    common = {word: use for word, use in heard.items() if word not in lowered}
    # A name that English knows too is a famous one. Long rare ones are mostly streets.
    rare = {name: RARE for name in names if len(name) <= _LONGEST_RARE_NAME}
    famous = {name: FAMOUS for name in names if name.lower() in scowl.names()}
    spoken_names = {name: use for name in names if (use := heard[name.lower()])}
    return common | rare | famous | spoken_names


def _entries(package: packages.Package, name: str) -> set[str]:
    return {word for word, _, _ in headwords.hunspell(package, name)}


def _french() -> Lexicon:
    heard, dictionary = spoken("fr"), _entries(packages.FRENCH, "fr")
    # The subtitles mostly write œ as two letters.
    ligatures = {word.replace("œ", "oe"): word for word in dictionary if "œ" in word}
    # It lists no inflections, so a common form must not be taken for a name: Sens, Tours.
    named = _named(heard, dictionary | {word for word, use in heard.items() if use > 20})
    rarest_first = sorted(named, key=named.__getitem__)
    return Lexicon({ligatures.get(word, word): named[word] for word in rarest_first})


def _dutch() -> Lexicon:
    uses = _named(spoken("nl"), set(packages.DUTCH.text("usr/share/dict/dutch").splitlines()))
    lemmas, index = spacy_table("nl_lemma_lookup"), spacy_table("nl_lemma_index")
    # The index lists some inflected forms as if they were headwords.
    nouns = {noun for noun in index["noun"] if lemmas.get(noun, noun) == noun}
    kinds = kinds_of(
        {
            "noun": nouns & uses.keys(),
            "rare noun": nouns,
            "adjective": set(index["adj"]),
            "verb": set(index["verb"]),
            "plural": {form for form, lemma in lemmas.items() if lemma in nouns},
            "name": set(filter(str.istitle, uses)),
            "form": set(uses),
        }
    )
    return Lexicon(uses, kinds)


def _portuguese() -> Lexicon:
    forms = packages.PORTUGUESE_FORMS.text("usr/share/dict/portuguese").split()
    return Lexicon(_named(spoken("pt"), set(forms)))


def _italian() -> Lexicon:
    return Lexicon(spoken("it"))


def _spanish() -> Lexicon:
    """The subtitle counts hold only headwords, so print supplies the inflected forms."""
    lemmas, index = spacy_table("es_lemma_lookup"), spacy_table("es_lemma_index")
    bases = {*packages.SPANISH.text("usr/share/dict/spanish").split(), *spoken("es")}
    bases.update(lemmas.values())
    known = {*bases, *lemmas, *chain(*index.values())}
    names = printed_names("es", known)
    verbs = {lemma for form, lemma in lemmas.items() if form.endswith(("ando", "endo"))}
    kinds = kinds_of(
        {
            "noun": set(index["noun"]),
            "adjective": set(index["adj"]),
            "verb": verbs,
            "rare noun": bases,
            "plural": {base + end for base in bases - verbs for end in ("s", "es")},
            "name": set(names),
            "form": known,
        }
    )
    return Lexicon(printed("es", known) | names, kinds, spacy_table("es_lexeme_cluster"))


LEXICONS: dict[str, Callable[[], Lexicon]] = {
    "de": german.lexicon,
    "es": _spanish,
    "fr": _french,
    "it": _italian,
    "nl": _dutch,
    "pt": _portuguese,
    "ru": russian.lexicon,
}
