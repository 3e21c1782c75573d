"""What the counts for some boards show: how each was played, and which words are in doubt."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.games.published import JsonObject
from editor.messages.phrases import counted, minutes_and_seconds
from editor.store.finds import SHEET, BoardCounts
from editor.words.finds import Concern
from editor.words.reasons import Reason
from editor.words.verdict import Audience, Verdict


class Doubted(NamedTuple):
    word: str
    audience: Audience
    verdict: Verdict
    concern: Concern

    def __str__(self) -> str:
        where = " on Kids boards" if self.audience is Audience.KIDS else ""
        return f"{self.word.upper()} is {self.verdict}{where}, and was {self.concern.reason}."

    def report(self) -> JsonObject:
        found, players = self.concern.total
        return {
            "word": self.word,
            "audience": self.audience.value,
            "reason_code": self.concern.code.value,
            "found": found,
            "players": players,
        }


@dataclass(frozen=True)
class Outcome:
    boards: list[list[BoardCounts]]  # for each board, all the counts that the workspace has
    doubted: list[Doubted]

    @property
    def counts(self) -> list[BoardCounts]:
        return [counts for board in self.boards for counts in board]

    def report(self) -> JsonObject:
        def words(code: Reason) -> list[str]:
            return sorted({each.word for each in self.doubted if each.concern.code is code})

        return {
            "boards": len(self.boards),
            "words": len({word for each in self.counts for word in (*each.listed, *each.bonus)}),
            "rarely_found": words(Reason.RARELY_FOUND),
            "often_found": words(Reason.OFTEN_FOUND),
            "evidence": [each.report() for each in self.doubted],
        }

    def describe(self, desk: Desk) -> list[str]:
        if not self.boards:
            return []
        lines = [_how_it_was_played(desk, board) for board in self.boards]
        if not self.doubted:
            return [
                *lines,
                "No word that was counted is in doubt. It takes several players to tell.",
            ]
        advice = "Until you rule on it, each is in the read-through, and on To check if queued."
        return [*lines, "", *map(str, self.doubted), advice]


def outcome_for(desk: Desk, wanted: Iterable[BoardCounts] | None = None) -> Outcome:
    """For the boards that `wanted` has counts of, or else for every board that has any."""
    keys = None if wanted is None else {board.key for board in wanted}
    boards: dict[object, list[BoardCounts]] = {}
    for _, board in sorted(desk.finds.imported, key=lambda each: each.board.key):
        if keys is None or board.key in keys:
            boards.setdefault(board.key, []).append(board)
    words = {
        (word, counts.audience, verdict)
        for board in boards.values()
        for counts in board
        for verdict, its_words in ((Verdict.LISTED, counts.listed), (Verdict.BONUS, counts.bonus))
        for word in its_words
    }
    doubted = [
        Doubted(*word, concern)
        for word in sorted(words)
        if (concern := desk.context.concern(*word))
    ]
    return Outcome(list(boards.values()), doubted)


def _how_it_was_played(desk: Desk, counts: Sequence[BoardCounts]) -> str:
    """Such as "Classic for Mon 4 Jan 2027: 9 testers found 62% of the listed words, in 5:10."."""
    title = desk.catalog.title(counts[0].date, counts[0].mode)
    parts = []
    if solves := [each for each in counts if each.source != SHEET]:
        shares = [count.share for solve in solves for count in solve.listed.values()] or [0]
        seconds = round(statistics.median(solve.seconds or 0 for solve in solves))
        parts.append(
            f"{counted(len(solves), 'tester')} found {statistics.fmean(shares):.0%} of the listed "
            f"words, typically in {minutes_and_seconds(seconds)}"
        )
    if words := sum(len(each.listed) + len(each.bonus) for each in counts if each.source == SHEET):
        parts.append(f"the game's counts for {counted(words, 'word')}")
    return f"{title}: {'; '.join(parts)}."
