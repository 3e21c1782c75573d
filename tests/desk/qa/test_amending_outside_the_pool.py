"""Amendments that add a word which the lexicon lacks, or withdraw one that cannot be played."""

import pytest

from editor.desk.qa import revisions, slot_history
from editor.desk.qa.adopting import adopt
from editor.desk.qa.why import why
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.exchange.site import Folder
from editor.messages.errors import HandcapError
from editor.words.verdict import Verdict
from tests.desk.shipping import NAME, faults, old_puzzle, read, set_house, set_time, ship
from tests.store.write_steps import contents
from tests.support import MONDAY

EMAIL = "EMA/TLI/SON"


def add(desk, word, to=Verdict.BONUS, mode="mini"):
    return revisions.amend(desk, MONDAY, mode, word, to, "a player asked", add_to_lexicon=True)


def differing(before, after):
    return {key for key in {*before, *after} if before.get(key) != after.get(key)}


def test_one_step_adds_the_word_and_changes_nothing_else(desk, clock, tmp_path):
    path, www = ship(desk, EMAIL), tmp_path / "www"
    set_time(clock, "2027-01-04T12:00Z")
    publish(desk, www)
    # Today's lexicon has moved on: it would give this board one word, and take another.
    set_house(desk, "lexicon", "mial", "added")
    set_house(desk, "lexicon", "mail", "removed")
    before = read(path)
    add(desk, "EMAIL")
    after = read(path)
    assert differing(before, after) == {"bonus", "points", "lexicon", "revision"}
    assert after["bonus"] == sorted([*before["bonus"], "email"])
    assert "email" in desk.context.vocabulary.lexicon
    assert why(desk, "mial", MONDAY, "mini").explanation.answer == "not_in_lexicon"
    assert publish(desk, www).copied == [f"lexicons/{after['lexicon']}.json", NAME]
    assert (faults(desk), faults(desk, www), compare(desk, Folder(www)).differences) == ([], [], [])
    assert after["lexicon"] in slot_history.history_lines(desk, MONDAY, "mini")[-1]

    add(desk, "mial")  # Today's lexicon has it already.
    assert ({*read(path)["bonus"]} - {*before["bonus"]}, faults(desk)) == ({"email", "mial"}, [])


def test_an_adopted_puzzle_gains_the_word_and_no_fault(desk, tmp_path):
    old_puzzle(tmp_path / "old", NAME, letters=EMAIL, listed=["mail"], bonus=[])
    adopt(desk, tmp_path / "old")
    before = faults(desk)
    add(desk, "email")
    assert (read(desk.workspace.approved / NAME)["bonus"], faults(desk)) == (["email"], before)


@pytest.mark.parametrize(
    ("word", "to"),
    [
        ("blog", "bonus"),
        ("em", "bonus"),
        ("e-mail", "bonus"),
        ("email", "listed"),
        ("ts", "discard"),
    ],
)
def test_a_refused_amendment_leaves_the_lexicon_alone(desk, word, to):
    ship(desk, EMAIL)
    before = contents(desk.workspace.root)
    with pytest.raises(HandcapError):
        add(desk, word, Verdict(to))
    assert contents(desk.workspace.root) == before


def test_a_word_outside_the_lexicon_is_refused_with_a_hint_to_add_it(desk):
    ship(desk, EMAIL)
    with pytest.raises(HandcapError, match="--add-to-lexicon"):
        revisions.amend(desk, MONDAY, "mini", "email", Verdict.BONUS, "a player asked")


@pytest.mark.parametrize("word", ["zebra", "e-mail", "at"])
def test_a_word_that_cannot_be_played_is_withdrawn_from_that_puzzle_alone(desk, tmp_path, word):
    old_puzzle(tmp_path / "old", NAME, listed=["Tree", word.upper()])
    adopt(desk, tmp_path / "old")
    assert why(desk, word, MONDAY, "mini").explanation.remedy is Verdict.DISCARD
    revisions.amend(desk, MONDAY, "mini", word, Verdict.DISCARD, "not on the board")
    assert read(desk.workspace.approved / NAME)["listed"] == ["tree"]
    assert [fault for fault in faults(desk) if "Missing" not in fault] == []
    assert dict(desk.context.rulings) == {}
    last = slot_history.history_lines(desk, MONDAY, "mini")[-1]
    assert last.strip() == f"{word.upper()} is withdrawn: not on the board"
