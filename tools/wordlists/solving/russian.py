"""Russian words: the nouns of OpenCorpora's dictionary, and the forms in news and subtitles."""

import gzip
import sys
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tools.wordlists import headwords, packages, pictures
from tools.wordlists.frequency import Frequencies, spacy_table, spoken
from tools.wordlists.headwords import dotless
from tools.wordlists.solving.lexicon import RARE, Kind, Lexicon, kinds_of

_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_NOUN_FLAGS = frozenset("EFGHIJKN")
"""Those of the spelling dictionary."""
_KINDS: tuple[Kind, ...] = (
    "noun",
    "rare noun",
    "place",
    "adjective",
    "verb",
    "plural",
    "name",
    "form",
)
_OTHER_FORMS = 0.1
_BANDS = 40


def lexicon() -> Lexicon:
    """Words go by their spelling without ё until the end, as most text is written so."""
    printed, words, vectors = _news()
    uses: dict[str, float] = defaultdict(float)
    for word, use in chain(printed.items(), spoken("ru").items()):
        uses[dotless(word)] += use / 2
    heard = {*map(dotless, spoken("ru"))}
    entries = [*headwords.hunspell(packages.RUSSIAN, "ru_RU")]
    listed = {dotless(word) for word, _, _ in entries}

    spellings: dict[Kind, dict[str, str]] = {kind: {} for kind in _KINDS}
    spellings["rare noun"] = {
        dotless(word): word
        for word, flags, _ in sorted(entries)
        if word.islower() and not _NOUN_FLAGS.isdisjoint(flags)
    }
    for word, tags, is_base in _dictionary():
        key, is_name = dotless(word), not _NAMES.isdisjoint(tags)
        kind = _kind(tags, is_base, key in listed)
        # The news is full of surnames, in every case.
        is_used = key in heard or (key in uses and not is_name)
        if is_used or kind in ("rare noun", "place") or (is_base and key in listed):
            spellings[kind].setdefault(key, word.title() if is_name else word)
    kinds = kinds_of(spellings)
    # Adjectives and verbs are seldom used as a dictionary lists them, so their other forms count.
    for form, lemma in spacy_table("ru_lemma_lookup").items():
        if kinds.get(dotless(lemma)) in ("adjective", "verb"):
            uses[dotless(lemma)] += _OTHER_FORMS * printed.get(form, 0)
    spelt = {word: word for word in heard} | {w: spellings[kind][w] for w, kind in kinds.items()}
    usual = {word: uses.get(key) or RARE for key, word in spelt.items()}
    # With ё, some are words of their own: всё and все.
    found = {word: use / 2 for word, use in spoken("ru").items() if "ё" in word} | usual
    keys, groups = {word: dotless(word.lower()) for word in found}, _groups(words, vectors)
    return Lexicon(
        found,
        {word: kinds[key] for word, key in keys.items() if key in kinds},
        {word: groups[key] for word, key in keys.items() if key in groups},
    )


def _kind(tags: frozenset[str], is_base: bool, is_listed: bool) -> Kind:
    if not is_base:
        return "plural" if {"NOUN", "nomn", "plur"} <= tags and not _NAMES & tags else "form"
    if _NAMES & tags or "Abbr" in tags:
        return "place" if "Geox" in tags else "name"
    if "NOUN" in tags:
        return "noun" if is_listed else "rare noun"
    return "adjective" if "ADJF" in tags else "verb" if "INFN" in tags else "form"


def _dictionary() -> Iterator[tuple[str, frozenset[str], bool]]:
    """Every form with its tags, and whether it is the one that a dictionary lists."""
    # The reader is pinned like the data, and is not installed.
    sys.path += [str(package.file("")) for package in (packages.PYMORPHY, packages.DAWG)]
    from pymorphy3.opencorpora_dict import Dictionary

    dictionary = Dictionary(str(packages.OPENCORPORA.file("pymorphy3_dicts_ru/data")))
    for word, (paradigm, form) in dictionary.words.iteritems():
        yield word, dictionary.build_tag_info(paradigm, form).grammemes, form == 0


def _news() -> tuple[Frequencies, list[str], NDArray[np.float32]]:
    """Navec's words, with their uses and their vectors, which are stored in quantised parts."""
    path = packages.NATASHA.file("natasha/data/emb/navec_news_v1_1B_250K_300d_100q.tar")
    with tarfile.open(path) as archive:
        files = {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
    vocabulary, quantised = gzip.decompress(files["vocab.bin"]), files["pq.bin"]
    count, _, parts, centroids = np.frombuffer(quantised, "<u4", 4).tolist()
    counts = np.frombuffer(vocabulary, "<u4", count, 4)
    words = vocabulary[4 + counts.nbytes :].decode().split("\n")
    chosen = np.frombuffer(quantised, np.uint8, count * parts, 16).reshape(count, parts)
    table = np.frombuffer(quantised, "<f4", offset=16 + chosen.nbytes).reshape(parts, centroids, -1)
    uses = dict(zip(words, (1e6 * counts / counts.sum()).tolist(), strict=True))
    return uses, words, table[np.arange(parts), chosen].reshape(count, -1)


def _groups(words: list[str], vectors: NDArray[np.float32]) -> dict[str, int]:
    """Bands of likeness to the things that have a picture."""
    pictured = {*map(dotless, pictures.easy_words("ru"))}
    directions = vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True).clip(1e-9)
    centre = directions[[word in pictured for word in words]].mean(axis=0)
    bands = np.floor(_BANDS * directions @ centre / np.linalg.norm(centre)).astype(int)
    return dict(zip(map(dotless, words), bands.tolist(), strict=True))
