"""The two ways to change an approved puzzle.

Reopening puts it back in the queue, and is allowed only before players can have it. Amending
changes the verdict of one word and raises the revision, and is allowed at any time.
"""

import dataclasses
import datetime as dt
import logging
from collections.abc import Sequence

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.review.decisions import exclusive, require_as_approved
from editor.desk.site.site_map import serves_its_dictionary
from editor.desk.words import house
from editor.games.abilities import Amendable, Amendment
from editor.games.protocol import AnyPuzzle, Check
from editor.games.rulings import Judgement
from editor.messages.errors import BadInput, Refused, errors_about
from editor.messages.phrases import full_day, valid_unicode
from editor.store import pins
from editor.store.formats import DraftFile, Record, as_json
from editor.store.ledger import draft_of, slot_chain
from editor.store.puzzles import Slot, puzzle_text, require_storable, revision_in
from editor.store.workspace import puzzle_name
from editor.words.house import HouseList
from editor.words.verdict import Verdict

logger = logging.getLogger(__name__)


class Warned(Refused):
    """An amendment was not made, because it has warnings that nobody has accepted."""

    def __init__(self, warnings: Sequence[Check]) -> None:
        self.causes = " ".join(check.message for check in warnings)
        advice = "To amend the puzzle all the same, pass --accept-warnings."
        super().__init__("warnings", f"{self.causes} {advice}")


def _require_puzzle(desk: Desk, date: dt.date, mode: str) -> None:
    desk.archive.require_readable_records(date, mode)
    desk.require_settled((date, mode))
    if not desk.is_taken(date, mode):
        raise Refused("no_puzzle", f"There is no approved {desk.catalog.title(date, mode)}.")


def require_reopenable(desk: Desk, date: dt.date, mode: str) -> Record:
    """The record that reopening a puzzle would undo. Raises Refused if it cannot be reopened."""
    _require_puzzle(desk, date, mode)
    title = desk.catalog.title(date, mode)
    instead = " It can still be amended." if isinstance(desk.catalog.game(mode), Amendable) else ""
    if desk.may_be_live(date):
        message = f"Players may already have {title}, so it cannot be reopened."
        raise Refused("already_live", message + instead)
    record = desk.archive.record(date, mode)
    if record is None or record.proposal is None:
        message = f"Handcap has no board for {title} to put back in the queue."
        raise Refused("no_record", message + instead)
    if review_in(desk, record) is None:
        message = f"Its mode's rules have changed, so {title} would not open."
        raise Refused("mode_changed", f"{message} Put them back to reopen it.{instead}")
    require_as_approved(desk, record, date)
    return record


@exclusive
def reopen(desk: Desk, date: dt.date, mode: str) -> Record:
    """Takes a puzzle out of approved/, and puts its proposal and draft back in the queue."""
    record = require_reopenable(desk, date, mode)
    now = desk.now().astimezone(dt.UTC)
    reopening = desk.ledger.undo(record, desk.editor, now, action="reopen")
    logger.info("Reopened the %s puzzle for %s, as %s.", mode, date, reopening.restored_as)
    return reopening


@exclusive
def amend(
    desk: Desk,
    date: dt.date,
    mode: str,
    word: str,
    to: Verdict,
    reason: str,
    featured: str | None = None,
    *,
    add_to_lexicon: bool = False,
    accept_warnings: bool = False,
) -> Record:
    """Changes one word's verdict in an approved puzzle. The new record keeps the old file's text.

    `featured` is a new Word of the Day, for when `word` is the present one and is being withdrawn.
    With `add_to_lexicon`, the word joins the team's lexicon too, unless the amendment is refused.
    """
    reason = valid_unicode(reason).strip()
    if not reason:
        raise BadInput("usage", "An amendment needs a reason.")
    if add_to_lexicon and to is not Verdict.BONUS:
        raise BadInput("usage", "A word that is added to the lexicon goes in as a bonus word.")
    _require_puzzle(desk, date, mode)
    game = desk.catalog.game(mode)
    earlier = desk.archive.record(date, mode)
    published = desk.archive.published(date, mode)
    at = desk.now().astimezone(dt.UTC)
    if not isinstance(game, Amendable):
        raise Refused("bad_amendment", f"A {game.name} puzzle has no words to amend.")
    if earlier:  # Have the game compare the file with its record, even if it was adopted.
        published = dataclasses.replace(published, approved=earlier.puzzle)
    review = review_in(desk, earlier)
    work = review.draft.work if review else game.work_model()
    amendment = Amendment(
        valid_unicode(word),
        to,
        reason,
        f"{desk.editor} on {full_day(at)}",
        featured,
        add_to_lexicon,
    )
    with errors_about(f"approved/{puzzle_name(date, mode)}"):
        amended = game.amend(published, work, amendment, desk.context)
        require_storable(amended.puzzle.fields)
        new_lists = [pin for pin in amended.puzzle.pinned if pin not in published.pinned]
    is_repinned = amended.puzzle.fields.get("lexicon") != published.fields.get("lexicon")
    if is_repinned and not add_to_lexicon:
        raise Refused(
            "bad_amendment",
            f"{word.strip().upper()} can be traced, but is not in the word list that this puzzle "
            "uses. If it is a word, add it to the lexicon in the same step (--add-to-lexicon).",
        )
    warnings = list(amended.warnings)
    if amended.without_word_list and not serves_its_dictionary(desk, (date, mode)):
        warnings.append(amended.without_word_list)
    if warnings and not accept_warnings:
        raise Warned(warnings)
    # The record is written last, so that an interrupted amendment can simply be made again.
    if add_to_lexicon and house.read_word(word) not in desk.context.vocabulary.lexicon:
        house.change(desk, house.lines_for(desk, HouseList.LEXICON, [word], "added", reason))
    for version in new_lists:
        pins.publish(desk.workspace, amended.puzzle.lexicon(version))
    rulings = [amended.judgement] if amended.judgement else []
    draft = earlier.draft if earlier else None
    if review:
        draft = review.changed(date=date, work=amended.work).draft_file
    slot = date, mode
    record = commit_amendment(desk, slot, amended.puzzle, draft, reason, warnings, rulings)
    logger.info("%s is now %s in that puzzle.", amendment.word.strip().upper(), to)
    return record


def commit_amendment(
    desk: Desk,
    slot: Slot,
    puzzle: AnyPuzzle,
    draft: DraftFile | None,
    reason: str,
    warnings: Sequence[Check],
    rulings: Sequence[Judgement] = (),
) -> Record:
    """Makes this puzzle the slot's next revision. Call with the workspace locked."""
    date, mode = slot
    earlier = desk.archive.record(date, mode)
    last = desk.records.latest.get(slot_chain(date, mode))
    recorded_revision = last.revision if last and last.revision else 1
    revision = max(recorded_revision, revision_in(puzzle.fields)) + 1
    with errors_about(f"approved/{puzzle_name(date, mode)}"):
        former = puzzle_text(desk.workspace.puzzle_file(date, mode))
    record = Record(
        game=desk.catalog.game(mode).name,
        id=earlier.id if earlier else f"{date}-{mode}",
        date=date,
        mode=mode,
        action="amend",
        sequence=last.sequence + 1 if last else 1,
        revision=revision,
        at=desk.time_of(ruling.word for ruling in rulings),
        editor=desk.editor,
        reason=reason,
        proposal=earlier.proposal if earlier else None,
        draft=draft,
        review=as_json(puzzle.log) if puzzle.log else {},
        checks=[check.report() for check in warnings],
        trace=puzzle.signature,
        rulings=list(rulings),
        puzzle=puzzle.fields | {"revision": revision},
        former=former,
    )
    desk.ledger.commit(record)
    logger.info("Amended the %s puzzle for %s to revision %d.", mode, date, revision)
    return record


def review_in(desk: Desk, record: Record | None) -> Review | None:
    """The review that reopening the record's puzzle would bring back, if today's modes allow it."""
    if record is None or record.proposal is None:
        return None
    try:
        proposal = desk.queue.reread(record.proposal)
    except BadInput:  # Its mode has since been changed or removed.
        return None
    return Review(proposal, draft_of(record, proposal))
