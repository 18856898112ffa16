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
    vocabulary, proposes = position.vocabulary, game.setup.in_mind and not position.is_over
    proposal, language = game.proposal() if proposes else None, vocabulary.alphabet.language
    return schemas.Game(
        id=game_id,
        revision=revision,
        level=board.level.name,
        language=language.code,
        language_name=language.name,
        direction=language.direction,
        list=vocabulary.name if vocabulary.edition else None,
        theme=theme.name,
        day=board.day,
        pattern=position.pattern,
        spelled=board.pattern,
        keys=board.keys,
        misses=position.misses,
        lives=board.lives,
        starting_lives=board.starting_lives,
        stage=theme.stage(board.lives, board.starting_lives),
        outcome=board.outcome,
        assisted=board.assisted,
        practice=game.is_practice,
        can_undo=board.can_undo,
        awaits_verdict=board.awaits_verdict,
        in_mind=game.setup.in_mind,
        can_play_on=board.can_play_on,
        played_on=board.played_on,
        awaits_par=game.awaits_par,
        par=board.par.upper if board.par and board.par.proven else None,
        board=board_code(game) if board.scored and position.is_over else None,
        proposal=proposal,
        proven=board.proven,
        secret=position.secret,
        spelled_secret=board.spelled_secret,
        cheated=board.cheated,
        verdict=board.verdict,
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
        number=step.number,
        guess=step.guess,
        hit=step.hit,
        pattern=step.pattern,
        lives=step.lives,
        words_before=step.words_before,
        words_after=step.words_after,
        families=tuple(
            schemas.Family(each.pattern, each.size, each.samples, each.is_miss, each.kept)
            for each in step.division.families
        ),
        other_families=step.division.other_families,
        other_words=step.division.other_words,
        dodged=step.dodged,
        keepers=step.keepers,
        title=step_title(step, theme),
        story=step_story(step),
        lesson=step_lesson(step),
    )
