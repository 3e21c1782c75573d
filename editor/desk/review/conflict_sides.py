"""Describes how the sides of a conflict differ, so that a person can choose one to keep."""

from pathlib import Path
from typing import NamedTuple

from editor.desk.core.conflicts import Conflict, Kind, Side, house_deed
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day, some_words
from editor.store.drafts import Draft
from editor.store.formats import DraftFile
from editor.store.house_changes import HouseEntry
from editor.store.ledger import log_of
from editor.store.plans import read_plan
from editor.store.settings import read_settings, setting_lines
from editor.words.verdict import Verdict

_MOST_WORDS = 20


class SideView(NamedTuple):
    """One side of a conflict, as a person reads it."""

    file: str
    title: str
    differences: list[str]  # what it has that another side lacks


class _Content(NamedTuple):
    """What one side holds, in a form that can be compared with the other sides."""

    facts: list[str]  # lines such as "Date: Mon 4 Jan 2027"
    words: dict[str, Verdict]


def side_views(desk: Desk, conflict: Conflict) -> list[SideView]:
    contents = [_content(desk, conflict, side) for side in conflict.sides]
    return [
        SideView(side.file, _title(conflict, side), _differences(content, contents))
        for side, content in zip(conflict.sides, contents, strict=True)
    ]


def describe_all(desk: Desk) -> list[str]:
    """The lines that `handcap conflicts` prints."""
    if not desk.conflicts:
        return ["There are no conflicts."]
    lines = []
    for conflict in desk.conflicts:
        lines.append(f"{conflict.id}: {conflict.message}")
        for view in side_views(desk, conflict):
            lines += [f"  {view.file}", f"    {view.title}"]
            lines += [f"    {difference}" for difference in view.differences]
    lines.append("To settle one: handcap conflicts resolve ID --keep FILE")
    return lines


def _title(conflict: Conflict, side: Side) -> str:
    if record := side.record:
        return f"{record.action.title()}, by {record.editor} on {full_day(record.at)}"
    if side.entries:
        return f"{house_deed(side.entries[0])} on {full_day(side.entries[0].at)}"
    if conflict.own_file:
        return "The version in use" if side.file == conflict.own_file else "The other version"
    if conflict.kind is Kind.DRAFT and side is conflict.sides[0]:
        return "The work that the queue shows"
    return "The other copy's work" if side.draft else "The file"


def _content(desk: Desk, conflict: Conflict, side: Side) -> _Content:
    if conflict.kind in (Kind.DRAFT, Kind.LATE_DRAFT):
        return _draft_content(review_of(desk, conflict, side.draft), desk)
    if side.entries:
        return _Content([_entry_text(entry) for entry in side.entries], {})
    if conflict.own_file:
        return _Content(_file_facts(desk, conflict, desk.workspace.root / side.file), {})
    if side.record is None:
        return _Content([], {})
    record = desk.records.record(side.record)
    game = desk.catalog.game(record.mode)
    log = log_of(record, game)
    facts = [f"Date: {full_day(record.date)}", f"Board: {log.proposal_text()}", *log.changes()]
    if record.reason:
        facts.append(f"Reason: {record.reason}")
    if not (side.record.has_puzzle and record.puzzle):
        return _Content([*facts, "No puzzle is published."], {})
    facts.append(f"Revision {record.revision} is published.")
    if record.trace.featured:
        facts.append(f"Word of the Day: {record.trace.featured.upper()}")
    # Words are worth listing only if there is a second puzzle to compare them with.
    puzzles = sum(1 for other in conflict.sides if other.record and other.record.has_puzzle)
    return _Content(facts, game.puzzle_type(record.puzzle).words if puzzles > 1 else {})


def _entry_text(entry: HouseEntry) -> str:
    _, word, value, reason = entry.line
    text = f"{word.upper()}: {value or 'taken off the list'}"
    return f"{text} ({reason})" if reason else text


def _file_facts(desk: Desk, conflict: Conflict, path: Path) -> list[str]:
    """What one version of a plan or of the settings says."""
    try:
        if conflict.kind is Kind.PLAN:
            return [f"Theme: {read_plan(path)}"]
        return setting_lines(read_settings(path, desk.catalog), desk.catalog)
    except BadInput as error:
        return [error.message]


def _draft_content(review: Review, desk: Desk) -> _Content:
    evaluation = desk.evaluate(review)
    agreed = (judgement for judgement in evaluation.judgements() if judgement.agreed)
    facts = [
        f"Date: {full_day(review.date)}",
        *evaluation.log().changes(),
        *(f"{judgement.word.upper()}: agreed as {judgement.verdict}" for judgement in agreed),
        *(f"Note: {note}" for note in review.draft.notes),
    ]
    if review.draft.held:
        facts.append("On hold")
    return _Content(facts, {})


def review_of(desk: Desk, conflict: Conflict, draft: DraftFile | None) -> Review:
    """The board that a conflict over drafts is about, with one side's work on it."""
    if decided := conflict.sides[0].record:
        file = desk.records.record(decided).proposal
        assert file is not None  # It was matched by its proposal's hash.
        proposal = desk.queue.reread(file)
    else:
        proposal = desk.review(conflict.board).proposal
    if draft is None:
        return Review.untouched(proposal)
    return Review(proposal, Draft.from_file(draft, proposal.game))


def _differences(side: _Content, all_sides: list[_Content]) -> list[str]:
    """The facts and words of one side that at least one other side does not share."""
    lines = [
        fact
        for fact in dict.fromkeys(side.facts)
        if any(fact not in other.facts for other in all_sides)
    ]
    for verdict in Verdict:
        words = [
            word
            for word, given in sorted(side.words.items())
            if given is verdict and any(other.words.get(word) is not given for other in all_sides)
        ]
        if words:
            lines.append(f"{verdict.title()}: {some_words(words, _MOST_WORDS)}")
    return lines
