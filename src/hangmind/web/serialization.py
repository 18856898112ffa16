"""A round in brief: for a store, and for a link.

A bundled list is only named. A static site's own list may be gone from its next version, so a game
on one also carries the words that it needs.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.position import Position
from hangmind.game.record import (
    Document,
    list_of,
    moves_of,
    recorded_list,
    referee,
    with_stored_letters,
)
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.board import Board
from hangmind.gameplay.levels import ALL_LEVELS, list_category
from hangmind.gameplay.round import Round
from hangmind.gameplay.saves import private_part, restore
from hangmind.words import bundled

_LISTS_KEPT = 256


class _ListGone(RecordError):
    """The record is sound, but names a list that a static site has since dropped."""


class ListReference(NamedTuple):
    """Enough to build a game's vocabulary again."""

    name: str | None
    """A bundled list; None for a language that has none, and for words that came in a link."""
    language: str
    letters: str
    withdrawn: tuple[str, ...]
    """The words of the game's shape that were taken out, as having been played before."""
    edition: int = 1

    @property
    def is_gone(self) -> bool:
        return self.name is not None and self.name not in bundled.catalogue()

    @classmethod
    def to(cls, position: Position) -> "ListReference":
        vocabulary, alphabet = position.vocabulary, position.vocabulary.alphabet
        if vocabulary.edition is None:
            return cls(None, alphabet.language.code, alphabet.letters, ())
        listed = bundled.in_edition(bundled.load(vocabulary.name), vocabulary.edition)
        whole = listed.candidates(position.opening).word_index
        kept = position.candidates.word_index
        withdrawn = () if whole is kept else tuple(sorted({*whole.words} - {*kept.words}))
        return cls(
            vocabulary.name, alphabet.language.code, alphabet.letters, withdrawn, vocabulary.edition
        )

    @classmethod
    def within(cls, save: Document) -> "ListReference":
        return cls(**save["list"] | {"withdrawn": tuple(save["list"]["withdrawn"])})


def pack(game: Round, earlier: Document | None = None) -> Document:
    """`earlier` is the game's last save, if it has one."""
    reference = ListReference.within(earlier) if earlier else ListReference.to(game.position)
    # A game from release 1.0.0 may have gained keys when it was opened.
    reference = reference._replace(letters=game.position.vocabulary.alphabet.letters)
    if not reference.is_gone:
        load_list(reference)  # so that no later move has to wait for it
    save: Document = {
        "list": reference._asdict(),
        "played": moves_of(game.recorded),
        "private": private_part(game),
    }
    if carried := (earlier or {}).get("words") or _words_to_carry(game.position):
        save["words"] = carried
    if game.masked_clue:
        save["masked_clue"] = game.masked_clue
    if earlier and not game.recorded.is_over:
        # The link to a reveal goes on working when its ending is undone.
        had_ended = earlier["played"].get("secret")
        save["ending"] = earlier["played"] if had_ended else earlier.get("ending")
    return save


def _words_to_carry(position: Position) -> Document | None:
    """None if the list can be had again by its name, or has no words."""
    vocabulary = position.vocabulary
    if not vocabulary or bundled.is_shipped(vocabulary):
        return None
    listed = list_of(position)
    clues = {word: vocabulary.clues[word] for word in listed["words"] if word in vocabulary.clues}
    return listed | {"edition": None, "clues": clues, "title": list_category(vocabulary)}


def with_own_list(board: Board, save: Document) -> Board:
    """A game on a site's own list keeps its title, and leads on to today's list of that title."""
    if not (title := save.get("words", {}).get("title")):
        return board
    own = (entry for entry in bundled.catalogue().values() if entry.is_own)
    same = (it.name for it in own if (it.title, it.language) == (title, board.language))
    return replace(board, category=title, list=board.list or next(same, None))


def _list_for(save: Document) -> Vocabulary:
    reference = ListReference.within(save)
    if "words" in save and reference.name not in bundled.catalogue():
        return recorded_list(save["words"]).with_clues(dict(save["words"]["clues"]))
    if reference.is_gone:
        # With no words stored, only a game that is known to have a fixed secret can go on.
        setup = save["private"]["setup"]
        if setup["secret"] is None or ALL_LEVELS[setup["level"]].mystery:
            raise _ListGone(tr("This game’s word list is no longer on this site."))
        reference = reference._replace(name=None, withdrawn=())
    return load_list(reference)


def unpack(save: Document, seconds: float) -> Round:
    try:
        game = restore(referee(_list_for(save), save["played"]), save["private"], seconds)
    except _ListGone:
        raise
    except (HangmindError, KeyError, TypeError, ValueError) as error:
        # The cause may quote the secret.
        raise RecordError(tr("This game cannot be opened: its record is damaged.")) from error
    game.masked_clue = save.get("masked_clue")
    return game


def unpack_ending(save: Document, seconds: float) -> Round:
    """The round as it last ended, even if that ending has been undone since."""
    game = unpack(save, seconds)
    return unpack(save | {"played": save["ending"]}, seconds) if save.get("ending") else game


def is_loaded(save: Document) -> bool:
    """Can `save` be unpacked without the wait for its list?"""
    try:
        return ListReference.within(save) in _loaded
    except (KeyError, TypeError):
        return False


_loaded: WeakValueDictionary[ListReference, Vocabulary] = WeakValueDictionary()


@lru_cache(maxsize=_LISTS_KEPT)
def load_list(reference: ListReference) -> Vocabulary:
    if reference.name:
        vocabulary = bundled.in_edition(bundled.load(reference.name), reference.edition)
    else:
        vocabulary = Vocabulary((), reference.language)
    if withdrawn := reference.withdrawn:
        # Such a game needs a list of its own. To save memory, keep only the length in play.
        others = (key for key in vocabulary.listed() if len(key) != len(withdrawn[0]))
        vocabulary = vocabulary.without({*withdrawn, *others})
    _ = vocabulary.lengths, len(vocabulary.weights)  # load now what would load on first use
    _loaded[reference] = vocabulary = with_stored_letters(vocabulary, reference.letters)
    return vocabulary
