"""The lists for solving in other languages: the forms in use, and the rarer headwords."""

from itertools import chain

from hangmind.game.alphabet import Alphabet
from tools.wordlists import labels, offensive, pictures
from tools.wordlists.frequency import Frequencies, commonest, spacy_table, spoken
from tools.wordlists.solving import choice, places
from tools.wordlists.solving.lexicon import FAMOUS, RARE, Lexicon
from tools.wordlists.solving.sources import LEXICONS

# In uses per million.
_COUNTRY, _WANTED, _ELIDED = 5.0, 100.0, 2000.0
# People pick common words less often than they say them, and pick the plain form of a word.
# What is used more than 100 times in a million is mostly grammar, and gains no more from that.
_POWER, _FAMILIAR, _GRAMMAR = 0.6, 4, 100
_PICTURED = 6
"""The gain of a thing with a picture. It was tuned on KHangMan's lists in the seven languages."""


def lexicon(language: str, found: Frequencies) -> Lexicon:
    """Every word that the list could hold. `found` has all of the language's headwords."""
    sources, uses = LEXICONS[language](), dict.fromkeys(found, RARE)
    lists = (recipe().frequencies for recipe in pictures.recipes(language).values())
    for more in (
        sources.uses,
        dict.fromkeys(chain.from_iterable(lists), FAMOUS),
        dict.fromkeys(places.words(language), _COUNTRY),
    ):
        uses |= {word: max(use, uses.get(word, 0)) for word, use in more.items()}
    alphabet = Alphabet.of(language)
    odd = {c for c in set("".join(uses)) if not set(alphabet.keys(c)) <= {*alphabet.letters, "'"}}
    uses = {w: use for w, use in uses.items() if odd.isdisjoint(w) and w[2:] and w[1:].islower()}
    for word in labels.words(f"solving/{language}", "wanted"):
        heard = max(spoken(language)[word.lower()], uses.get(word, 0))
        uses[word] = _ELIDED if word.endswith("'") else heard or _WANTED
    blocked = _offensive(set(uses), language)
    return sources._replace(uses={word: use for word, use in uses.items() if word not in blocked})


def weights(language: str, words: Lexicon, familiar: Frequencies) -> dict[str, float]:
    """`familiar` holds the words of the list for play."""
    if not words.kinds:
        return _by_use(language, words.uses, familiar)
    uses = {**dict.fromkeys(familiar, FAMOUS), **words.uses}
    return choice.likeliest(language, words._replace(uses=uses), familiar)


def _by_use(language: str, uses: Frequencies, familiar: Frequencies) -> dict[str, float]:
    alphabet = Alphabet.of(language)
    weights = {word: use**_POWER for word, use in uses.items()}
    # The gain goes to the spelling that is used most, as that is the one shown: aime, not aimé.
    usual = {alphabet.keys(word): word for word in reversed(commonest(weights, len(weights)))}
    for word, use in familiar.items():
        shown = usual.get(alphabet.keys(word), word)
        weights[shown] = max(_FAMILIAR * min(use, _GRAMMAR) ** _POWER, weights.get(shown, 0))
        weights.setdefault(word, RARE**_POWER)
    pictured = pictures.easy_words(language)
    return {word: w * (_PICTURED if word in pictured else 1) for word, w in weights.items()}


def _offensive(words: set[str], language: str) -> set[str]:
    """What the list for play leaves out as offensive, with its inflections, and rarer slurs."""
    spared = labels.words(f"solving/{language}", "spared")
    lemmas = spacy_table(f"{language}_lemma_lookup")
    bases = {word: _first(lemmas.get(word, word)) for word in words}
    blocked = offensive.blocked_among({*words, *bases.values()}, language) - spared
    slurs = labels.matching(labels.words(f"solving/{language}", "blocked"), words)
    inflected = {word for word in words if word in blocked or bases[word] in blocked}
    return (inflected | slurs) - spared - labels.words(language, "spared")


def _first(lemma: str | list[str]) -> str:
    return lemma if isinstance(lemma, str) else lemma[0]
