"""Playing: a game, its moves and its reveal."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from hangmind.gameplay.levels import EVIL, MENU
from hangmind.gameplay.themes import GALLOWS
from hangmind.strategies.simple import LONGEST_SECRET
from hangmind.web import games
from hangmind.web.limits import PLAYED_WORDS
from hangmind.web.schemas import Game, Reveal
from hangmind.web.server.context import ServicesDep
from hangmind.web.server.routes.bodies import Body, Lives, Text, ThemeName, WordChoice, one_of

router = APIRouter(tags=["Play"])

Retheme = Annotated[ThemeName | None, Query(description="Word the answer in this theme instead.")]


class NewGame(WordChoice):
    level: Annotated[str, *one_of(MENU)] = EVIL.name
    """`daily` is the word of the day; in `mind` the computer guesses."""
    theme: ThemeName = GALLOWS.name
    """The picture that the wording speaks of."""
    length: Annotated[int, Field(ge=1, le=LONGEST_SECRET, strict=True)] | None = None
    """How many characters the secret has. The level decides, unless this does."""
    lives: Lives | None = None
    """The level decides, unless this does."""
    practice: bool = False
    """Allow undo. The catalogue says which levels offer it."""
    played: Annotated[Sequence[Text], Field(max_length=PLAYED_WORDS)] = ()
    """Earlier secrets, oldest first. None is dealt again until the list is used up."""
    day: date | None = None
    """For `daily`: the player's own date. By default, the server's."""
    shape: Text | None = None
    """For `mind`: `5` is a word of five letters, and `3 5` a phrase."""
    board: Annotated[str, Field(max_length=5 * PLAYED_WORDS)] | None = None
    """A finished game's `board`, to play the same one. It settles all but the theme."""


class Move(Body):
    revision: int | None = None
    """The revision that the move is meant for. If the game has moved on, it is not played."""


class Guess(Move):
    guess: Text
    """A letter, or the whole word."""


class Answer(Move):
    guess: Text
    """The proposal that is being answered."""
    places: Annotated[tuple[int, ...], Field(max_length=LONGEST_SECRET)]
    """Where it stands, counted from 0. Empty for a miss."""


class Undo(Body):
    revision: int
    """Required, as a repeated undo could not otherwise be told from a second one."""


class Secret(Move):
    secret: Text
    """The word that was kept in mind. It must bear out every answer."""


class Verdict(Move):
    cheated: bool
    """True to say that it dodged, and false that it kept one word."""


@router.post("/games", status_code=201)
async def start_game(services: ServicesDep, body: NewGame | None = None) -> Game:
    """Deal a new game. With no body, it is Evil Hangman in English."""
    asked = body or NewGame()
    chosen = asked.model_dump(mode="json", exclude_defaults=True)
    return await services.games.start(
        lambda seconds: games.start_game(seconds, **chosen),
        searches=MENU[asked.level].searches or asked.board is not None,
    )


@router.get("/games/{game}")
async def get_game(services: ServicesDep, game: str, theme: Retheme = None) -> Game:
    """The game as it stands."""
    return await services.games.show(game, theme)


@router.post("/games/{game}/guess")
async def guess(services: ServicesDep, game: str, body: Guess, theme: Retheme = None) -> Game:
    """Guess a letter or the whole word. A repeat is refused, and costs nothing."""
    return await services.games.move(game, "guess", theme, **body.model_dump())


@router.post("/games/{game}/hint")
async def hint(
    services: ServicesDep, game: str, body: Move | None = None, theme: Retheme = None
) -> Game:
    """Take the next step of help. The game is then marked as assisted."""
    return await services.games.move(game, "hint", theme, **(body or Move()).model_dump())


@router.post("/games/{game}/undo")
async def undo(services: ServicesDep, game: str, body: Undo, theme: Retheme = None) -> Game:
    """Take back the last turn, in a practice game or while the computer guesses."""
    return await services.games.move(game, "undo", theme, **body.model_dump())


@router.post("/games/{game}/answer")
async def answer(services: ServicesDep, game: str, body: Answer, theme: Retheme = None) -> Game:
    """Say where the computer's guess stands in the word kept in mind."""
    return await services.games.move(game, "answer", theme, **body.model_dump())


@router.post("/games/{game}/secret")
async def name_secret(
    services: ServicesDep, game: str, body: Secret, theme: Retheme = None
) -> Game:
    """Name the word that the computer failed to guess."""
    return await services.games.move(game, "secret", theme, **body.model_dump())


@router.post("/games/{game}/verdict")
async def give_verdict(
    services: ServicesDep, game: str, body: Verdict, theme: Retheme = None
) -> Game:
    """Say whether a finished mystery cheated."""
    return await services.games.move(game, "verdict", theme, **body.model_dump())


@router.post("/games/{game}/play-on")
async def play_on(
    services: ServicesDep, game: str, body: Move | None = None, theme: Retheme = None
) -> Game:
    """Go on after a loss against a cheat, with no limit on misses."""
    return await services.games.move(game, "play-on", theme, **(body or Move()).model_dump())


@router.post("/games/{game}/par")
async def find_par(
    services: ServicesDep, game: str, body: Move | None = None, theme: Retheme = None
) -> Game:
    """After a game against a cheat, work out the misses that perfect play needs on its board."""
    return await services.games.move(game, "par", theme, **(body or Move()).model_dump())


@router.get("/reveals/{reveal}")
async def get_reveal(
    services: ServicesDep,
    reveal: str,
    search: Annotated[bool, Query(description="Also look for forced wins that were lost.")] = False,
    theme: Retheme = None,
) -> Reveal:
    """How the words fell into families, turn by turn."""
    return await services.games.reveal(reveal, theme, search=search)
