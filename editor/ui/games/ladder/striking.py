"""Takes a word out of the ladder's dictionary, or puts it back. Both can be undone."""

from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.games.ladder.evaluation import LadderEvaluation
from editor.games.ladder.graph import read_word
from editor.messages.errors import Refused
from editor.words.house import HouseList


def open_ladder(session: EditorSession) -> LadderEvaluation:
    ladder = session.open_board.evaluation
    if not isinstance(ladder, LadderEvaluation):
        raise Refused("wrong_game", "The open board is not a ladder.")
    return ladder


def strikable(ladder: LadderEvaluation, text: str) -> str:
    """Reads a word to strike. Raises Refused, with the reason, if it cannot be struck."""
    word = read_word(text, "It")
    if absence := ladder.dictionary.absence(word):
        raise Refused("not_in_dictionary", absence)
    settings = ladder.settings
    if word == ladder.target or (word == settings.target and not settings.vary_target):
        raise Refused("bad_target", f"{word.upper()} is the target, so it cannot be struck.")
    return word


def strike(session: EditorSession, text: str) -> str:
    word = strikable(open_ladder(session), text)
    return _change(session, word, "struck", f"Strike {word.upper()}")


def put_back(session: EditorSession, word: str) -> str:
    return _change(session, word, None, f"Put back {word.upper()}")


def _change(session: EditorSession, word: str, value: str | None, name: str) -> str:
    """Sets or clears a word's entry in the ladder's house list, and says what that did to par.

    `name` is what Undo calls the change.
    """
    before = open_ladder(session).par
    session.change_house(house.lines_for(session.desk, HouseList.LADDER, [word], value), name)
    after = open_ladder(session).par
    if after is None:
        outcome = "this ladder has no route"
    elif after == before:
        outcome = f"par is still {after}"
    else:
        outcome = f"par is now {after}"
    return f"{name}: {outcome}. Ladders that are already approved do not change."
