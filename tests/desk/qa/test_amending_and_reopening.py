"""Amending and reopening approved puzzles, and the history that this leaves."""

import pytest

from editor.desk.qa import revisions, slot_history
from editor.desk.qa.adopting import adopt
from editor.desk.review import decisions
from editor.games.grid.edits import MoveWords
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Audience, Verdict
from tests.desk.shipping import (
    KIDS,
    NAME,
    RUDE,
    ZEN,
    damage,
    discard,
    faults,
    old_puzzle,
    read,
    set_house,
    set_time,
    ship,
)
from tests.support import MONDAY, approve, queued


def amend(desk, word, to="bonus", reason="players asked", mode="mini", featured=None):
    return revisions.amend(desk, MONDAY, mode, word, Verdict(to), reason, featured)


def test_a_discarded_word_can_be_amended_to_bonus(desk):
    path = ship(desk, edits=[discard("erg")])
    former, before = path.read_text(), read(path)
    record = amend(desk, " ERG ")
    assert read(path) == before | {
        "revision": 2,
        "bonus": sorted([*before["bonus"], "erg"]),
        "points": before["points"] | {"bonus": before["points"]["bonus"] + 3},
    }
    assert record.former == desk.archive.record(MONDAY, "mini").former == former
    assert faults(desk) == []


def test_a_listed_word_becomes_bonus_and_that_is_a_ruling(desk):
    path = ship(desk)
    before = read(path)
    amend(desk, "ten", reason="too easy")
    after = read(path)
    assert set(before["listed"]) - set(after["listed"]) == {"ten"}
    assert set(after["bonus"]) - set(before["bonus"]) == {"ten"}
    assert list(after["paths"]) == after["listed"]
    assert after["points"] == {
        "listed": before["points"]["listed"] - 6,
        "bonus": before["points"]["bonus"] + 3,
    }
    ruling = desk.context.rulings[Audience.GENERAL, "ten"]
    assert ruling.judgement.verdict == "bonus"
    assert ruling.judgement.reason == "too easy"
    assert ruling.editor == "ada"
    assert desk.evaluate(queued(desk, letters=ZEN, mode="mini")).entries["ten"].verdict == "bonus"
    assert faults(desk) == []


def test_an_unsuitable_word_is_withdrawn_from_kids(desk):
    path = ship(desk, KIDS, mode="kids-mini")
    set_house(desk, "kids-marks", "mad", "unsuitable")
    amend(desk, "mad", "discard", mode="kids-mini")
    after = read(path)
    assert "mad" not in {*after["listed"], *after["bonus"], *after["paths"]}
    assert "word_of_the_day" not in after
    assert (Audience.KIDS, "mad") in desk.context.rulings
    assert (Audience.GENERAL, "mad") not in desk.context.rulings
    assert faults(desk) == []


@pytest.mark.parametrize("is_chosen", [False, True])
def test_a_withdrawn_word_of_the_day_is_replaced(desk, is_chosen):
    path = ship(desk, featured="sateen")
    chosen = read(path)["bonus"][0].title() if is_chosen else None
    set_house(desk, "grades", "sateen", "blocked")
    with pytest.raises(Refused, match="inoffensive bonus words"):
        amend(desk, "sateen", "discard", featured="tree")
    amend(desk, "sateen", "discard", featured=chosen)
    after = read(path)
    assert after["word_of_the_day"] in ([chosen.lower()] if chosen else after["bonus"])
    assert "sateen" not in after["bonus"]
    assert slot_history.history(desk, MONDAY, "mini")[-1].details == [
        "SATEEN → discard: players asked",
        f"The Word of the Day is now {after['word_of_the_day'].upper()}.",
    ]
    assert faults(desk) == []


def test_every_other_change_is_refused(desk):
    path = ship(desk, RUDE, edits=[discard("lar")])
    set_house(desk, "lexicon", "shrt", "added")
    before = path.read_bytes()
    for word, to, why in [
        ("tern", "listed", "No listed word is ever added"),
        ("lar", "listed", "No listed word is ever added"),
        ("tern", "bonus", "TERN is already a bonus word"),
        ("lar", "discard", "LAR is not accepted by this puzzle"),
        ("shirt", "discard", "handcap house set grades shirt --to blocked"),
        ("shit", "bonus", "SHIT may not ship"),
        ("zebra", "bonus", "there is no Z"),
        ("at", "bonus", "too short"),
        ("shrt", "bonus", "not in the word list that this puzzle uses"),
        ("e-mail", "bonus", "only the letters A to Z"),
        ("", "bonus", "only the letters A to Z"),
    ]:
        with pytest.raises(Refused, match=why):
            amend(desk, word, to)
    with pytest.raises(Refused, match="changes only when it is withdrawn"):
        amend(desk, "shirt", featured="lari")
    with pytest.raises(BadInput, match="needs a reason"):
        amend(desk, "shirt", reason=" ")
    with pytest.raises(Refused, match="no approved Mega"):
        amend(desk, "shirt", mode="mega")
    assert path.read_bytes() == before
    assert len(slot_history.history(desk, MONDAY, "mini")) == 1


def test_a_puzzle_keeps_a_listed_word_and_a_word_of_the_day(desk, tmp_path):
    old_puzzle(
        tmp_path / "old",
        NAME,
        letters=RUDE,
        listed=["shirt"],
        bonus=["shit"],
        word_of_the_day="shit",
    )
    adopt(desk, tmp_path / "old")
    with pytest.raises(Refused, match="only listed word"):
        amend(desk, "shirt")
    with pytest.raises(Refused, match="No bonus word is left"):
        amend(desk, "shit", "discard")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda p: p.update(letters=["gre", "ste", "ald"]), "not the one that was approved"),
        (lambda p: p["listed"].append("erg"), "lists ERG, which was not approved"),
        (lambda p: p["bonus"].append("damn"), "accepts DAMN, which was not approved"),
        (lambda p: p.update(word_of_the_day="erg"), '"word_of_the_day" is not what was approved'),
    ],
)
def test_a_puzzle_that_was_tampered_with_cannot_be_amended(desk, change, why):
    damage(ship(desk), change)
    with pytest.raises(Refused, match=why):
        amend(desk, "tree")


def test_a_word_lost_from_the_file_comes_back_as_bonus(desk):
    path = ship(desk)
    damage(path, lambda puzzle: puzzle["listed"].remove("tree"))
    amend(desk, "tree")
    assert "tree" in read(path)["bonus"]
    assert faults(desk) == []


def test_amendments_outlast_a_reopening_and_the_revision_only_rises(desk):
    path = ship(desk, edits=[discard("erg")])
    amend(desk, "erg")
    amend(desk, "tree")
    amended = read(path)
    record = revisions.reopen(desk, MONDAY, "mini")
    assert not path.exists()
    approve(desk, record.restored_as)
    assert {"erg", "tree"} <= set(read(path)["bonus"])
    assert (amended["revision"], read(path)["revision"]) == (3, 4)
    assert faults(desk) == []


def test_history_lists_every_decision_in_order(desk):
    decisions.reject(desk, queued(desk, "first", letters=ZEN, mode="mini"), "dull")
    ship(desk, edits=[MoveWords(["tree"], Verdict.BONUS, reason="too plain")])
    amend(desk, "green")
    revisions.reopen(desk, MONDAY, "mini")
    events = slot_history.history(desk, MONDAY, "mini")
    assert [event.summary for event in events] == [
        "A board was rejected: dull",
        "Approved as revision 1",
        "Amended to revision 2",
        "Reopened",
    ]
    proposed, changed = events[1].details[:2]
    assert proposed.startswith("The machine proposed GRE/STE/ALN: ")
    assert changed == "TREE: listed → bonus: too plain"
    assert slot_history.history_lines(desk, MONDAY, "mega") == [
        "There is no history for Mega for Mon 4 Jan 2027."
    ]


@pytest.mark.parametrize(
    ("look_ahead", "too_late", "in_time"),
    [
        (3, "2026-12-31T10:00Z", "2026-12-31T09:59Z"),
        (3, "2026-12-30T23:00-11:00", "2026-12-31T23:59+14:00"),
        (0, "2027-01-03T10:00Z", "2027-01-03T09:59Z"),
    ],
)
def test_reopening_ends_when_the_look_ahead_begins_at_utc_plus_14(
    desk, clock, look_ahead, too_late, in_time
):
    desk.workspace.settings_file.write_text(f"look_ahead_days = {look_ahead}\n")
    path = ship(desk)
    set_time(clock, too_late)
    with pytest.raises(Refused, match="can still be amended"):
        revisions.reopen(desk, MONDAY, "mini")
    assert path.exists()
    set_time(clock, in_time)
    assert revisions.reopen(desk, MONDAY, "mini").restored_as in desk.reviews
    assert not path.exists()


def test_a_file_changed_by_hand_cannot_be_reopened(desk):
    path = ship(desk)
    damage(path, lambda puzzle: puzzle.update(theme="spring"))
    with pytest.raises(Refused, match="has been changed"):
        revisions.reopen(desk, MONDAY, "mini")
    assert read(path)["theme"] == "spring"
