"""What a finished grid teaches of the team's taste."""

from editor.games.grid.entries import VerdictSource
from editor.games.grid.formats import GridLog, GridWork
from editor.games.grid.published import PublishedGrid
from editor.games.published import ReviewLog
from editor.words.learning import Lesson
from editor.words.reasons import Reason
from editor.words.verdict import Verdict


def lesson(log: ReviewLog, work: GridWork, puzzle: PublishedGrid | None) -> Lesson:
    """Which words the team listed and which it made bonus. A rejected board has no `puzzle`."""
    if puzzle and puzzle.is_adopted:
        is_listed = {word: verdict is Verdict.LISTED for word, verdict in puzzle.words.items()}
        # A puzzle with only one list does not show where the team draws the line.
        has_both_lists = len(set(is_listed.values())) == 2
        return Lesson(is_listed, decided=is_listed.keys()) if has_both_lists else Lesson({})
    assert isinstance(log, GridLog)
    is_listed = {}
    decided = set()
    moves = 0
    for word, logged in log.words.items():
        if logged.verdict is Verdict.DISCARD:
            continue  # A discard is about what a word means, not how well known it is.
        is_once = word in work.moves and work.moves[word].once
        if is_once or logged.source in (VerdictSource.CAP, VerdictSource.THEME):
            continue  # These verdicts are about this board only.
        if puzzle is None and logged.source != VerdictSource.MOVE:
            continue  # On a rejected board, the words that were not moved may not have been read.
        if logged.source in (VerdictSource.MOVE, VerdictSource.RULING):
            decided.add(word)
        elif logged.reason_code == Reason.FAMILY_RULING:
            continue  # It only repeats the ruling on its relative.
        is_listed[word] = logged.verdict is Verdict.LISTED
        if logged.verdict is not logged.proposed:
            moves += 1
    return Lesson(is_listed, decided, moves)
