"""What a challenge's players would see, and whatever would spoil their game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hangmind.game.record import Document
from hangmind.game.text import tr, tr_plural
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.challenges import Challenge, Entry
from hangmind.gameplay.masking import Answer, with_masks
from hangmind.gameplay.word_forms import Word, words_of
from hangmind.web.drafts import Draft, fault_of

_WORDS_NAMED = 3


def preview(body: Draft) -> Document:
    challenge = body.tidied()
    rules = challenge.rules()
    answers = {entry.word: Answer(entry.word, rules.alphabet) for entry in challenge.entries}
    rows = [_row(entry, answers, rules) for entry in challenge.entries]
    listed = Counter(rules.alphabet.lower(entry.word) for entry in challenge.entries)
    for row, entry in zip(rows, challenge.entries, strict=True):
        row["is_repeated"] = listed[rules.alphabet.lower(entry.word)] > 1
    return {
        "rows": rows,
        "keyboard_warning": _keyboard_warning(challenge, rules),
        "title_warning": _title_warning(words_of(challenge.title, rules.alphabet), answers),
    }


def _row(entry: Entry, answers: dict[str, Answer], rules: Vocabulary) -> Document:
    words, answer = words_of(entry.clue, rules.alphabet), answers[entry.word]
    masked = entry.masked_words(words, answer)
    seen = [word for word in words if word not in masked]
    alike = [entry.clue[word.start : word.end] for word in seen if answer.resembles(word)]
    others = [word for word in _held(seen, answers) if word != entry.word]
    cautions = []
    if alike:
        cautions.append(tr("The clue has something like the answer: {words}.", words=_named(alike)))
    if others:
        cautions.append(tr("The clue holds {words}, from this list.", words=_named(others)))
    return {
        "fault": fault_of(entry.word, rules),
        "clue": with_masks(entry.clue, masked),
        "pieces": [*_pieces(entry.clue, words, masked)],
        "cautions": cautions,
    }


def _held(words: Sequence[Word], answers: dict[str, Answer]) -> list[str]:
    """The answers that stand whole among `words`."""
    forms = {form for word in words for form in word.forms}
    letters = "".join(word.keys for word in words)
    return [word for word, answer in answers.items() if answer.is_whole_in(forms, letters)]


def _pieces(clue: str, words: Sequence[Word], masked: set[Word]) -> Iterator[Document]:
    """The clue as its words, each of which can be hidden or shown, and the text between them."""
    place = 0
    for word in words:
        yield {"text": clue[place : word.start]}
        yield {"text": clue[word.start : word.end], "word": word.text, "masked": word in masked}
        place = word.end
    yield {"text": clue[place:]}


def _keyboard_warning(challenge: Challenge, rules: Vocabulary) -> str | None:
    if not (odd := challenge.foreign_words()):
        return None
    own = Vocabulary((), challenge.language).alphabet
    return tr_plural(
        "Not every letter of {words} is {language}, so every word gets {count} key in place of"
        " {usual}. Check the spelling and the language.",
        "Not every letter of {words} is {language}, so every word gets {count} keys in place of"
        " {usual}. Check the spelling and the language.",
        len(rules.alphabet.letters),
        words=_named(odd),
        language=own.language.name,
        usual=len(own.letters),
    )


def _title_warning(title: Sequence[Word], answers: dict[str, Answer]) -> str | None:
    if not (given_away := [word for word, it in answers.items() if it.given_away_by(title)]):
        return None
    return tr("Players see the title, and it gives away {words}.", words=_named(given_away))


def _named(words: list[str]) -> list[str]:
    named = [tr("“{word}”", word=word) for word in words[:_WORDS_NAMED]]
    if others := len(words) - len(named):
        named.append(tr_plural("{count} more", "{count} more", others))
    return named
