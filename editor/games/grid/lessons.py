"""What a finished grid teaches of the team's taste."""

from editor.games.abilities import Lesson
from editor.games.grid.entries import VerdictSource
from editor.games.grid.formats import GridLog, GridWork
from editor.games.grid.published import PublishedGrid
from editor.games.published import ReviewLog
from editor.words.verdict import Verdict


def lesson(log: ReviewLog, work: GridWork, puzzle: PublishedGrid | None) -> Lesson:
    if puzzle and puzzle.is_adopted:
        is_listed = {word: verdict is Verdict.LISTED for word, verdict in puzzle.words.items()}
        # One list alone shows where no line is drawn.
        return Lesson(is_listed if len(set(is_listed.values())) == 2 else {}, None)
    assert isinstance(log, GridLog)
    taught = {
        word: logged
        for word, logged in log.words.items()
        # A discard is about what a word means. A trim, a theme or a move once is about the board.
        if logged.verdict is not Verdict.DISCARD
        and logged.source not in (VerdictSource.CAP, VerdictSource.THEME)
        and not (word in work.moves and work.moves[word].once)
        # Nobody need have read the rest of a board that was rejected.
        and (puzzle or logged.source == VerdictSource.MOVE)
    }
    moves = sum(logged.verdict is not logged.proposed for logged in taught.values())
    return Lesson({w: logged.verdict is Verdict.LISTED for w, logged in taught.items()}, moves)
