"""The conversation that makes a game in line mode."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from hangmind.cli.lines.console import LineConsole, Quit, yes_or_no
from hangmind.cli.lines.output import (
    explain_turn,
    show_board,
    show_ending,
    show_par,
    show_reveal,
    show_turn,
    show_word,
)
from hangmind.game.alphabet import BLANK, is_letter
from hangmind.game.errors import (
    Contradiction,
    HangmindError,
    IllegalGuess,
    MalformedGuess,
    StrategyError,
)
from hangmind.game.patterns import Places, filled, places_of, read_pattern, spaced
from hangmind.game.position import Position
from hangmind.game.text import tr, translatable
from hangmind.game.vocabulary import Vocabulary
from hangmind.gameplay.board import Board, board_of
from hangmind.gameplay.levels import MENU, list_title
from hangmind.gameplay.options import GameOptions, read_shape
from hangmind.gameplay.reveal import reveal_of
from hangmind.gameplay.round import Round
from hangmind.gameplay.session import Session
from hangmind.gameplay.themes import Theme
from hangmind.gameplay.wording import describe, hint_text, question
from hangmind.strategies.registry import HUMAN
from hangmind.strategies.simple import checked_secret

_HELP = translatable(
    "Type one letter, or the whole word: a wrong word counts as a miss. Repeats and typos are free."
)
_COMMANDS = {
    "/hint": translatable("a clue, then the number of words left, then a letter"),
    "/undo": translatable("take a turn back (in a --practice game, or with a word kept in mind)"),
    "/quit": translatable("stop here"),
}


@dataclass
class Dialogue:
    out: LineConsole
    session: Session
    theme: Theme
    explain: bool = False
    _remarked: str | None = None

    def offer_to_resume(self) -> Round | None:
        game = self.session.interrupted()
        if game and game.level.mystery and self.explain:
            return None  # the tables would give it away
        with suppress(Quit):
            if game and self.out.confirm(
                tr("Go on with your unfinished game ({level})?", level=tr(game.level.title))
            ):
                return game
        return None

    def run(
        self,
        options: GameOptions,
        vocabulary: Vocabulary | None,
        first: Round | None,
        *,
        once: bool,
    ) -> Round:
        """Play `first`, or a new game, and more for as long as they are wanted. Gives the last."""
        game = self.session.take_up(first) if first else self._deal(options, vocabulary)
        again = vocabulary is not None and options.can_repeat
        try:
            self._play(game)
            while not once and not _is_watched(game) and self._wants_more(game, again=again):
                self._give_up(game)
                game = self._deal(options, vocabulary)
                self._play(game)
        except Quit:
            if not game.is_settled:
                message = tr("The game is unfinished.") + " " + self._how_to_resume(game)
                self.out.say(message.rstrip())
        self._give_up(game)
        return game

    def _how_to_resume(self, game: Round) -> str:
        if path := self.session.save_path(game):
            return tr("`hangmind play --resume {path}` goes on with it.", path=path)
        return tr("`hangmind` will offer to go on with it.") if self.session.remembers(game) else ""

    def _deal(self, options: GameOptions, vocabulary: Vocabulary | None) -> Round:
        assert vocabulary is not None
        try:
            options = self._with_secret(options, vocabulary)
        except Quit:
            raise HangmindError(
                tr("The executioner gave neither a secret nor its length.")
            ) from None
        with self.out.thinking():
            return self.session.deal(options, vocabulary)

    def _with_secret(self, options: GameOptions, vocabulary: Vocabulary) -> GameOptions:
        """`options`, with a human executioner's secret or its blanks, if it lacks them."""
        if not options.lacks_shape:
            return options
        while True:
            reply = self.out.ask_unseen(
                tr("Type your secret (it will not show), or press Enter to keep it in mind:")
            )
            with self._explaining_errors():
                if any(map(is_letter, reply)):
                    return replace(
                        options, secret=checked_secret(reply, vocabulary.with_letters(reply))
                    )
                return replace(options, shape=read_shape(reply) if reply else self._ask_shape())

    def _ask_shape(self) -> str:
        while True:
            with self._explaining_errors():
                return read_shape(self.out.ask(tr("How many letters does it have?")))

    def _play(self, game: Round) -> None:
        """Play until the game is settled. Raises Quit if the person leaves before that."""
        self._introduce(game)
        self._report_problems()
        while not game.position.is_over or self._undoes_instead_of_naming(game):
            before = game.position
            self._take_turn(game)
            self._keep(game)
            if self.explain and len(game.position.turns) > len(before.turns):
                explain_turn(self.out, before, game.position.turns[-1])
            if game.position is not before:
                self._show(game)
        self._conclude(game)

    def _wants_more(self, game: Round, *, again: bool) -> bool:
        """Offer the reveal, an undo and, if `again`, another game. Is another one wanted?"""
        while True:
            reply = self.out.ask(_what_next(game, again=again)).lower()
            if change := {"/undo": game.undo, "/on": game.play_on}.get(reply):
                with self._explaining_errors():
                    change()
                if not game.position.is_over:
                    self._play(game)
            elif reply in ("/reveal", "/r"):
                self._give_up(game)
                self._show_par(game)
                with self.out.thinking():
                    reveal = reveal_of(game)
                show_reveal(self.out, reveal, self.theme)
            elif not sys.stdin.isatty():  # a script's spare guesses are no reason to ask again
                return again and bool(yes_or_no(reply))
            elif game.can_play_on:
                if not reply or yes_or_no(reply) is False:
                    self._give_up(game)
                    self._show_par(game)
            elif yes_or_no(reply) is not None or not (reply or again):
                return again and bool(yes_or_no(reply))

    def _give_up(self, game: Round) -> None:
        """Show the word, if it was kept back for the game to be played on."""
        if game.can_play_on:
            game.give_up()
            show_word(self.out, board_of(game))

    def _introduce(self, game: Round) -> None:
        level, board = game.level, board_of(game)
        text = describe(board, self.theme)
        if level.name in MENU:
            promise = f": {tr(level.description)}" if board.proven else ""
            self.out.say(text.title + promise, bold=True)
        if game.setup.player == HUMAN and not game.position.is_over:
            self.out.say(tr("Guess a letter or the whole word. /help lists the commands."))
        if words := list_title(game.position.vocabulary):
            self.out.say(tr("Words: {language}", language=words))
        if text.category:
            self.out.say(tr("Category: {category}", category=text.category))
        if _is_watched(game):
            self.out.say(f"    {spaced(board.spelled)}   {text.news} {text.lives}.")
        else:
            show_board(self.out, board, self.theme)
        self._remark(board)

    def _show(self, game: Round) -> None:
        board = board_of(game)
        if _is_watched(game):
            show_turn(self.out, game.position, self.theme)
        if game.position.is_over or not _is_watched(game):
            show_board(self.out, board, self.theme)
        self._remark(board)

    def _remark(self, board: Board) -> None:
        remark = describe(board, self.theme).remark
        if remark and remark != self._remarked:
            self.out.complain(remark)
        self._remarked = remark

    def _take_turn(self, game: Round) -> None:
        guess = self._ask_guess(game) if game.setup.player == HUMAN else self._proposal(game)
        if guess is None:
            return
        if game.setup.in_mind:
            self._ask_answer(game, guess)
            return
        try:
            with self.out.thinking():
                game.guess(guess)
        except Contradiction as error:
            name = game.setup.executioner
            raise StrategyError(f"The executioner {name} broke the rules. {error}") from error

    def _proposal(self, game: Round) -> str:
        try:
            with self.out.thinking():
                return game.proposal()
        except (MalformedGuess, IllegalGuess) as error:
            name = game.setup.player
            raise StrategyError(f"The player {name} broke the rules. {error}") from error

    def _ask_guess(self, game: Round) -> str | None:
        """A legal guess; None if the line was a command, or was refused."""
        reply = self.out.ask(tr("Your guess:"))
        if reply.startswith("/"):
            with self._explaining_errors():
                self._run_command(game, reply)
        elif reply:
            try:
                game.position.read(reply)
                return reply  # with its accents
            except (MalformedGuess, IllegalGuess) as error:
                self.out.complain(f"{error} " + tr("That costs nothing."))
        return None

    def _ask_answer(self, game: Round, guess: str) -> None:
        position = game.position
        how = tr("(y/n)")
        if len(guess) == 1:
            how = tr("(places such as 2 5; Enter for nowhere; /undo)")
            if not self.out.spoken:
                self.out.say("".join(f"{character:>3}" for character in position.pattern))
                self.out.say("".join(f"{place + 1:>3}" for place in range(len(position.pattern))))
        while game.position is position:
            reply = self.out.ask(f"{question(guess, position.vocabulary.alphabet)} {how}")
            with self._explaining_errors():
                if reply.startswith("/"):
                    self._run_command(game, reply)
                else:
                    game.answer(guess, _read_places(reply, position, guess))

    def _run_command(self, game: Round, command: str) -> None:
        match command.lower():
            case "/hint":
                with self.out.thinking():
                    hint = game.hint()
                text = hint_text(hint, fixed=board_of(game).fixed, spoken=self.out.spoken)
                self.out.say(text, "cyan")
            case "/undo":
                game.undo()
            case "/help" | "/?":
                self.out.say(tr(_HELP))
                for name, effect in _COMMANDS.items():
                    self.out.say(f"  {name}   {tr(effect)}")
            case _:
                self.out.complain(
                    tr("There is no command {command} now. Try /help.", command=command)
                )

    def _undoes_instead_of_naming(self, game: Round) -> bool:
        """Ask for a word that was kept in mind, which may bring a slip to light."""
        while game.setup.in_mind and game.position.secret is None:
            reply = self.out.ask(tr("What was the word? (Enter to keep it to yourself)"))
            if not reply:
                break
            with self._explaining_errors():
                if reply.lower() == "/undo":
                    game.undo()
                    self._show(game)
                    return True
                game.name(reply)
        return False

    def _conclude(self, game: Round) -> None:
        if game.awaits_verdict:
            self.out.say(" ".join(describe(board_of(game), self.theme).closing))
            game.give_verdict(cheated=self.out.confirm(tr("Your verdict: was it cheating?")))
        self._keep(game)
        show_ending(self.out, board_of(game), self.theme)
        self._show_par(game)

    def _show_par(self, game: Round) -> None:
        # Par needs the solver, whose start a script should not have to wait for.
        if game.awaits_par and not game.can_play_on and sys.stdin.isatty():
            with self._explaining_errors(), self.out.thinking():
                game.find_par()
                show_par(self.out, board_of(game), self.theme)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        """Explain a person's slip, and carry on."""
        try:
            yield
        except HangmindError as error:
            self.out.complain(str(error))

    def _keep(self, game: Round) -> None:
        self.session.keep(game)
        self._report_problems()

    def _report_problems(self) -> None:
        for problem in self.session.problems():
            self.out.complain(problem)


def _what_next(game: Round, *, again: bool) -> str:
    if game.can_play_on:
        return tr("Type /on to play on until it is cornered, or Enter to see the word:")
    if again:
        return tr("Play again? (y/n, or /reveal to see what happened)")
    return tr("Type /reveal to see why, or Enter to end:")


def _read_places(reply: str, position: Position, guess: str) -> Places:
    """Where `guess` stands, from place numbers, the whole board, or a plain no."""
    if len(guess) > 1:
        if (right := yes_or_no(reply)) is None:
            raise HangmindError(tr("Please answer y or n."))
        return places_of(BLANK, position.pattern) if right else ()
    if reply.lower() in ("", "0", "none") or yes_or_no(reply) is False:
        return ()
    if re.fullmatch(r"[0-9]{1,4}([\s,;]+[0-9]{1,4})*", reply):
        return tuple(int(number) - 1 for number in re.findall(r"[0-9]+", reply))
    board = read_pattern(position.vocabulary.alphabet.keys(reply))
    if len(board) != len(position.pattern):
        raise HangmindError(
            tr("Give the places as numbers, such as 2 5, or just press Enter for none.")
        )
    places = places_of(guess, board)
    if filled(position.pattern, guess, places) != board:
        raise Contradiction(
            tr(
                "The board is {pattern}: change only blanks, to {letter}.",
                pattern=position.pattern,
                letter=repr(guess),
            )
        )
    return places


def _is_watched(game: Round) -> bool:
    return game.setup.player != HUMAN and not game.setup.in_mind
