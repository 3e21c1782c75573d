"""What keeps an approved puzzle off the site, whatever the site has, and what is only advised."""

import datetime as dt
from collections.abc import Iterator
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import name_faults
from editor.desk.schedule import barred_words, site_notes
from editor.desk.schedule.calendar import Cell, cells
from editor.desk.site.homes import Homes, declared_format
from editor.desk.site.served import published_site
from editor.exchange.site import Folder
from editor.games.protocol import AnyPuzzle
from editor.games.published import Finding
from editor.messages.errors import BadInput
from editor.messages.phrases import some_words
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot
from editor.words.facts import Mark
from editor.words.verdict import Audience, Verdict

GONE = "It was approved, but the file is gone."
_HOUSE_LISTS_UNREADABLE = (
    "A change to the house lists cannot be read. It may block a word, so nothing new is published."
)


def publishing_folder(desk: Desk) -> Path | None:
    """The `published` setting, if it names a folder and not a web address."""
    site = published_site(desk)
    return site.path if isinstance(site, Folder) else None


def awaits_publishing(desk: Desk, date: dt.date) -> bool:
    """Whether a change to this date's puzzle reaches players only once it is published."""
    return bool(desk.settings.published) and desk.may_be_live(date)


def dispute(desk: Desk, slot: Slot) -> str:
    """A message if the records and approved/ do not agree that the slot has this puzzle."""
    if conflict := desk.conflict_over(slot):
        return conflict.refusal
    if not desk.archive.has(*slot):
        return GONE
    last = desk.records.latest.get(slot_chain(*slot))
    if last and not last.has_puzzle:
        fault = "The puzzle for this date and mode was withdrawn, and this one was never approved."
        return f'{fault} See "handcap verify".'
    return ""


def verified(desk: Desk, slot: Slot) -> list[str]:
    """Returns a puzzle's advisories. Raises BadInput if it must not be published."""
    published, record = desk.archive.published(*slot), desk.archive.record(*slot)
    if record and not desk.ledger.is_in_approved(record):
        raise BadInput("bad_file", 'It differs from what was approved. See "handcap verify".')
    if desk.house.damaged:
        raise BadInput("bad_file", _HOUSE_LISTS_UNREADABLE)
    advisories = [*_kids_advisories(desk, slot[1], published)]
    # Players already have an adopted puzzle, faults and all, so withholding it would not help.
    if published.approval and published.approved is None:
        return advisories
    game = desk.catalog.game(slot[1])
    findings = [*map(Finding, name_faults(slot, published.fields))]
    findings += game.verify(published, desk.context)
    if faults := [finding.message for finding in findings if not finding.is_advisory]:
        raise BadInput("bad_file", f'{faults[0]} See "handcap verify".')
    others = [form for form in desk.settings.formats if game.name == form.GAME]
    if others and not declared_format(desk, slot[1]):
        advisories.append(
            f"it is in Handcap's own format, since [{others[0].TABLE}] in handcap.toml "
            f"is only for {' and '.join(str(form.sole_mode) for form in others)}."
        )
    return [*(finding.message for finding in findings), *advisories]


def _kids_advisories(desk: Desk, mode: str, published: AnyPuzzle) -> Iterator[str]:
    """Advisories on a Kids puzzle's words that have no mark, or that a mark now holds back."""
    if desk.catalog.modes[mode].audience is not Audience.KIDS:
        return
    facts, words = desk.context.vocabulary.facts, published.words
    unread = [word for word in words if not facts(word).is_vetted]
    # With sign-off on, the only unmarked words are bonus words that the team chose to exempt.
    if unread and not desk.settings.require_sign_off:
        yield f"nobody has marked {some_words(unread)}. Read them in the Kids view."
    listed = (word for word in words if words[word] is Verdict.LISTED)
    if too_hard := [word for word in listed if facts(word).mark is Mark.TOO_HARD]:
        yield f"it requires {some_words(too_hard)}, now marked too hard. Amend it."
    if left_out := [word for word in words if facts(word).mark is Mark.LEAVE_OUT]:
        yield f"it accepts {some_words(left_out)}, now marked to be left out. Amend it."


def slots_not_ready(desk: Desk, start: dt.date, days: int) -> list[Cell]:
    """The enabled slots that have no puzzle, or one that would be withheld."""
    enabled = (cell for cell in cells(desk, start, days) if cell.mode in desk.settings.modes)
    barred, folder = barred_words.by_slot(desk), publishing_folder(desk)
    homes = Homes(desk)

    def is_ready(cell: Cell) -> bool:
        slot = cell.date, cell.mode
        if (
            cell.state != "approved"
            or slot in barred
            or dispute(desk, slot)
            or homes.of(slot).fault
        ):
            return False
        try:
            verified(desk, slot)
        except BadInput:
            return False
        return not (folder and site_notes.tombstone_objection(desk, folder, slot))

    return [cell for cell in enabled if not is_ready(cell)]
