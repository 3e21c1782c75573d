"""Adds to an answer what happened on other days: an amendment, or a puzzle that had the word."""

import contextlib
import dataclasses
import datetime as dt

from editor.desk.core.days import is_over, may_be_live
from editor.desk.core.desk import Desk
from editor.desk.qa.slot_history import former_puzzle
from editor.desk.qa.why import Answer
from editor.games.abilities import DICTIONARY_NOT_SERVED
from editor.games.published import Blame
from editor.messages.errors import BadInput
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot

_A_DAY = dt.timedelta(days=1)
_NOT_SEEN = (
    "Handcap has not seen that players are served the correction, so it does not call this fixed."
)
_SET_PUBLISHED = 'To let it look, set "published" in handcap.toml.'
# The causes for which players find it odd that the word has counted before.
_COULD_HAVE_COUNTED = (Blame.FILE, Blame.LEXICON, Blame.CHOICE)


def with_any_fix(desk: Desk, answer: Answer, sent: dt.date | None) -> Answer:
    """The answer, or one that says it is put right if an amendment has met the report.

    A word that was refused on a day after it was amended in is a fault of the game again. One that
    was withdrawn answers only a report that is known to be from before then.
    """
    amended_on = _day_amended(desk, answer, answer.slot) if answer.slot else None
    if amended_on is None:
        return answer
    is_met = answer.counts if sent is None else sent <= amended_on
    return as_put_right(desk, answer) if is_met else answer


def _day_amended(desk: Desk, answer: Answer, slot: Slot) -> dt.date | None:
    """The day of the last amendment of a live puzzle to change whether this word counts."""
    last = desk.records.latest.get(slot_chain(*slot))
    if last is None or last.action != "amend" or answer.explanation.blame is Blame.PLAYER:
        return None
    # A bonus word does not count in a game that is served only the listed ones.
    if answer.explanation.answer == "not_accepted":
        return None
    game = desk.catalog.game(slot[1])

    def counted_before(fields: dict[str, object]) -> bool:
        puzzle = game.puzzle_type(fields, desk.archive.pins.get)
        return game.explain(puzzle, answer.word, desk.context).is_accepted

    with contextlib.suppress(BadInput):  # The answer has told of any damage that bears on it.
        for step in desk.records.chain(last.chain)[::-1]:
            was_live = may_be_live(slot[0], desk.settings.look_ahead_days, step.at)
            if step.action != "amend" or not was_live:
                break
            if counted_before(former_puzzle(desk, desk.records.record(step))) != answer.counts:
                return step.at.date()
    return None


def as_put_right(desk: Desk, answer: Answer) -> Answer:
    """The answer to a report that was right when it was made, about a puzzle since corrected.

    It is left as it is if something is still wrong, such as a site that has the earlier revision.
    """
    explanation = answer.explanation
    if not answer.slot or explanation.blame in (Blame.FILE, Blame.SERVED) or answer.safe_reply:
        return answer
    word, title = answer.word.upper(), desk.catalog.title(*answer.slot)
    is_out_of_sight = _is_in_the_games_own_list(desk, answer.slot)
    is_served = bool(answer.served and answer.served.answer) and not is_out_of_sight
    if is_served:
        state = "now counts in" if answer.counts else "is no longer in"
        message = f"We have fixed it: {word} {state} {title}. Reload the game to see that."
        detail = "Players are served the correction."
    else:
        state = "counts" if answer.counts else "does not count"
        message = f"We are correcting {title}, so that {word} {state}."
        detail = _NOT_SEEN if desk.settings.published else f"{_NOT_SEEN} {_SET_PUBLISHED}"
        if is_out_of_sight:
            detail = f"{_NOT_SEEN} The game has a word list of its own, which must be changed too."
    explanation = dataclasses.replace(
        explanation,
        message=f"{message} Thank you for telling us.",
        blame=Blame.AMENDED,
        detail=detail,
    )
    return dataclasses.replace(answer, explanation=explanation, is_fixed=is_served)


def _is_in_the_games_own_list(desk: Desk, slot: Slot) -> bool:
    """Whether the puzzle had an amendment that no published file can bring to players."""
    steps = (step for step in desk.records.chain(slot_chain(*slot)) if step.action == "amend")
    checks = (check for step in steps for check in desk.records.record(step).checks)
    return any(check["code"] == DICTIONARY_NOT_SERVED for check in checks)


def with_the_day_it_counted(desk: Desk, answer: Answer, *, tells_the_player: bool) -> Answer:
    """Names the last earlier puzzle to accept a refused word, beside the one that refuses it.

    Only a player who has said that the word counted before is told, since any other may yet play
    that puzzle.
    """
    is_odd = tells_the_player or answer.explanation.blame in _COULD_HAVE_COUNTED
    if answer.counts or not (is_odd and answer.slot and answer.published):
        return answer
    date, mode = answer.slot
    modes = [other.name for other in desk.catalog.game(mode).modes]
    earlier = desk.archive.last_use(answer.word, modes, date - _A_DAY)
    word = answer.word.upper()
    if earlier is None or earlier.date >= date:
        return answer.with_detail(f"No earlier puzzle has {word}." if tells_the_player else "")
    then, now = desk.catalog.title(earlier.date, earlier.mode), desk.catalog.title(date, mode)
    both = f"{word} counted in {then}, but does not in {now}."
    if tells_the_player and is_over(earlier.date, desk.now()):
        return dataclasses.replace(answer, notes=(*answer.notes, both))
    return answer.with_detail(both)
