"""Checks an answer against the file that players are served, which may not be the approved one."""

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer, Served, bare_puzzle
from editor.desk.schedule.comparing import Difference, ServedSlot, ServedState, look_at
from editor.desk.site.homes import declared_format
from editor.desk.site.served import as_a_puzzle, published_site
from editor.exchange.game_format.tables import GridFormat
from editor.games.protocol import AnyPuzzle
from editor.games.published import Blame, Explanation
from editor.messages.errors import BadInput
from editor.store.puzzles import Slot

_OUR_MISTAKE = "That is our mistake, and nothing that you did. We are sorry."
_ADVICE = {
    ServedState.MISSING: 'Run "handcap publish".',
    ServedState.STALE: (
        'Run "handcap publish". If that has been done, look at the server or its cache.'
    ),
}


@dataclass(frozen=True)
class ServedFiles:
    """What the site in the settings had for some slots. It is empty if there is no such site."""

    slots: Mapping[Slot, ServedSlot] = field(default_factory=dict)
    trouble: str = ""  # a sentence, if the site could not be asked


def fetch(desk: Desk, slots: Iterable[Slot]) -> ServedFiles:
    """Fetches the served files of the slots that are due. It can take seconds."""
    due = [slot for slot in dict.fromkeys(slots) if desk.may_be_live(slot[0])]
    try:
        if not (due and (site := published_site(desk))):
            return ServedFiles()
        return ServedFiles(look_at(desk, site, due))
    except BadInput as error:
        return ServedFiles(trouble=f"What players are served was not checked. {error.message}")


def as_served(desk: Desk, answer: Answer, files: ServedFiles) -> Answer:
    """Adds to an answer what the served file says, and blames that file if it is the cause."""
    slot = answer.slot
    answer = _by_the_games_format(desk, answer)
    checked = _with_the_served_file(desk, answer, files)
    if not (slot and slot in files.slots and answer.explanation.is_accepted):
        return checked
    audience = desk.catalog.modes[slot[1]].audience
    if not desk.context.suggest(answer.word, audience).locked:
        return checked
    # The word has been barred since approval, so the player must not be told that it should count.
    word = answer.word.upper()
    checked = checked.with_detail(f"But {word} may no longer ship, so amend the puzzle first.")
    reply = checked.safe_reply or f"{word} is not meant to count in our puzzles."
    return dataclasses.replace(checked, safe_reply=reply)


def _by_the_games_format(desk: Desk, answer: Answer) -> Answer:
    """Corrects the answer for a bonus word, if the game is served only the listed ones."""
    form = declared_format(desk, answer.mode) if answer.mode else None
    if not (
        isinstance(form, GridFormat) and form.one_list and answer.explanation.answer == "bonus"
    ):
        return answer
    if "accepted" in form.keys:
        return answer
    explanation = dataclasses.replace(
        answer.explanation,
        answer="not_accepted",
        message=f"{answer.word.upper()} can be traced, but is not one of this puzzle's words.",
        blame=Blame.CHOICE,
        detail="It is a bonus word, and the game's format has only the listed words.",
    )
    return dataclasses.replace(answer, explanation=explanation, counts=False)


def _with_the_served_file(desk: Desk, answer: Answer, files: ServedFiles) -> Answer:
    if files.trouble:
        return dataclasses.replace(answer, served=Served("unreachable", files.trouble))
    slot = answer.slot
    if slot is None or slot not in files.slots:
        return answer
    file = files.slots[slot]
    if file.difference:
        return _with_a_different_file(desk, answer, file, file.difference)
    if not (file.is_live and answer.published):
        return answer
    served = Served("live", "Players are served the approved file.", answer.explanation.answer)
    if answer.explanation.is_accepted:
        answer = answer.with_detail(served.message)
    return dataclasses.replace(answer, served=served)


def _with_a_different_file(
    desk: Desk, answer: Answer, file: ServedSlot, difference: Difference
) -> Answer:
    """The answer when the served file is not the approved one."""
    slot = difference.date, difference.mode
    state = difference.state
    puzzle = None
    on_site = None  # the served file's own explanation of the word
    with contextlib.suppress(BadInput):  # A file that cannot be played accepts no word.
        puzzle = _puzzle_in(desk, slot, file)
        game = desk.catalog.game(difference.mode)
        on_site = game.explain(puzzle, answer.path or answer.word, desk.context)
    if state is ServedState.UNKNOWN and file.held.entry is None:
        sentences = [f"The served file was not checked. {difference.message}"]
        message = None
    else:
        sentences = [f"The served file is {state}: {difference.message}"]
        message = _to_the_player(answer, desk.catalog.title(*slot), state, puzzle, on_site)
    if on_site:
        asked = "that path" if answer.path else answer.word.upper()
        sentences.append(f"It {'accepts' if on_site.is_accepted else 'refuses'} {asked}.")
    sentences.append(_ADVICE.get(state, 'See "handcap compare".'))
    code = on_site.answer if on_site else None
    if code == "missing_from_file":
        # A served file has no review, so the word may just as well have been discarded.
        code = "not_accepted"
    served = Served(state.value, " ".join(sentences), code)
    if message is None:
        return dataclasses.replace(answer.with_detail(served.message), served=served)
    blamed = dataclasses.replace(
        answer.explanation, message=message, blame=Blame.SERVED, detail=served.message, remedy=None
    )
    return dataclasses.replace(answer, explanation=blamed, notes=(), served=served)


def _puzzle_in(desk: Desk, slot: Slot, file: ServedSlot) -> AnyPuzzle:
    """The puzzle in a served file. Raises BadInput if it has none."""
    puzzle = bare_puzzle(desk, slot, as_a_puzzle(desk, slot, file.held.entry, file.held.form))
    if file.difference and file.difference.state is ServedState.MISSING:
        # The file is there, so it is the word list that is missing. Play it without one too.
        return type(puzzle)(puzzle.fields)
    return puzzle


def _to_the_player(
    answer: Answer,
    name: str,
    state: ServedState,
    puzzle: AnyPuzzle | None,
    on_site: Explanation | None,
) -> str | None:
    """What to tell the player, or None if the served file is not the cause of their report."""
    word = answer.word.upper()
    is_accepted = answer.explanation.is_accepted
    if on_site is None or puzzle is None:
        if not is_accepted:
            return None
        if state is ServedState.MISSING:
            return f"{word} should count, but {name} has not reached the game. {_OUR_MISTAKE}"
        return f"{word} should count, but {name} is damaged in the game. {_OUR_MISTAKE}"
    if not _has_same_board(puzzle, answer.published):
        # The wrong board is the cause, unless the word would not have counted on either board.
        if is_accepted or on_site.blame is not Blame.PLAYER or answer.published is None:
            return f"The game has the wrong puzzle for {name}. {_OUR_MISTAKE}"
        return None
    copy = "an earlier version" if state is ServedState.STALE else "a faulty copy"
    if is_accepted and not on_site.is_accepted:
        return f"{word} should count, but the game has {copy} of {name} without it. {_OUR_MISTAKE}"
    if on_site.is_accepted and not is_accepted:
        return (
            f"{word} is not meant to count, but the game has {copy} of {name} that accepts it. "
            "That is our mistake."
        )
    return None


def _has_same_board(puzzle: AnyPuzzle, approved: AnyPuzzle | None) -> bool:
    with contextlib.suppress(BadInput):
        return bool(approved and puzzle.signature.fingerprint == approved.signature.fingerprint)
    return True  # A board that cannot be read is not known to differ.
