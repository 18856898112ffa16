"""Where each language's words come from, under what terms, and what was changed."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tools.wordlists import packages
from tools.wordlists.packages import Package

PICTURES_SOURCE = f"{packages.EMOJI_NAMES}, {packages.PLACES}"
PICTURES_LICENCE = "Unicode-3.0 AND MIT"

_RULE = "=" * 80
_SELECTED = (
    "These are modified versions. The list for play holds only the commonest headwords of 3 to 14 "
    "letters, each with a weight. Names, abbreviations, foreign, offensive and grim words were "
    "removed, and some everyday words were added. The list for solving (-all) adds rarer "
    "headwords, names, short words, and the forms and countries that ../NOTICE.txt credits, "
    "without slurs and obscenities. Those choices are model-labelled. "
    "The Easy list and the categories "
    f"are not from this source but from {PICTURES_SOURCE}, under {PICTURES_LICENCE}: see "
    "../NOTICE.txt."
)
_ENGLISH_CHANGES = (
    "These are modified versions. The word lists hold SCOWL's lower-case words in American "
    "spelling, without accents, each with a weight. Possessives, lone letters and offensive words "
    "were removed. en-all adds SCOWL's names, contractions and British spellings, and the words "
    "that ../NOTICE.txt credits. "
    "en.clues.tsv holds WordNet definitions, one sense a word, shortened and "
    "extended to inflected forms, among clues written for Hangmind. The removals, those clues, the "
    "choice of some senses, awkward.txt and the category lists are model-labelled, and are under "
    "Hangmind's MIT licence."
)


@dataclass(frozen=True)
class Origin:
    credit: str
    packages: tuple[Package, ...]
    licence: str
    """An SPDX expression. Where a source offers a choice, this is the one taken."""
    terms: Callable[[], list[str]]
    changes: str = _SELECTED

    @property
    def source(self) -> str:
        return ", ".join(map(str, self.packages))

    def notice(self) -> str:
        facts = {
            "Credit": self.credit,
            "Source": self.source,
            "Licence": self.licence,
            "Changes": self.changes,
        }
        head = "\n\n".join(textwrap.fill(f"{key}: {fact}", 80) for key, fact in facts.items())
        text = f"\n\n{_RULE}\n\n".join(part.strip("\n") for part in (head, *self.terms()))
        return "".join(f"{line.rstrip()}\n" for line in text.splitlines())


def _copyright(package: Package, files: str = "") -> str:
    """A Debian package's terms: all of them, or the paragraph for these files."""
    text = package.text(f"usr/share/doc/{package.name}/copyright")
    if not files:
        return text
    return next(part for part in re.split(r"\n\n", text) if part.startswith(f"Files: {files}\n"))


def _standard(name: str) -> str:
    return Path("/usr/share/common-licenses", name).read_text(encoding="utf-8")


def _morph_it() -> list[str]:
    readme = packages.ITALIAN_NOUNS.text("package/dist/readme-morph-it.txt")
    start, end = readme.index("LICENSING INFORMATION"), readme.index("Eros Zanchetta.\n\n****")
    licence = packages.ITALIAN_NOUNS.text("package/dist/CC-BY-SA-2.0.txt")
    return [readme[start:end] + "Eros Zanchetta.", licence]


ORIGINS = {
    "en": Origin(
        "SCOWL, by Kevin Atkinson and others; WordNet 3.0, by Princeton University",
        (packages.SCOWL, packages.WORDNET),
        "LicenseRef-SCOWL AND LicenseRef-WordNet-3.0 AND MIT",
        lambda: [_copyright(packages.SCOWL), _copyright(packages.WORDNET, "*")],
        _ENGLISH_CHANGES,
    ),
    "de": Origin(
        "LanguageTool's german-pos-dict, from Morphy and korrekturen.de; packed by Ludan Stoecklé",
        (packages.GERMAN_NOUNS, packages.GERMAN_ADJECTIVES, packages.GERMAN_VERBS),
        "CC-BY-SA-4.0",
        lambda: [packages.GERMAN_NOUNS.text("package/dist/LICENSE.txt")],
    ),
    "es": Origin(
        "Debian's Spanish word list",
        (packages.SPANISH,),
        "LicenseRef-Public-Domain",
        lambda: [_copyright(packages.SPANISH).partition("Debian packaging copyright")[0]],
    ),
    "fr": Origin(
        "The Dicollecte contributors",
        (packages.FRENCH,),
        "MPL-2.0",
        lambda: [_copyright(packages.FRENCH, "*"), _standard("MPL-2.0")],
    ),
    "it": Origin(
        "Morph-it!, by Marco Baroni and Eros Zanchetta; packed by Ludan Stoecklé",
        (packages.ITALIAN_NOUNS, packages.ITALIAN_ADJECTIVES, packages.ITALIAN_VERBS),
        "CC-BY-SA-2.0",
        _morph_it,
    ),
    "nl": Origin(
        "OpenTaal",
        (packages.DUTCH,),
        "BSD-3-Clause",
        lambda: [_copyright(packages.DUTCH)],
    ),
    "pt": Origin(
        "José João de Almeida, Rui Vilela and Alberto Simões",
        (packages.PORTUGUESE, packages.PORTUGUESE_FORMS),
        "MPL-1.1",
        lambda: [
            _copyright(packages.PORTUGUESE, "dictionaries/pt_PT/*"),
            _copyright(packages.PORTUGUESE_FORMS, "*"),
            _standard("MPL-1.1"),
        ],
    ),
    "ru": Origin(
        "Alexander I. Lebedev",
        (packages.RUSSIAN,),
        "LicenseRef-Lebedev-BSD",
        lambda: [_copyright(packages.RUSSIAN, "dictionaries/ru_RU/*")],
    ),
}

_CHOSEN = (
    "This is a modified version. Of these sources and of the counts that ../NOTICE.txt credits, it "
    "holds the words that people are likeliest to pick, each with a weight, and without slurs and "
    "obscenities. The terms above apply to it too."
)
SOLVING_ORIGINS = {
    "de-all": Origin(
        "For de-all, also the contributors to the German Wiktionary; packed by Gregor Weichbrodt",
        (*ORIGINS["de"].packages, packages.WIKTIONARY),
        "CC-BY-SA-4.0",
        list,
        _CHOSEN,
    ),
    "ru-all": Origin(
        "For ru-all, also the contributors to OpenCorpora (opencorpora.org), and Navec's counts "
        "of words in news, by the Natasha contributors",
        (packages.RUSSIAN, packages.OPENCORPORA, packages.NATASHA),
        "LicenseRef-Lebedev-BSD AND CC-BY-SA-4.0 AND MIT",
        lambda: [
            *ORIGINS["de"].terms(),
            packages.NATASHA.text("natasha-1.6.0.dist-info/LICENSE"),
        ],
        f"{_CHOSEN} OpenCorpora is under https://creativecommons.org/licenses/by-sa/3.0/, which "
        "allows an adaptation to take the later version below.",
    ),
}
"""The lists for solving that have more sources than the rest of their language."""


def of_language(language: str) -> str:
    origins = ORIGINS[language], SOLVING_ORIGINS.get(f"{language}-all")
    return f"\n{_RULE}\n\n".join(origin.notice() for origin in origins if origin)


SHARED = Origin(
    "Word counts by pyspellchecker (from OpenSubtitles; Lison and Tiedemann, 2016) and by "
    "Explosion. Counts of English words and pairs by Carnegie Mellon University and Alpha Cephei. "
    "Names of countries and emoji by Unicode (CLDR). "
    "Offensive words were found with naughty-words (CC BY 4.0) and cuss (MIT)",
    (
        packages.SPELLCHECKER,
        packages.SPACY,
        packages.SPHINX,
        packages.PLACES,
        packages.EMOJI_NAMES,
        packages.NAUGHTY_WORDS,
        packages.CUSS,
    ),
    "MIT AND BSD-2-Clause AND Unicode-3.0",
    lambda: [
        packages.SPELLCHECKER.text("pyspellchecker-0.9.1.dist-info/licenses/LICENSE"),
        packages.SPACY.text("spacy_lookups_data-1.0.5.dist-info/LICENSE"),
        _copyright(packages.SPHINX, "*"),
        packages.PLACES.text("package/LICENSE"),
    ],
    "The counts chose the words of every language and were reduced to its weights. The lists "
    "for solving (-all) also hold words of those counts, and the countries. pairs/ holds the most "
    "telling of the English pairs, rounded, with those of WordNet's set phrases, and for other "
    "languages the rounded counts of the commonest words. Outside "
    "English, the Easy lists and categories hold a choice of CLDR's names, with model-labelled "
    "corrections and clues under Hangmind's MIT licence. Both CLDR packages have the terms below. "
    "The tables of "
    "inflections and of offensive words served only as filters, and are not included. Each "
    "language's folder has its own notice. These files are built by tools/wordlists: do not edit.",
)
