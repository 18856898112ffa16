"""A round in brief, with a name in place of its word list: for a store, and for a link."""

from functools import lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from hangmind.game.alphabet import BLANK
from hangmind.game.errors import HangmindError, RecordError
from hangmind.game.position import Position
from hangmind.game.record import Document, moves_of, referee, with_stored_letters
from hangmind.game.text import tr
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.levels import LEVELS
from hangmind.gameplay.options import GameOptions
from hangmind.gameplay.round import Round
from hangmind.gameplay.saves import private_part, restore
from hangmind.words import bundled

_LISTS_KEPT = 256
_BOARD_VERSION = "1"


class ListReference(NamedTuple):
    """Enough to build a game's vocabulary again."""

    name: str | None
    """A bundled list; None for a language that has none."""
    language: str
    letters: str
    withdrawn: tuple[str, ...]
    """The words of the game's shape that were taken out, as having been played before."""
    edition: int = 1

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
    load_list(reference)  # so that no later move has to wait for it
    save: Document = {
        "list": reference._asdict(),
        "played": moves_of(game.recorded),
        "private": private_part(game),
    }
    if game.masked_clue:
        save["masked_clue"] = game.masked_clue
    if earlier and not game.recorded.is_over:
        # The link to a reveal goes on working when its ending is undone.
        had_ended = earlier["played"].get("secret")
        save["ending"] = earlier["played"] if had_ended else earlier.get("ending")
    return save


def unpack(save: Document, seconds: float) -> Round:
    try:
        position = referee(load_list(ListReference.within(save)), save["played"])
        game = restore(position, save["private"], seconds)
    except (HangmindError, KeyError, TypeError) as error:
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


def board_code(game: Round) -> str | None:
    """A short code with which a friend can play an evil game's board; None for an unbundled list.

    Its parts are joined by `_`: a version, the level, the list, its edition, the length and the
    lives, and then the number of each word that was taken out as having been played before.
    """
    position = game.recorded
    listed = ListReference.to(position)
    if listed.name is None:
        return None
    length = len(position.opening)
    words = _words(listed.name, listed.edition, length)
    numbers = (f"{words.index(word):x}" for word in listed.withdrawn)
    parts = game.level.name, listed.name, listed.edition, length, position.starting_lives
    return BLANK.join(map(str, [_BOARD_VERSION, *parts, *numbers]))


def read_board_code(code: str) -> tuple[GameOptions, Vocabulary]:
    try:
        version, level, name, edition, length, lives, *numbers = code.rstrip(".,;:!)").split(BLANK)
        words = _words(name, int(edition), int(length))
        withdrawn = tuple(sorted({words[int(number, 16)] for number in numbers}))
        options = GameOptions(length=int(length), lives=int(lives)).at(LEVELS[level])
        if version != _BOARD_VERSION:
            raise ValueError(version)
    except (HangmindError, LookupError, ValueError) as error:
        raise HangmindError(tr("This link to a board is not whole, or is too new.")) from error
    language = bundled.catalogue()[name].language
    return options, load_list(ListReference(name, language, "", withdrawn, int(edition)))


def _words(name: str, edition: int, length: int) -> list[str]:
    return bundled.in_edition(bundled.load(name), edition).listed(length)
