"""Answers the tries that testers were refused, as QA answers a sheet of players' reports."""

import dataclasses
import functools
from collections.abc import Iterable

from editor.desk.core.dated_boards import dated_boards
from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer, why
from editor.desk.reports.sheet import Report, Reports
from editor.exchange.sheets.reader import SheetColumn, SheetRow
from editor.messages.errors import HandcapError
from editor.messages.phrases import columns, counted
from editor.store.finds import BoardCounts
from editor.store.puzzles import Slot

_COLUMNS = {name: SheetColumn(position) for position, name in enumerate(("word", "date", "mode"))}


def refused_tries(desk: Desk, solves: Iterable[BoardCounts] | None = None) -> Reports:
    """A row for each try, of these solves or else of all. A board that has gone has no rows."""
    if solves is None:
        solves = [each.board for each in desk.finds.imported]
    boards_in = functools.cache(lambda slot: dated_boards(desk, [slot])[0])

    @functools.cache
    def answers(word: str, slot: Slot, letters: str) -> list[Answer]:
        board = next((board for board in boards_in(slot) if board.letters == letters), None)
        if board is None:
            return []
        if board.queued_as:
            explanation = desk.catalog.game(slot[1]).explain(board.puzzle, word, desk.context)
            answer = Answer(word, *slot, explanation, queued_as=board.queued_as)
        else:  # A tester has seen the board, so the reply need keep nothing back.
            answer = dataclasses.replace(why(desk, word, *slot), safe_reply="")
        return [answer.with_detail(f"It was tried on {board}.")]

    reports: list[Report] = []
    for solve in solves:
        for word in solve.refused if solve.mode in desk.catalog.modes else ():
            row = SheetRow(len(reports) + 1, (word, solve.date, solve.mode), columns=_COLUMNS)
            try:
                if likely := answers(word, (solve.date, solve.mode), solve.letters):
                    reports.append(Report(row, likely))
            except HandcapError as error:
                reports.append(Report(row, [], error.message))
    return Reports(tuple(_COLUMNS), reports)


def refusal_lines(refused: Reports) -> list[str]:
    """A line for each refused word, with its cause. The real faults come first."""
    rows = [
        [f"  {group.word.upper()}", counted(len(group.reports), "tester"), group.blame.value]
        for group in refused.groups
    ]
    problems = [report.problem for report in refused.problems]
    return ["", "Tries that were refused:", *columns(rows), *problems] if refused.rows else []
