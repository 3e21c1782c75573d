"""Puts a theme on a day: plans it for the slots that have no board, and rebuilds those that do."""

import contextlib
import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.proposals.proposing import open_slots
from editor.desk.proposals.surroundings import Surroundings, as_queued
from editor.desk.review.editing import theme_edits, wanted_difficulty
from editor.games.abilities import Themeable
from editor.games.protocol import UNREAD, Progress, no_progress
from editor.games.themes import MOST_WORDS, NO_THEME, Theme, no_room_for
from editor.messages.errors import Refused
from editor.messages.phrases import counted, full_day, some_words
from editor.store.puzzles import Slot

_ROUTINE = ("unchecked", "unvetted", UNREAD, "already_live")  # checks that any new board may have


class DayChange(NamedTuple):
    """A change to some days' planned themes and queued boards, which can be made either way."""

    plans_before: Mapping[Slot, Theme]
    plans_after: Mapping[Slot, Theme]
    boards_before: tuple[Review, ...] = ()
    boards_after: tuple[Review, ...] = ()
    summary: str = ""
    notes: tuple[str, ...] = ()  # a sentence on each word that is left out, and each check

    def then(self, other: "DayChange") -> "DayChange":
        """This change, with another's plans for other slots."""
        return self._replace(
            plans_before={**self.plans_before, **other.plans_before},
            plans_after={**self.plans_after, **other.plans_after},
        )

    def reversed(self) -> "DayChange":
        return DayChange(self.plans_after, self.plans_before, self.boards_after, self.boards_before)


def open_modes(desk: Desk, date: dt.date, modes: Sequence[str] = ()) -> list[str]:
    """The modes that can have a theme and have no board on this date. By default, the team's."""
    empty = (mode for _, mode in open_slots(desk, date, 1, modes))
    return [mode for mode in empty if isinstance(desk.catalog.game(mode), Themeable)]


def queued_boards(desk: Desk, date: dt.date) -> list[Review]:
    """The date's boards that can still be given a theme, in the order of the modes."""
    return [
        review
        for mode in desk.catalog.modes
        for review in desk.reviews.values()
        if (review.date, review.mode) == (date, mode)
        and isinstance(review.game, Themeable)
        and not desk.is_taken(date, mode)
    ]


def planned(desk: Desk, date: dt.date) -> dict[str, Theme]:
    """The date's planned themes, by mode."""
    themes = desk.plans.themes
    return {mode: themes[date, mode] for mode in desk.catalog.modes if (date, mode) in themes}


def theme_for_day(
    desk: Desk,
    date: dt.date,
    theme: Theme,
    modes: Sequence[str] = (),
    *,
    rebuild: bool = False,
    progress: Progress = no_progress,
) -> DayChange:
    """Works out how to put a theme on a date, and changes nothing.

    It is planned for the empty slots. With `rebuild`, the queued boards get new letters too. Each
    mode gets only the theme's words that suit it, and a word that none could list is refused.
    """
    if not theme.title:
        raise Refused("bad_title", "Give the theme a title.")
    named = [desk.catalog.offered_mode(mode).name for mode in modes]
    empty = open_modes(desk, date, modes)
    boards = [r for r in queued_boards(desk, date) if rebuild and (r.mode in named or not named)]
    chosen = [*empty, *(review.mode for review in boards)]
    _require_room(desk, date, named, chosen, rebuild)
    misfits = _misfits(desk, theme, chosen)
    suited = {
        mode: theme.having(w for w in theme.words if w not in misfits[mode]) for mode in chosen
    }

    done = [f"Planned for {full_day(date)}: {theme}."] if empty else []
    boards = [review for review in boards if suited[review.mode]]
    rebuilt = _rebuilt(desk, boards, suited, progress)
    count = sum(after != before for before, after in zip(boards, rebuilt, strict=True))
    if not (empty or count):
        raise no_room_for(theme, desk.catalog.label(chosen[0]))
    if count:
        done.append(f"Rebuilt {counted(count, 'board')} of {full_day(date)} around {theme}.")
    lines = [f"{full_day(date)} has already passed."] if date < desk.today else []
    for mode, faults in misfits.items():
        lines += [f"Left out of {desk.catalog.label(mode)}: {fault}" for fault in faults.values()]
    for review in rebuilt:
        label = desk.catalog.label(review.mode)
        if no_room := [w for w in suited[review.mode].words if w not in review.theme.words]:
            lines.append(f"{label} has no room for {some_words(no_room, MOST_WORDS)}.")
        checks = desk.assess(review).checks
        lines += [f"{label}: {check.message}" for check in checks if check.code not in _ROUTINE]
    if rebuild and not named:
        approved = [m.label for m in desk.modes if desk.is_taken(date, m.name)]
        lines += [f"{label} is approved, and stays as it is." for label in approved]
    plans = {(date, mode): suited[mode] for mode in empty}
    return DayChange(
        _plans_now(desk, plans), plans, tuple(boards), rebuilt, " ".join(done), tuple(lines)
    )


def _rebuilt(
    desk: Desk, boards: Sequence[Review], themes: Mapping[str, Theme], progress: Progress
) -> tuple[Review, ...]:
    """Each board with new letters around its mode's theme. One with no room is left as it is."""
    if not boards:
        return ()
    slots = [(review.date, review.mode) for review in boards]
    context = Surroundings(desk, slots, [review.id for review in boards]).context
    rebuilt = []
    for done, review in enumerate(boards):
        progress("Building boards around the theme", done, len(boards))
        shown = desk.assess(review)
        with contextlib.suppress(Refused):
            edit = theme_edits(review).build_around(
                shown.evaluation, themes[review.mode], wanted_difficulty(desk, review), context
            )
            review, _ = shown.edited(edit)
        context.history.add(as_queued(review, context))
        rebuilt.append(review)
    return tuple(rebuilt)


def without_theme(desk: Desk, date: dt.date, modes: Sequence[str] = ()) -> DayChange:
    """The change that takes the plan off a date. A board that was built from it keeps its theme."""
    named = {desk.catalog.mode(mode).name for mode in modes}
    plans = {(date, mode): NO_THEME for mode in planned(desk, date) if mode in named or not named}
    if not plans:
        raise Refused("no_theme", f"No such theme is planned for {full_day(date)}.")
    line = f"Took the planned theme off {full_day(date)}."
    return DayChange(_plans_now(desk, plans), plans, summary=line)


def apply(desk: Desk, change: DayChange) -> str:
    """Saves a change, and says what it did. Refuses if someone else has changed the same things."""
    desk.writer.wait()
    with desk.exclusively():
        is_as_expected = _plans_now(desk, change.plans_before) == change.plans_before and all(
            desk.reviews.get(review.id) == review for review in change.boards_before
        )
        if not is_as_expected:
            message = "Those boards or plans have changed since, so they stay as they are."
            raise Refused("changed_elsewhere", message)
        for slot, theme in change.plans_after.items():
            desk.plans.save(slot, theme)
        for review in change.boards_after:
            desk.save(review)
    return change.summary


def _plans_now(desk: Desk, slots: Iterable[Slot]) -> dict[Slot, Theme]:
    return {slot: desk.plans.themes.get(slot, NO_THEME) for slot in slots}


def _require_room(
    desk: Desk, date: dt.date, named: Sequence[str], chosen: Sequence[str], rebuild: bool
) -> None:
    advice = "An approved one must be reopened first."
    if not rebuild:
        advice = f"Add --rebuild to give queued boards new letters. {advice}"
    for mode in named:
        if not isinstance(game := desk.catalog.game(mode), Themeable):
            raise game.wrong_game()
        if mode not in chosen:
            message = f"{full_day(date)} already has a {desk.catalog.label(mode)} board."
            raise Refused("slot_taken", f"{message} {advice}")
    if not chosen:
        message = f"{full_day(date)} already has a board in every mode that can have a theme."
        raise Refused("slot_taken", f"{message} {advice}")


def _misfits(desk: Desk, theme: Theme, modes: Sequence[str]) -> dict[str, dict[str, str]]:
    """For each mode, the theme's words that it must go without, each with the reason.

    Raises Refused for a word that no mode could list, and if no mode has any word left.
    """
    misfits: dict[str, dict[str, str]] = {mode: {} for mode in modes}
    for word in theme.words:
        unlistable = []
        for mode, reasons in misfits.items():
            game = desk.catalog.game(mode)
            assert isinstance(game, Themeable)
            if fault := game.misfit(word, mode, desk.context):
                unlistable.append(fault)
            if reason := fault or game.hidden_offence(word, mode, desk.context):
                reasons[word] = reason
        if len(unlistable) == len(misfits):
            raise Refused("words_do_not_fit", unlistable[0])
    if all(len(reasons) == len(theme.words) for reasons in misfits.values()):
        raise Refused("words_do_not_fit", " ".join(misfits[modes[0]].values()))
    return misfits
