"""What the desk remembers, and the house lists that overrule the shipped word data."""

import datetime as dt

import pytest

from editor.desk.core.desk import Desk
from editor.desk.review import decisions
from editor.desk.session import EditorSession
from editor.desk.words import house, lookup
from editor.games.grid.edits import Agree, MoveWords
from editor.messages.errors import BadInput, Refused
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict
from tests.support import MONDAY, approve, cases, codes, drop, queued

LISTED, BONUS, DISCARD = Verdict


def put(desk, name, words, value, reason=""):
    return house.change(desk, house.lines_for(desk, name, words.split(), value, reason))


def verdict_and_reason(desk, word, audience=Audience.GENERAL):
    [report] = lookup.look_up(desk, [word], audience, None)
    return report["verdict"], report["reason"]


def test_fewer_words_need_checking_as_rulings_build_up_and_none_twice(desk):
    for case in cases("doubtful-classics.tsv"):
        drop(desk.workspace, case["date"], **case)
    desk.refresh()
    unaided = [desk.evaluate(review).to_check_count for review in desk.reviews.values()]
    asked = []
    for proposal_id in list(desk.reviews):
        board = desk.evaluate(desk.review(proposal_id))
        words = board.to_check
        asked.append([word for word in words if word != board.word_of_the_day])
        record = decisions.approve_by_id(desk, proposal_id, None, [Agree(words)], True)
        # These boards were made for an earlier rule, so one may be a word outside its band.
        assert {check["code"] for check in record.checks if check["level"] != "note"} <= {"band"}
    every = [word for words in asked for word in words]
    assert len(every) == len(set(every))
    first, last = (sum(map(len, part)) for part in (asked[:20], asked[-20:]))
    assert last < 0.8 * first
    assert last + 20 < 0.8 * sum(unaided[-20:])


def test_a_ruling_says_who_made_it_and_guides_the_other_forms(desk, clock):
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lane"], BONUS))
    desk.edit_and_save("star", MoveWords(["opine"], LISTED))
    desk.edit_and_save("star", MoveWords(["dope"], DISCARD, reason="drugs"))
    desk.edit_and_save("star", Agree(["star"]))
    approve(desk)
    assert verdict_and_reason(desk, "lane") == ("bonus", "you moved it on 1 Dec")
    assert verdict_and_reason(desk, "star") == ("listed", "you agreed on 1 Dec")
    assert verdict_and_reason(Desk(desk.workspace, "bo"), "lane") == (
        "bonus",
        "ada moved it on 1 Dec",
    )
    assert verdict_and_reason(desk, "lanes") == ("bonus", "LANE was ruled bonus")
    assert verdict_and_reason(desk, "opined") == ("listed", "OPINE was ruled listed")
    [doped] = lookup.look_up(desk, ["doped"], Audience.GENERAL, None)
    assert doped["verdict"] == "bonus"
    assert doped["doubt"] >= 0.5
    assert verdict_and_reason(desk, "stars", Audience.KIDS) == ("listed", "form of STAR")


def test_demoting_an_odd_form_leaves_its_everyday_base(desk):
    put(desk, HouseList.RULINGS, "stoning", "bonus")
    assert verdict_and_reason(desk, "stone") == ("listed", "everyday word")


def test_a_move_can_include_the_words_family(desk):
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lanes"], BONUS, with_family=True))
    assert desk.review("star").draft.work.moves.keys() == {"lane", "lanes"}
    assert "split_family" not in codes(desk.evaluate(desk.review("star")))


def test_the_latest_ruling_wins_wherever_it_was_made_and_can_be_forgotten(desk):
    put(desk, HouseList.RULINGS, "lane", "discard", "a test")
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lane"], BONUS))
    approve(desk)
    assert verdict_and_reason(desk, "lane")[0] == "bonus"
    assert [ruling.judgement.verdict for ruling in lookup.details(desk, "lane").rulings] == [
        BONUS,
        DISCARD,
    ]
    put(desk, HouseList.RULINGS, "lane", None)
    assert verdict_and_reason(Desk(desk.workspace), "lane") == ("listed", "everyday word")
    assert lookup.house_entries(desk, HouseList.RULINGS) == []
    [occurrence] = lookup.details(desk, "lane").published
    assert occurrence == (MONDAY, "classic", "lane", BONUS)
    [recent] = lookup.recent_reviews(desk)
    assert recent.changes == ["LANE: discard → bonus"]


def test_a_later_change_wins_though_its_clock_is_behind(desk, clock):
    put(desk, HouseList.NAMES, "stone", "name")
    clock.time -= dt.timedelta(hours=1)
    put(desk, HouseList.NAMES, "stone", "word")
    assert verdict_and_reason(Desk(desk.workspace), "stone")[0] == "listed"


def test_a_ruling_cannot_lift_a_blocked_word_nor_discard_without_a_reason(desk):
    with pytest.raises(Refused, match="must stay in discard"):
        put(desk, HouseList.RULINGS, "shit", "bonus")
    with pytest.raises(BadInput, match="needs a reason"):
        put(desk, HouseList.RULINGS, "lane", "discard")
    with pytest.raises(BadInput, match=r'"e-mail" is not a word(.|\n)*Nothing was changed'):
        put(desk, HouseList.RULINGS, "lane e-mail", "bonus")
    assert desk.house.entries == []


def test_a_team_can_change_any_grade_and_it_reaches_the_forms_and_the_checks(desk):
    review = queued(desk)
    put(desk, HouseList.GRADES, "lane", "blocked")
    board = desk.evaluate(review)
    assert (board.entries["lane"].verdict, board.entries["lanes"].verdict) == (DISCARD, DISCARD)
    assert [c.words for c in board.checks if c.code == "offensive_path"] == [("lane", "lanes")]
    assert board.entries["plane"].verdict is LISTED
    put(desk, HouseList.GRADES, "shit", "sensitive")
    assert verdict_and_reason(desk, "shit")[0] == "bonus"
    assert verdict_and_reason(desk, "shit", Audience.KIDS)[0] == "discard"


def test_a_word_added_to_the_lexicon_is_listed_if_common_and_asked_about(desk):
    review = queued(desk, letters="DNA/BOT/ERS", mode="mini")
    put(desk, HouseList.LEXICON, "dna", "added")
    board = desk.evaluate(review)
    assert board.entries["dna"].verdict is LISTED
    assert "dna" in board.to_check


def test_a_house_change_is_undone_and_redone_like_any_other_step(desk):
    queued(desk)
    session = EditorSession(desk)
    session.change_house(house.lines_for(desk, HouseList.NAMES, ["lane"], "name"), "Name")
    verdicts = [session.shown.evaluation.entries["lane"].verdict]
    for step in (session.undo, session.redo):
        assert step() == "Name"
        verdicts.append(session.shown.evaluation.entries["lane"].verdict)
    assert verdicts == [BONUS, LISTED, BONUS]
