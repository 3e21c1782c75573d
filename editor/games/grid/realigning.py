"""Brings an approved grid into line with the rulings that were made after it.

Only the words that a ruling covers change. Reviewing the board again would also let in every
suggestion that has changed since, with nobody to see it. As on a queued board, a choice about this
board beats a ruling: the cap, the theme, and a move for this board only.
"""

from collections.abc import Mapping

from editor.games.abilities import FOR_EARLY_READERS, Realignment
from editor.games.context import Context
from editor.games.grid.entries import VerdictSource
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import (
    GridLog,
    GridProposal,
    GridWork,
    LoggedWord,
    Move,
    with_words,
)
from editor.games.grid.published import PublishedGrid
from editor.games.models import Difficulty
from editor.games.protocol import Board, Level
from editor.games.rulings import Ruling
from editor.messages.errors import Refused
from editor.messages.phrases import full_day
from editor.words.reasons import Reason
from editor.words.verdict import Verdict

_OWN_CHOICES = {
    VerdictSource.CAP: "by the cap",
    VerdictSource.THEME: "as a theme word",
    VerdictSource.MARK: "as too hard",
}


def own_choices(puzzle: PublishedGrid, work: GridWork) -> dict[str, str]:
    """The words whose verdict is meant for this board alone, each with a phrase that says why."""
    choices = {}
    for word, logged in puzzle.log.words.items() if puzzle.log else ():
        move = work.moves.get(word)
        if logged.reason_code == Reason.FOR_FLUENT_READERS:
            choices[word] = FOR_EARLY_READERS
        elif logged.source in _OWN_CHOICES:
            choices[word] = _OWN_CHOICES[VerdictSource(logged.source)]
        elif move and (move.once or (move.verdict is Verdict.DISCARD and not move.reason)):
            choices[word] = "for that board only"
    if puzzle.featured:
        choices[puzzle.featured] = "as the Word of the Day"
    return choices


def realign(
    puzzle: PublishedGrid, work: GridWork, changes: Mapping[str, Ruling], context: Context
) -> Realignment[GridWork, PublishedGrid]:
    """The puzzle with each of these words given its ruling's verdict. Raises Refused."""
    before = puzzle.words
    after = before | {word: ruling.judgement.verdict for word, ruling in changes.items()}
    old, new = _evaluated(puzzle, before, context), _evaluated(puzzle, after, context)
    known = {(check.code, check.words) for check in old.checks}
    faults = [check for check in new.checks if (check.code, check.words) not in known]
    if errors := [check.message for check in faults if check.level is Level.ERROR]:
        raise Refused("unproven", " ".join(errors))

    listed = sorted(word for word in after if after[word] is Verdict.LISTED)
    bonus = sorted(word for word in after if after[word] is Verdict.BONUS)
    paths = {entry.word: list(entry.paths[0]) for entry in new.listed} | puzzle.fields["paths"]
    grid = puzzle.core._replace(listed=listed, bonus=bonus)
    fields = with_words(puzzle.fields | {"paths": paths}, grid)
    fields["difficulty"] = Difficulty.of(new.difficulty).model_dump()

    log = puzzle.log or GridLog()
    logged = {word: _logged(word, ruling) for word, ruling in changes.items()}
    log = log.model_copy(update={"words": log.words | logged})
    # Without its old move, a word follows its ruling if the puzzle is reopened.
    moves = {word: move for word, move in work.moves.items() if word not in changes}
    return Realignment(
        PublishedGrid(fields, puzzle.lexicon, log),
        work.model_copy(update={"moves": moves}),
        [check for check in faults if check.level is Level.WARNING],
    )


def _evaluated(
    puzzle: PublishedGrid, verdicts: Mapping[str, Verdict], context: Context
) -> GridEvaluation:
    """The puzzle's board with exactly these verdicts, for its checks and its difficulty."""
    grid = puzzle.core
    plain = GridEvaluation(
        Board(grid.mode.name, None, GridProposal.of(grid.letters), GridWork()), context
    )
    moves = {
        word: Move(verdict=verdicts.get(word, Verdict.DISCARD), tested=True)
        for word in plain.entries
    }
    return plain.with_work(GridWork(moves=moves, word_of_the_day=grid.featured))


def _logged(word: str, ruling: Ruling) -> LoggedWord:
    verdict, ruled = ruling.judgement.verdict, ruling.judgement.word
    is_its_own = ruled == word
    return LoggedWord(
        verdict=verdict,
        proposed=verdict,
        source=VerdictSource.RULING if is_its_own else VerdictSource.SUGGESTION,
        reason=ruling.summary() if is_its_own else f"{ruled.upper()} was ruled {verdict}",
        reason_code=Reason.RULING if is_its_own else Reason.FAMILY_RULING,
        by=f"{ruling.editor} on {full_day(ruling.at)}",
    )
