"""Takes a word out of the ladder's dictionary, or puts it back. Both can be undone."""

from editor.desk import house
from editor.desk.sitting import Sitting
from editor.errors import Refused
from editor.games.ladder.evaluation import LadderEvaluation
from editor.games.ladder.steps import read_word
from editor.words.house import HouseList


def open_ladder(sitting: Sitting) -> LadderEvaluation:
    ladder = sitting.open_board.evaluation
    if not isinstance(ladder, LadderEvaluation):
        raise Refused("wrong_game", "The open board is not a ladder.")
    return ladder


def strikable(ladder: LadderEvaluation, text: str) -> str:
    """The word, or an error that says why it cannot be struck."""
    word = read_word(text, "It")
    if absence := ladder.dictionary.absence(word):
        raise Refused("not_in_dictionary", absence)
    if word in (ladder.target, ladder.settings.target):
        raise Refused("bad_target", f"{word.upper()} is the target, so it cannot be struck.")
    return word


def strike(sitting: Sitting, text: str) -> str:
    word = strikable(open_ladder(sitting), text)
    return _change(sitting, word, "struck", f"Strike {word.upper()}")


def put_back(sitting: Sitting, word: str) -> str:
    return _change(sitting, word, None, f"Put back {word.upper()}")


def _change(sitting: Sitting, word: str, value: str | None, name: str) -> str:
    before = open_ladder(sitting).par
    sitting.change_house(house.lines_for(sitting.desk, HouseList.LADDER, [word], value), name)
    after = open_ladder(sitting).par
    if after is None:
        outcome = "this ladder has no route"
    else:
        outcome = f"par is {'still' if after == before else 'now'} {after}"
    return f"{name}: {outcome}. Approved ladders keep their own dictionary."
