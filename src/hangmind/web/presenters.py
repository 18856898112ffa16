"""From a round to what the JSON API says of it."""

from dataclasses import replace

from hangmind.gameplay.board import board_of
from hangmind.gameplay.reveal import Reveal, Step
from hangmind.gameplay.round import Round
from hangmind.gameplay.themes import Theme
from hangmind.gameplay.wording import describe, step_lesson, step_story, step_title, summary
from hangmind.web import schemas
from hangmind.web.boards import board_code


def present_game(
    game: Round, theme: Theme, game_id: str, revision: int, reveal_id: str
) -> schemas.Game:
    board, position = board_of(game), game.position
    proposal = game.proposal() if board.in_mind and not position.is_over else None
    return schemas.Game(
        **board.facts(),
        id=game_id,
        revision=revision,
        theme=theme.name,
        stage=theme.stage(board.lives, board.starting_lives),
        board=board_code(game) if board.scored and position.is_over else None,
        proposal=proposal,
        reveal=reveal_id if game.is_settled or board.played_on else None,
        wording=describe(board, theme, proposal, by_letter=True),
    )


def present_reveal(game: Round, theme: Theme, reveal: Reveal) -> schemas.Reveal:
    position = game.recorded
    board = board_of(replace(game, position=position, lost=None))
    return schemas.Reveal(
        title=describe(board, theme).title,
        language=position.vocabulary.alphabet.language.code,
        theme=theme.name,
        direction=position.vocabulary.alphabet.language.direction,
        spelled_secret=board.spelled_secret,
        opening=position.opening,
        outcome=position.outcome,
        secret=reveal.secret,
        definition=board.definition,
        summary=summary(reveal, theme),
        turns=tuple(_present_step(step, theme) for step in reveal.steps),
    )


def _present_step(step: Step, theme: Theme) -> schemas.Turn:
    return schemas.Turn(
        **vars(step),
        title=step_title(step, theme),
        story=step_story(step),
        lesson=step_lesson(step),
    )
