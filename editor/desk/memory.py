"""What the finished reviews teach: rulings, and the boards that must not come again."""

from collections.abc import Iterable, Iterator

from editor.games.history import PastBoard
from editor.games.protocol import Ruling
from editor.store.record_index import Outcome
from editor.words.verdict import Audience


def rulings(outcomes: Iterable[Outcome]) -> dict[tuple[Audience, str], Ruling]:
    """The latest ruling on each word, given the decisions oldest first."""
    return {
        (call.audience, call.word): Ruling(call, outcome.editor, outcome.at, outcome.id)
        for outcome in outcomes
        for call in outcome.rulings
    }


def past_boards(outcomes: Iterable[Outcome]) -> Iterator[PastBoard]:
    for outcome in outcomes:
        approved = outcome.action == "approve"
        yield PastBoard(
            outcome.date, outcome.mode, "approved" if approved else "rejected", outcome.trace
        )
