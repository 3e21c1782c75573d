"""Finds the words that some boards treat two ways, or against the team's latest ruling."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from editor.desk.core.dated_boards import DatedBoard
from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.desk.week import aligning
from editor.desk.week.findings import Kind, WeekFinding
from editor.games.abilities import FOR_EARLY_READERS, Realignable
from editor.games.rulings import Ruling
from editor.messages.errors import HandcapError
from editor.messages.phrases import joined, short_day
from editor.words.verdict import Audience, Verdict


class _Use(NamedTuple):
    """A word on one board."""

    board: DatedBoard
    verdict: Verdict
    own_choice: str  # why the verdict is meant for that board alone, if it is

    def __str__(self) -> str:
        return f"{self.board} ({self.own_choice})" if self.own_choice else str(self.board)


@dataclass
class Contradictions:
    findings: list[WeekFinding]
    alignments: list[aligning.Alignment]


def contradictions(desk: Desk, boards: Sequence[DatedBoard]) -> Contradictions:
    """The findings, and the changes that would bring the approved boards into line."""
    uses: dict[tuple[str, Audience], list[_Use]] = {}
    against: dict[DatedBoard, dict[str, Ruling]] = {}
    for board in boards:
        its_uses = _uses_on(desk, board)
        for word, use in its_uses.items():
            uses.setdefault((word, board.mode.audience), []).append(use)
        if not board.queued_as:  # A queued board follows the rulings by itself.
            against[board] = dict(_against_rulings(desk, board, its_uses))

    alignments, obstacles = [], {}
    for board, changes in against.items():
        try:
            if changes:
                alignments.append(aligning.alignment(desk, board, changes))
        except HandcapError as error:
            obstacles[board] = error.message

    findings = []
    for (word, _), its in sorted(uses.items()):
        behind = [use.board for use in its if word in against.get(use.board, ())]
        # A puzzle that is already out, and differs only from a later ruling, is past mending.
        if any(not desk.may_be_live(board.date) for board in behind) or _is_treated_two_ways(its):
            ruling = against[behind[0]][word] if behind else None
            stuck = [obstacles[board] for board in behind if board in obstacles]
            is_meant = not behind and len({use.verdict for use in its if not use.own_choice}) <= 1
            message, advice = _message(word, its, ruling), _advice(behind, stuck, is_meant)
            boards_with_it = [use.board for use in its]
            findings.append(
                WeekFinding(Kind.CONTRADICTION, word, message, boards_with_it, advice, is_meant)
            )
    return Contradictions(findings, alignments)


def _uses_on(desk: Desk, board: DatedBoard) -> dict[str, _Use]:
    game = desk.catalog.game(board.mode.name)
    if not isinstance(game, Realignable):
        return {}
    if board.queued_as:
        review = desk.reviews.get(board.queued_as)
    else:
        review = revisions.review_in(desk, desk.archive.record(board.date, board.mode.name))
    choices = game.own_choices(board.puzzle, review.draft.work if review else game.work_model())
    verdicts = dict.fromkeys(board.puzzle.discards, Verdict.DISCARD) | board.puzzle.words
    return {word: _Use(board, verdicts[word], choices.get(word, "")) for word in verdicts}


def _against_rulings(
    desk: Desk, board: DatedBoard, uses: Mapping[str, _Use]
) -> Iterator[tuple[str, Ruling]]:
    """The words of an approved board that a ruling would now give another verdict."""
    record = desk.archive.record(board.date, board.mode.name)
    for word, use in uses.items():
        advice = desk.context.follow_rulings(word, board.mode.audience, board.mode.reading_level)
        ruling = advice.ruling or advice.family_ruling
        if ruling is None or use.own_choice:
            continue
        # A relative that was moved on this very board was seen beside this word, and left apart.
        was_left_apart = not advice.ruling and record is not None and ruling.board == record.id
        follows = advice.suggestion.verdict is ruling.judgement.verdict
        if follows and ruling.judgement.verdict is not use.verdict and not was_left_apart:
            yield word, ruling


def _is_treated_two_ways(uses: Sequence[_Use]) -> bool:
    """Early readers are meant to be asked for fewer words, and rival boards never both ship."""
    counted = [use for use in uses if use.own_choice != FOR_EARLY_READERS]
    slots = {(use.board.date, use.board.mode) for use in counted}
    return len(slots) > 1 and len({use.verdict for use in counted}) > 1


def _message(word: str, uses: Sequence[_Use], ruling: Ruling | None) -> str:
    """Such as "TINE is listed on Thu 7 Jan Mini, but bonus on Tue 5 Jan Classic."."""
    ways = []
    for verdict in Verdict:
        if boards := [str(use) for use in uses if use.verdict is verdict]:
            way = "discarded" if verdict is Verdict.DISCARD else verdict
            ways.append(f"{way} on {joined(boards)}")
    message = f"{word.upper()} is {', but '.join(ways)}."
    if ruling:
        ruled, day = ruling.judgement, short_day(ruling.at)
        message += f" On {day}, {ruling.editor} ruled {ruled.word.upper()} {ruled.verdict}."
    return message


def _advice(behind: Sequence[DatedBoard], stuck: Sequence[str], is_meant: bool) -> str:
    if stuck:
        return " ".join(stuck)
    if behind:
        return "It can be brought into line."
    if is_meant:
        return "That was a choice for one board, which no ruling changes."
    return "Rule on it, or approve the board where it was moved. The others can then follow."
