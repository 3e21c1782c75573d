"""The two ways to change an approved puzzle.

Reopening puts it back in the queue, and is allowed only before players can have it. Amending
changes the verdict of some words and raises the revision, and is allowed at any time.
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
from editor.games.protocol import UNREAD, AnyPuzzle, Check
from editor.games.rulings import Judgement
from editor.messages.errors import BadInput, Refused, errors_about
from editor.messages.phrases import full_day, valid_unicode
from editor.store import pins
from editor.store.formats import DraftFile, Record, as_json
from editor.store.ledger import draft_of, slot_chain
from editor.store.puzzles import Slot, puzzle_text, require_storable, revision_in
from editor.store.workspace import puzzle_name
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict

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
    if add_to_lexicon and to is not Verdict.BONUS:
        raise BadInput("usage", "A word that is added to the lexicon goes in as a bonus word.")
    revision = _Revision(desk, (date, mode), reason, add_to_lexicon)
    revision.change(word, to, featured, accept_warnings=accept_warnings)
    return revision.commit(revision.rulings)


def accept_words(
    desk: Desk, slot: Slot, words: Sequence[str], reason: str, add_to_lexicon: bool
) -> dict[str, str]:
    """Makes several words bonus words in one revision. Returns those refused, each with why.

    Nobody is taken to have looked at each word, so one that needs a look is refused.
    """
    refused = {}
    with desk.exclusively():
        revision = _Revision(desk, slot, reason, add_to_lexicon)
        context, audience = desk.context, desk.catalog.modes[slot[1]].audience
        for word in words:
            try:
                if audience is Audience.KIDS and not context.vocabulary.facts(word).is_vetted:
                    raise Refused(UNREAD, "Nobody has read it for Kids. Amend it by itself.")
                revision.change(word, Verdict.BONUS)
            except Warned as warned:
                refused[word] = f"{warned.causes} To accept it, amend it by itself."
            except Refused as refusal:
                refused[word] = refusal.message

        def would_be_discarded(ruling: Judgement) -> bool:
            return context.advise(ruling.word, audience).suggestion.verdict is Verdict.DISCARD

        # A ruling on every word would keep even common ones off the lists of all new boards.
        if len(refused) < len(words):
            revision.commit(list(filter(would_be_discarded, revision.rulings)))
    return refused


def given_reason(reason: str) -> str:
    """A reason as it is stored. Raises BadInput if there is none."""
    if not reason.strip():
        raise BadInput("usage", "This needs a reason, for the record.")
    return valid_unicode(reason).strip()


class _Revision:
    """A puzzle's next revision, built up word by word. Use it with the workspace locked."""

    def __init__(self, desk: Desk, slot: Slot, reason: str, add_to_lexicon: bool) -> None:
        self._reason = given_reason(reason)
        _require_puzzle(desk, *slot)
        self._desk, self._slot, self._add_to_lexicon = desk, slot, add_to_lexicon
        self._earlier = desk.archive.record(*slot)
        published = desk.archive.published(*slot)
        game = desk.catalog.game(slot[1])
        if not isinstance(game, Amendable):
            raise Refused("bad_amendment", f"A {game.name} puzzle has no words to amend.")
        self._game = game
        if self._earlier:  # Have the game compare the file with its record, even if it was adopted.
            published = dataclasses.replace(published, approved=self._earlier.puzzle)
        self._review = review_in(desk, self._earlier)
        self._published = self._puzzle = published
        self._work = self._review.draft.work if self._review else game.work_model()
        self._by = f"{desk.editor} on {full_day(desk.now().astimezone(dt.UTC))}"
        self._words: list[str] = []
        self._warnings: list[Check] = []
        self.rulings: list[Judgement] = []

    def change(
        self, word: str, to: Verdict, featured: str | None = None, *, accept_warnings: bool = False
    ) -> None:
        """Gives a word its new verdict. If that is refused, nothing has changed."""
        desk, word = self._desk, valid_unicode(word)
        amendment = Amendment(word, to, self._reason, self._by, featured, self._add_to_lexicon)
        with errors_about(f"approved/{puzzle_name(*self._slot)}"):
            amended = self._game.amend(self._puzzle, self._work, amendment, desk.context)
            require_storable(amended.puzzle.fields)
        is_repinned = amended.puzzle.fields.get("lexicon") != self._puzzle.fields.get("lexicon")
        if is_repinned and not self._add_to_lexicon:
            raise Refused(
                "bad_amendment",
                f"{word.strip().upper()} can be traced, but is not in the word list that this "
                "puzzle uses. If it is a word, add it to the lexicon in the same step "
                "(--add-to-lexicon).",
            )
        warnings = list(amended.warnings)
        if amended.without_word_list and not serves_its_dictionary(desk, self._slot):
            warnings.append(amended.without_word_list)
        if warnings and not accept_warnings:
            raise Warned(warnings)
        self._puzzle, self._work = amended.puzzle, amended.work
        self._words.append(word)
        self._warnings += warnings
        if amended.judgement:
            self.rulings.append(amended.judgement)
        logger.info("%s is now %s in that puzzle.", word.strip().upper(), to)

    def commit(self, rulings: Sequence[Judgement]) -> Record:
        """The record is written last, so that an interrupted amendment can simply be made again."""
        desk, puzzle, reason = self._desk, self._puzzle, self._reason
        with errors_about(f"approved/{puzzle_name(*self._slot)}"):
            new_lists = [pin for pin in puzzle.pinned if pin not in self._published.pinned]
        lexicon = desk.context.vocabulary.lexicon
        if self._add_to_lexicon and (
            new_words := [word for word in self._words if house.read_word(word) not in lexicon]
        ):
            house.change(desk, house.lines_for(desk, HouseList.LEXICON, new_words, "added", reason))
        for version in new_lists:
            pins.publish(desk.workspace, puzzle.lexicon(version))
        draft = self._earlier.draft if self._earlier else None
        if self._review:
            draft = self._review.changed(date=self._slot[0], work=self._work).draft_file
        return commit_amendment(desk, self._slot, puzzle, draft, reason, self._warnings, rulings)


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
