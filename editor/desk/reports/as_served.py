"""Holds an answer against the file that players are served, which may not be the approved one."""

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from editor.desk.core.desk import Desk
from editor.desk.game_format import serving
from editor.desk.qa.revisions import title
from editor.desk.qa.why import Answer, Served, bare_puzzle
from editor.desk.schedule.comparing import ServedSlot, ServedState, look_at
from editor.desk.schedule.served import published_site
from editor.games.protocol import AnyPuzzle
from editor.games.published import Blame, Explanation
from editor.messages.errors import BadInput
from editor.store.puzzles import Slot

_OUR_MISTAKE = "That is our mistake, and nothing that you did. We are sorry."
_WITH_NO_REVIEW: dict[str | None, str] = {"missing_from_file": "not_accepted"}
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
    """Asks the site for those of the slots that players may have. It can take seconds."""
    due = [slot for slot in dict.fromkeys(slots) if desk.may_be_live(slot[0])]
    try:
        if not (due and (site := published_site(desk))):
            return ServedFiles()
        # One file goes first, so that a silent server costs one wait.
        return ServedFiles(look_at(desk, site, due[:1]) | look_at(desk, site, due[1:]))
    except BadInput as error:
        return ServedFiles(trouble=f"What players are served was not checked. {error.message}")


def as_served(desk: Desk, answer: Answer, files: ServedFiles) -> Answer:
    """The answer, with what the served file says of the word, and blaming it where that is due."""
    slot, judged = answer.slot, _by_the_served_file(desk, answer, files)
    if not (slot and slot in files.slots and answer.explanation.is_accepted):
        return judged
    audience = desk.catalog.modes[slot[1]].audience
    if not desk.context.suggest(answer.word, audience).locked:
        return judged
    # Publishing is held up for this very word, so no player is promised that it will count.
    word = answer.word.upper()
    judged = judged.with_detail(f"But {word} may no longer ship, so amend the puzzle first.")
    reply = judged.safe_reply or f"{word} is not meant to count in our puzzles."
    return dataclasses.replace(judged, safe_reply=reply)


def _by_the_served_file(desk: Desk, answer: Answer, files: ServedFiles) -> Answer:
    if files.trouble:
        return dataclasses.replace(answer, served=Served("unreachable", files.trouble))
    slot, found = answer.slot, answer.explanation
    if slot is None or (there := files.slots.get(slot)) is None:
        return answer
    if there.difference is None:
        if not (there.is_live and answer.published):
            return answer
        served = Served("live", "Players are served the approved file.", found.answer)
        answer = answer.with_detail(served.message) if found.is_accepted else answer
        return dataclasses.replace(answer, served=served)
    state, puzzle, theirs = there.difference.state, None, None
    with contextlib.suppress(BadInput):  # A file that cannot be played accepts no word.
        puzzle = _puzzle_in(desk, slot, there)
        theirs = desk.catalog.game(slot[1]).explain(
            puzzle, answer.path or answer.word, desk.context
        )
    parts = [f"The served file is {state}: {there.difference.message}"]
    if state is ServedState.UNKNOWN and there.document is None:
        parts, message = [f"The served file was not checked. {there.difference.message}"], None
    else:
        message = _to_the_player(answer, title(desk, *slot), state, puzzle, theirs)
    if theirs:
        asked = "that path" if answer.path else answer.word.upper()
        parts.append(f"It {'accepts' if theirs.is_accepted else 'refuses'} {asked}.")
    parts.append(_ADVICE.get(state, 'See "handcap compare".'))
    code = theirs.answer if theirs else None
    # A served file has no review, so it cannot tell a discard from a word that is missing.
    served = Served(state.value, " ".join(parts), _WITH_NO_REVIEW.get(code, code))
    if message is None:
        return dataclasses.replace(answer.with_detail(served.message), served=served)
    blamed = dataclasses.replace(
        found, message=message, blame=Blame.SERVED, detail=served.message, remedy=None
    )
    return dataclasses.replace(answer, explanation=blamed, notes=(), served=served)


def _puzzle_in(desk: Desk, slot: Slot, there: ServedSlot) -> AnyPuzzle:
    read = serving.read_served(desk, serving.file_name(desk, slot), there.document)
    fields = read[1] if read else there.document
    if not isinstance(fields, dict):
        raise BadInput("bad_file", "It holds no puzzle.")
    puzzle = bare_puzzle(desk, slot, fields)
    if there.difference and there.difference.state is ServedState.MISSING:
        return type(puzzle)(puzzle.fields)  # The file is there, so its word list is what is not.
    return puzzle


def _to_the_player(
    answer: Answer,
    named: str,
    state: ServedState,
    puzzle: AnyPuzzle | None,
    theirs: Explanation | None,
) -> str | None:
    """What to tell the player, if the served file is the cause of their report."""
    word, is_accepted = answer.word.upper(), answer.explanation.is_accepted
    if theirs is None or puzzle is None:
        what = (
            "has not reached the game" if state is ServedState.MISSING else "is damaged in the game"
        )
        return f"{word} should count, but {named} {what}. {_OUR_MISTAKE}" if is_accepted else None
    if not _has_board_of(puzzle, answer.published):
        # With no approved puzzle at all, the served one is news whatever it says of the word.
        if is_accepted or theirs.blame is not Blame.PLAYER or answer.published is None:
            return f"The game has the wrong puzzle for {named}. {_OUR_MISTAKE}"
        return None
    copy = "an earlier version" if state is ServedState.STALE else "a faulty copy"
    if is_accepted and not theirs.is_accepted:
        return f"{word} should count, but the game has {copy} of {named} without it. {_OUR_MISTAKE}"
    if theirs.is_accepted and not is_accepted:
        return (
            f"{word} is not meant to count, but the game has {copy} of {named} that accepts it. "
            "That is our mistake."
        )
    return None


def _has_board_of(puzzle: AnyPuzzle, approved: AnyPuzzle | None) -> bool:
    with contextlib.suppress(BadInput):
        return bool(approved and puzzle.signature.fingerprint == approved.signature.fingerprint)
    return True  # A board that cannot be read is not known to differ.
