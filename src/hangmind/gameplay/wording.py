"""A board, its ending and its reveal, in the sentences that every face shows."""

from dataclasses import dataclass

from hangmind.game.alphabet import BLANK, Alphabet
from hangmind.game.patterns import Places
from hangmind.game.position import Outcome, Position
from hangmind.game.text import joined, number, tr, tr_plural, translatable
from hangmind.gameplay.board import Board
from hangmind.gameplay.hints import CLUE, WORDS, Hint, without_pictures
from hangmind.gameplay.reveal import Division, Family, Reason, Reveal, Step
from hangmind.gameplay.themes import Theme
from hangmind.solver import Bounds

CATEGORY_TITLES = (
    translatable("Countries"),
    translatable("Sayings"),
    translatable("Fruit and vegetables"),
    translatable("Things"),
    translatable("Animals"),
    translatable("Birds"),
    translatable("The body"),
    translatable("Clothes"),
    translatable("Food"),
    translatable("At home"),
    translatable("Jobs"),
    translatable("Music"),
    translatable("Nature"),
    translatable("Science"),
    translatable("The sea"),
    translatable("Sports"),
    translatable("Transport"),
)
"""Those of the bundled lists, named here so that the catalogues hold them."""

BY_SPELLING = translatable(
    "No listed word fits, so the computer now goes by how words are spelled."
)

_KEEPERS_NAMED = 6


@dataclass(frozen=True)
class Wording:
    """Sentences for people. Their phrasing may change from one release to the next."""

    title: str
    """The level's title."""
    spoken: str
    """The pattern in words, for a screen reader."""
    lives: str
    """The lives left, in the theme's terms: `3 balloons`."""
    lives_left: str
    """The same as a phrase, `3 balloons left`; in a game that is played on, the misses so far."""
    question: str | None
    """The computer's guess as a question, while it is the one guessing."""
    news: str
    """What the last turn brought."""
    hints: tuple[str, ...]
    """The hints that still hold. A clue lasts for the game, and any other for one turn."""
    spoken_hints: tuple[str, ...]
    """The same for a screen reader, to which a picture's name would tell the answer."""
    remark: str | None
    """That the computer has run out of listed words, or of time for a proof, if it has."""
    category: str | None
    """The secret's category, if it has one that may be shown."""
    definition: str | None
    """The secret's clue or meaning, once the game is over."""
    closing: tuple[str, ...]
    """How the game ended, the result first. Empty until then."""
    share: str | None
    """A finished daily puzzle or evil game, without its letters."""


def describe(
    board: Board, theme: Theme, proposal: str | None = None, *, by_letter: bool = False
) -> Wording:
    """With `by_letter`, places are numbered as the pages do it, without a phrase's spaces."""
    position = board.position
    shared = position.is_over and (board.day or board.scored)
    return Wording(
        title=tr(board.level_title) if board.proven else tr("Evil (too hard to prove in time)"),
        spoken=_spoken(board.spelled),
        lives=theme.count(board.lives),
        lives_left=_misses(position) if board.played_on else lives_left(board.lives, theme),
        question=proposal and question(proposal, position.vocabulary.alphabet),
        news=news(position, by_letter=by_letter),
        hints=tuple(hint_text(hint, fixed=board.fixed) for hint in board.hints),
        spoken_hints=tuple(hint_text(hint, fixed=board.fixed, spoken=True) for hint in board.hints),
        remark=_remark(board),
        category=board.category and category_title(board.category),
        definition=board.definition,
        closing=_closing(board, theme) if position.is_over else (),
        share=_share(board) if shared else None,
    )


def category_title(title: str) -> str:
    """A bundled category's title in the screen's language. Any other stays as it was written."""
    return tr(title) if title in CATEGORY_TITLES else title


def lives_left(lives: int, theme: Theme) -> str:
    # Translators: {lives} is "3 lives" or "1 balloon".
    return tr("{lives} left", lives=theme.count(lives))


def hint_text(hint: Hint, *, fixed: bool = False, spoken: bool = False) -> str:
    """`fixed` says that the word is known to be fixed, when a letter is a sure one."""
    if hint.kind == CLUE:
        clue = without_pictures(str(hint.value)) if spoken else hint.value
        return tr("Clue: {clue}", clue=clue) if clue else tr("The clue is a picture.")
    if hint.kind == WORDS:
        return tr_plural("{count} listed word fits.", "{count} listed words fit.", int(hint.value))
    if fixed:
        return tr("Try the letter {letter}.", letter=hint.value)
    return tr("The best bet is {letter}.", letter=hint.value)


def question(guess: str, alphabet: Alphabet) -> str:
    label = alphabet.upper(guess)
    if len(guess) > 1:
        return tr("Is it {guess}?", guess=label)
    asked = tr("Is there any {letter}?", letter=label)
    language = alphabet.language
    forms = [
        alphabet.upper(c) for c in language.accented if c != guess and alphabet.keys(c) == guess
    ]
    if not forms:
        return asked
    alike = tr_plural(
        "{forms} counts as {letter}.",
        "{forms} count as {letter}.",
        len(forms),
        forms=forms,
        letter=label,
    )
    return f"{asked} {alike}"


def news(position: Position, *, by_letter: bool = False) -> str:
    if not position.turns:
        words = [word.count(BLANK) for word in position.opening.split() if BLANK in word]
        if len(words) == 1:
            return tr_plural(
                "The word has {count} letter.", "The word has {count} letters.", words[0]
            )
        return tr_plural(
            "The phrase has {count} word, of {lengths} letters.",
            "The phrase has {count} words, of {lengths} letters.",
            len(words),
            lengths=words,
        )
    turn = position.turns[-1]
    guess = position.vocabulary.alphabet.upper(turn.guess)
    if len(turn.guess) > 1 and turn.hit:
        return tr("Yes, it is “{word}”.", word=position.secret or guess)
    if len(turn.guess) > 1:
        return tr("No, it is not {guess}.", guess=guess)
    if not turn.hit:
        return tr("There is no {letter}.", letter=guess)
    places = turn.places
    if by_letter:
        places = tuple(position.opening[:place].count(BLANK) for place in places)
    return tr("Yes: {letter} is {in_places}.", letter=guess, in_places=_in_places(places))


def secret_was(secret: str, *other_spellings: str) -> str:
    if other_spellings:
        words = [tr("“{word}”", word=word) for word in (secret, *other_spellings)]
        return tr("It was {words}.", words=joined(words, "or"))
    if " " in secret:
        return tr("The phrase was “{phrase}”.", phrase=secret)
    return tr("The word was “{word}”.", word=secret)


def summary(reveal: Reveal, theme: Theme) -> tuple[str, ...]:
    """What the executioner did, and then what a search proved about forced wins."""
    return tuple(filter(None, [_what_it_did(reveal, theme), _what_could_have_been(reveal, theme)]))


def step_title(step: Step, theme: Theme) -> str:
    if step.hit:
        title = tr("{guess}: a hit.", guess=step.guess)
    else:
        left = lives_left(step.lives, theme)
        title = tr("{guess}: a miss, {lives_left}.", guess=step.guess, lives_left=left)
    if not step.words_before:
        return title
    return f"{title} {number(step.words_before)} → {word_count(step.words_after)}."


def step_story(step: Step) -> str:
    """Why the guess was answered so. It may be empty."""
    letter = step.guess
    match step.reason:
        case Reason.DODGED_WORD:
            return tr("That word would have done, but so would another.")
        case Reason.DODGED_LETTER:
            return tr_plural(
                "It threw out {count} word with {letter} rather than say yes.",
                "It threw out {count} words with {letter} rather than say yes.",
                step.words_before - step.words_after,
                letter=letter,
            )
        case Reason.ABSENT:
            return tr("No word that still fitted had {letter} in it.", letter=letter)
        case Reason.CORNERED:
            return tr(
                "Cornered: every word had {letter}, so it could only choose where.", letter=letter
            )
        case Reason.CONCEDED:
            return tr("It could have said no, but gave you {letter}.", letter=letter)
        case None:
            return ""


def step_lesson(step: Step) -> str:
    """What was wrong with a guess that was not safe. It is empty for any other."""
    if not step.keepers:
        return ""
    values = {"guess": step.guess, "letters": joined(step.keepers[:_KEEPERS_NAMED], "or")}
    if step.hit:
        return tr("{guess} was a gamble that paid off. {letters} would have been safe.", **values)
    return tr("{guess} threw away a forced win. {letters} would have kept it.", **values)


def family_answer(family: Family) -> str:
    """The answer that would keep this family: `in places 2 and 3`."""
    if family.is_miss:
        return tr("a miss")
    return _in_places(family.places) if family.places else tr("the word itself")


def other_families(division: Division) -> str:
    """A line for the families left out; empty if there are none."""
    if not division.other_families:
        return ""
    return tr_plural(
        "and {count} more family, with {words}",
        "and {count} more families, with {words}",
        division.other_families,
        words=word_count(division.other_words),
    )


def word_count(count: int) -> str:
    return tr_plural("{count} word", "{count} words", count)


def some_of(samples: tuple[str, ...], total: int) -> str:
    return ", ".join(samples) + (", …" if total > len(samples) else "")


def _in_places(places: Places) -> str:
    """Counted from 1, as people do."""
    numbers = [place + 1 for place in places]
    return tr_plural("in place {places}", "in places {places}", len(places), places=numbers)


def _remark(board: Board) -> str | None:
    if board.by_spelling:
        return tr(BY_SPELLING)
    if not board.proven:
        return tr("This list is too hard to prove in time, so its answers may not be the hardest.")
    return None


def _spoken(pattern: str) -> str:
    names = {BLANK: tr("blank"), " ": tr("space"), "-": tr("hyphen"), "'": tr("apostrophe")}
    return ", ".join(names.get(character, character) for character in pattern)


def _misses(position: Position) -> str:
    return tr_plural("{count} miss", "{count} misses", len(position.misses))


def _closing(board: Board, theme: Theme) -> tuple[str, ...]:
    position = board.position
    result = _result(board, theme)
    if board.assisted:
        result += " " + tr("(Assisted.)")
    sentences = [result]
    if board.spellings:
        sentences.append(secret_was(*board.spellings))
    if board.can_play_on:
        sentences.append(_words_left(len(position.candidates)))
    if board.verdict is not None:
        sentences.append(_verdict(board))
    if board.par_bounds:
        sentences.append(_against_par(position, board.par_bounds))
    return tuple(sentences)


def _result(board: Board, theme: Theme) -> str:
    won, spare = board.outcome is Outcome.WON, theme.count(board.lives)
    if board.out_of_time:
        return tr("Time is up.")
    if board.played_on:
        return tr("Cornered at last, after {misses}.", misses=_misses(board.position))
    if board.person_guesses and won:
        return f"{tr(theme.won)} " + tr("You won with {lives} to spare.", lives=spare)
    if board.person_guesses:
        return f"{tr(theme.lost)} " + tr("You lost.")
    if board.rivals and won:
        name = board.rivals.player
        return tr("The player ({name}) won with {lives} to spare.", name=name, lives=spare)
    if board.rivals:
        # Translators: {host} is "The executioner" or "The word keeper".
        return tr("{host} ({name}) won.", host=tr(theme.host), name=board.rivals.executioner)
    if won:
        return tr("The computer won with {lives} to spare.", lives=spare)
    return tr("The computer lost.")


def _verdict(board: Board) -> str:
    right = board.verdict == board.cheated
    if board.cheated:
        return tr("Right: it was cheating.") if right else tr("Wrong: it was cheating.")
    if board.dodges and right:
        return tr("Right: it had no word, but it never dodged.")
    if board.dodges:
        return tr("Wrong: it had no word, but it never dodged.")
    if right:
        return tr("Right: it kept one word all along.")
    return tr("Wrong: it kept one word all along.")


def _against_par(position: Position, par: Bounds) -> str:
    if not par.proven:
        return tr("Par is between {lower} and {upper} misses.", lower=par.lower, upper=par.upper)
    # Translators: as in golf. Par is the number of misses that perfect play needs.
    sentence = tr_plural(
        "Par is {count} miss: perfect play never needs more.",
        "Par is {count} misses: perfect play never needs more.",
        par.upper,
    )
    if position.outcome is not Outcome.WON:
        return sentence
    over = len(position.misses) - par.upper
    if over > 0:
        return f"{sentence} " + tr("You are {number} over par.", number=over)
    if over < 0:
        return f"{sentence} " + tr("You are {number} under par.", number=-over)
    return f"{sentence} " + tr("You made par.")


def _share(board: Board) -> str:
    """The hits and misses of a finished game, with no letter in them."""
    position = board.position
    solved = position.outcome is Outcome.WON
    parts = [tr("solved with {misses}", misses=_misses(position)) if solved else tr("not solved")]
    if board.par is not None:
        parts.append(tr("par {number}", number=board.par))
    if board.played_on:
        parts.append(tr("played on"))
    if board.assisted:
        parts.append(tr("assisted"))
    kind, language = board.day or tr(board.level_title), position.vocabulary.alphabet.language.code
    title = f"Hangmind {kind} {language}".rstrip()
    marks = "".join("✅" if turn.hit else "❌" for turn in position.turns)
    return f"{title}: {', '.join(parts)}\n{marks}"


def _what_it_did(reveal: Reveal, theme: Theme) -> str:
    host, words, left = tr(theme.host), reveal.steps[0].words_before, reveal.steps[-1].words_after
    if not reveal.dodges:
        fitted = tr_plural(
            "{count} word of the list fitted the blanks at the start.",
            "{count} words of the list fitted the blanks at the start.",
            words,
        )
        if reveal.kept_word:
            return tr("{host} kept one word all along.", host=host) + " " + fitted
        return fitted
    dodges = sum(step.dodged for step in reveal.steps)
    sentences = [
        tr("{host} never chose a word.", host=host),
        tr_plural("It began with {count} word.", "It began with {count} words.", words),
        tr_plural("It dodged {count} guess.", "It dodged {count} guesses.", dodges),
    ]
    if left > 1:
        sentences.append(_words_left(left))
    if reveal.lost_at == len(reveal.steps):
        sentences.append(tr("The game was lost here, and is being played on."))
    elif reveal.lost_at:
        sentences.append(
            tr("The game was lost at guess {number}, and then played on.", number=reveal.lost_at)
        )
    return " ".join(sentences)


def _words_left(count: int) -> str:
    return tr_plural(
        "It still had {count} word to choose from at the end.",
        "It still had {count} words to choose from at the end.",
        count,
    )


def _what_could_have_been(reveal: Reveal, theme: Theme) -> str:
    found = reveal.forced_wins
    # A risky guess that hit has cost nothing: a hit never spoils a forced win.
    if missed := [step for step in reveal.steps if step.keepers and not step.hit]:
        slip = tr(
            "Guess {number}: {lesson}", number=missed[-1].number, lesson=step_lesson(missed[-1])
        )
        return f"{slip} " + tr("You got away with it.") if reveal.won else slip
    if found.forced_at_start and found.complete and reveal.won:
        if found.slips:
            return tr("The win was forced from the start. You took a risk, and it paid off.")
        return tr("The win was forced from the start, and no guess put it at risk.")
    if found.forced_at_start is False:
        lives = theme.count(reveal.starting_lives)
        return tr("With {lives}, no way of guessing could have been sure to win.", lives=lives)
    return ""
