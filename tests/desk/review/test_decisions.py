"""Approving, rejecting and undoing, and the files and records that they write."""

import datetime as dt
import json

import pytest

from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.desk.review import decisions
from editor.games.grid.edits import MoveWords
from editor.games.grid.tiles import fingerprint
from editor.messages.errors import BadInput, Refused
from editor.store.workspace import Workspace
from editor.words.verdict import Verdict
from tests.support import GRID, MONDAY, approve, codes, drop, faults, puzzle, puzzle_names, queued

LISTED, BONUS, DISCARD = Verdict
OTHER = "PERS/LATG/SINE/TERS"


def refusal(step, *arguments):
    with pytest.raises(Refused) as caught:
        step(*arguments)
    return caught.value.code


def test_the_approved_file_has_the_documented_format(desk):
    queued(desk, listed=["star"], bonus=["rats"])
    board = desk.evaluate(desk.review("star"))
    desk.edit_and_save(
        "star", MoveWords([w for w in board.words(BONUS) if w not in ("rats", "anode")], DISCARD)
    )
    approve(desk)
    assert puzzle(desk.workspace) == {
        "schema": 1,
        "game": "grid",
        "date": "2027-01-04",
        "mode": "classic",
        "revision": 1,
        "size": 4,
        "min_length": 4,
        "letters": ["star", "enil", "dope", "much"],
        "listed": ["star"],
        "bonus": ["anode", "rats"],
        "word_of_the_day": "anode",
        "paths": {"star": [0, 1, 2, 3]},
        "points": {"listed": 8, "bonus": 9},
        "difficulty": {"score": 0, "label": "easy"},
        "lexicon": "enable-3f161302",
    }
    lexicon = puzzle(desk.workspace, "lexicons/enable-3f161302")
    assert (lexicon["schema"], len(lexicon["words"])) == (1, 172_823)
    assert desk.reviews == {}
    assert not list(desk.workspace.drafts.iterdir())


def test_a_kids_file_has_no_word_of_the_day(desk):
    queued(desk, mode="kids-classic")
    approve(desk)
    assert "word_of_the_day" not in puzzle(desk.workspace, "2027-01-04-kids-classic")


def test_the_same_review_gives_the_same_bytes(tmp_path):
    published = set()
    for name, words in (("ada", ["lane", "plan"]), ("bo", ["plan", "lane"])):
        desk = Desk(Workspace(tmp_path / name), name)
        desk.workspace.initialise()
        queued(desk)
        for word in words:
            desk.edit_and_save("star", MoveWords([word], BONUS))
        approve(desk)
        published.add(desk.workspace.puzzle_file(MONDAY, "classic").read_bytes())
    assert len(published) == 1


def test_the_record_holds_the_whole_review_and_no_frequency(desk):
    text = queued(desk, generator="v2").proposal.file.text
    desk.edit_and_save("star", MoveWords(["dope"], DISCARD, reason="drugs"))
    approve(desk)
    content = (desk.workspace.records / "2027-01/2027-01-04-classic.1.json").read_text()
    record = json.loads(content)
    assert (record["schema"], record["editor"], record["proposal"]["text"]) == (2, "ada", text)
    assert record["puzzle"] == puzzle(desk.workspace)
    assert len(record["review"]["words"]) == 343
    assert record["review"]["words"]["dope"] == {
        "verdict": "discard",
        "proposed": "listed",
        "source": "move",
        "reason": "moved from listed: drugs",
        "reason_code": "moved",
    }
    assert not any(f'"{key}":' in content for key in ("rank", "zipf", "doubt"))


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"date": None}, "no_date"),
        ({"listed": []}, "no_listed"),
        ({"mode": "mini", "letters": "CAT/XXX/XXX"}, "no_word_of_the_day"),
    ],
)
def test_an_error_stops_approval_even_with_warnings_accepted(desk, fields, code):
    queued(desk, **fields)
    assert refusal(approve, desk) == code
    assert (puzzle_names(desk.workspace), list(desk.reviews)) == ([], ["star"])


def test_each_decision_is_logged_with_its_date_and_mode(desk, caplog):
    review = queued(desk)
    with caplog.at_level("INFO", "editor.desk.review"):
        decisions.undo(desk, approve(desk))
        decisions.reject(desk, review, "dull")
    approved, undone, rejected = caplog.messages
    assert approved.startswith(
        "Approved star as the classic puzzle for 2027-01-04, revision 1, by ada."
    )
    assert undone == "Undid the decision to approve star, the classic board for 2027-01-04."
    assert rejected.startswith("Rejected star, the classic board for 2027-01-04.")


def test_warnings_must_be_accepted(desk):
    queued(desk)
    assert refusal(decisions.approve_by_id, desk, "star", None, [], False) == "warnings"
    assert puzzle_names(desk.workspace) == []


def test_a_puzzle_is_never_overwritten_nor_its_slot_reused(desk):
    queued(desk)
    queued(desk, "other", letters=OTHER)
    path = desk.workspace.puzzle_file(MONDAY, "classic")
    path.write_text("from before Handcap")
    assert refusal(approve, desk) == "slot_taken"
    assert path.read_text() == "from before Handcap"
    path.unlink()
    approve(desk)
    path.unlink()
    assert refusal(approve, desk, "other") == "slot_taken"
    assert approve(desk, "other", dt.date(2027, 1, 5)).revision == 1


def test_the_final_check_stops_a_word_that_a_bug_let_through(desk, monkeypatch):
    publish = GRID.publish
    faulty = staticmethod(lambda board: publish(board).model_copy(update={"bonus": ["stone"]}))
    monkeypatch.setattr(type(GRID), "publish", faulty)
    queued(desk)
    assert refusal(approve, desk) == "unproven"
    assert puzzle_names(desk.workspace) == []


@pytest.mark.parametrize("change", ["move", "ruling", "settings", "proposal"])
def test_only_what_was_on_screen_can_ship(desk, change):
    review = queued(desk)
    shown, elsewhere = desk.assess(review), Desk(desk.workspace, "bo")
    if change == "move":
        elsewhere.edit_and_save("star", MoveWords(["lane"], BONUS))
    elif change == "ruling":
        queued(elsewhere, "other", letters=OTHER, date="2027-02-01")
        elsewhere.edit_and_save("other", MoveWords(["lane"], BONUS))
        approve(elsewhere, "other")
    elif change == "settings":
        desk.workspace.settings_file.write_text('strictness = "broad"')
    else:
        drop(desk.workspace, letters=OTHER, extra="longer")
    assert refusal(decisions.approve, desk, review, shown, True) == "changed_elsewhere"
    assert "2027-01-04-classic" not in puzzle_names(desk.workspace)


def test_a_ruling_reaches_queued_boards_until_its_approval_is_undone(desk):
    queued(desk)
    queued(desk, "other", letters=OTHER, date="2027-01-05")
    desk.edit_and_save("star", MoveWords(["lane"], BONUS))
    desk.edit_and_save("star", MoveWords(["plan"], BONUS, once=True))

    def verdicts(desk):
        entries = desk.evaluate(desk.review("other")).entries
        return entries["lane"].verdict, entries["plan"].verdict

    assert verdicts(desk) == (LISTED, LISTED)
    record = approve(desk)
    assert verdicts(desk) == verdicts(Desk(desk.workspace)) == (BONUS, LISTED)
    decisions.undo(desk, record)
    assert verdicts(desk) == verdicts(Desk(desk.workspace)) == (LISTED, LISTED)


def test_a_revision_only_rises_and_no_record_changes(desk):
    review = queued(desk)
    first = approve(desk)
    [file] = desk.workspace.records.rglob("*.json")
    content = file.read_bytes()
    decisions.undo(desk, first)
    assert (puzzle_names(desk.workspace), desk.review("star")) == ([], review)
    queued(desk, "other", letters=OTHER)
    assert approve(desk, "other").revision == puzzle(desk.workspace)["revision"] == 2
    assert refusal(decisions.undo, desk, first) == "changed_elsewhere"
    assert file.read_bytes() == content


@pytest.mark.parametrize(("date", "may_undo"), [("2026-12-04", False), ("2026-12-05", True)])
def test_an_approval_that_players_may_have_can_be_undone_for_ten_minutes(
    desk, clock, date, may_undo
):
    assert ("already_live" in codes(desk.assess(queued(desk, date=date)))) is not may_undo
    decisions.undo(desk, approve(desk))
    record = approve(desk)
    clock.time += dt.timedelta(minutes=11)
    if may_undo:
        assert decisions.undo(desk, record).action == "undo"
    else:
        assert refusal(decisions.undo, desk, record) == "already_live"


def test_undo_leaves_a_puzzle_that_someone_has_edited(desk):
    queued(desk)
    record = approve(desk)
    path = desk.workspace.puzzle_file(MONDAY, "classic")
    path.write_text("edited")
    assert refusal(decisions.undo, desk, record) == "changed_elsewhere"
    assert path.read_text() == "edited"


def test_a_new_board_with_a_reused_file_name_is_kept_apart_from_the_old(desk):
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lane"], BONUS))
    assert not queued(desk, letters=OTHER, n=1).has_work
    assert queued(desk).has_work
    record = approve(desk)
    newcomer = queued(desk, letters=OTHER)
    assert decisions.undo(desk, record).restored_as == "star-2"
    assert desk.review("star") == newcomer
    assert desk.evaluate(desk.review("star-2")).entries["lane"].verdict is BONUS


def test_a_rejected_board_is_replaced_and_never_comes_back(desk):
    [proposal_id] = generating.generate(desk, [(MONDAY, "mini")]).ids
    seen = set()
    for reason in decisions.REJECTION_REASONS:
        review = desk.review(proposal_id)
        seen.add(fingerprint(desk.evaluate(review).letters))
        record = decisions.reject(desk, review, reason)
        proposal_id = record.replacement.id
        assert (record.reason, list(desk.reviews)) == (reason, [proposal_id])
        assert (desk.review(proposal_id).date, desk.review(proposal_id).mode) == (MONDAY, "mini")
    (desk.workspace.queue / f"{proposal_id}.json").unlink()
    desk = Desk(desk.workspace)
    [again] = generating.generate(desk, [(MONDAY, "mini")]).ids
    assert len(seen | {fingerprint(desk.evaluate(desk.review(again)).letters)}) == 6
    assert len(list(desk.workspace.records.rglob("*.json"))) == 5
    assert "repeat" in codes(desk.assess(queued(desk, mode="mini", letters=min(seen))))


def test_a_rejection_needs_a_reason_and_an_undated_board_gets_no_replacement(desk):
    review = queued(desk, date=None)
    with pytest.raises(BadInput, match="Give a reason"):
        decisions.reject(desk, review, "  ")
    assert decisions.reject(desk, review, "dull").replacement is None
    assert refusal(desk.review, "star") == "finished"


def damaged_draft(desk, damage):
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lane"], BONUS))
    [path] = desk.workspace.drafts.iterdir()
    path.write_text(content := damage(path.read_text()))
    return path, content


@pytest.mark.parametrize("damage", [lambda t: t[:40], lambda t: t.replace('"bonus"', '"maybe"')])
def test_a_damaged_draft_is_set_aside_and_its_board_warns(desk, damage):
    _, content = damaged_draft(desk, damage)
    desk = Desk(desk.workspace)
    [kept] = desk.workspace.set_aside.iterdir()
    assert kept.read_text() == content
    assert [problem.id for problem in desk.problems] == [f"queue/damaged/{kept.name}"]
    assert "draft_set_aside" in {check.code for check in desk.assess(desk.review("star")).checks}


def test_a_newer_draft_is_refused_and_left_alone(desk):
    path, content = damaged_draft(desk, lambda text: text.replace('"schema": 1', '"schema": 2'))
    with pytest.raises(BadInput, match=r"queue/drafts/star.*newer Handcap"):
        approve(Desk(desk.workspace))
    assert path.read_text() == content


def test_a_damaged_record_is_reported_and_keeps_its_slot(desk):
    queued(desk)
    approve(desk)
    [path] = desk.workspace.records.rglob("*.json")
    path.write_text("{")
    desk.workspace.puzzle_file(MONDAY, "classic").unlink()
    desk = Desk(desk.workspace)
    queued(desk, letters=OTHER)
    assert [problem.id for problem in desk.problems] == [
        "queue/records/2027-01/2027-01-04-classic.1.json"
    ]
    assert refusal(approve, desk) == "slot_taken"


def test_every_generated_mode_ships_a_puzzle_that_verifies(desk):
    for proposal_id in generating.generate(desk, proposing.open_slots(desk, MONDAY, 1)).ids:
        approve(desk, proposal_id)
    names = puzzle_names(desk.workspace)
    assert len(names) == 5
    assert faults(desk.workspace) == []


def test_a_generator_rewriting_the_same_board_keeps_its_draft(desk):
    queued(desk, made="10:00")
    desk.edit_and_save("star", MoveWords(["lane"], DISCARD))
    queued(desk, made="at eleven", mode="Classic")
    assert desk.evaluate(desk.review("star")).entries["lane"].verdict is DISCARD
    assert "at eleven" in approve(desk).proposal.text


def test_rejecting_a_file_again_keeps_the_first_rulings(desk):
    queued(desk, date=None)
    desk.edit_and_save("star", MoveWords(["lane"], BONUS))
    decisions.reject(desk, desk.review("star"), "dull")
    decisions.reject(desk, queued(desk, date=None), "still dull")
    assert [word for _, word in desk.context.rulings] == ["lane"]


@pytest.mark.parametrize(("content", "level"), [("{", "warning"), ('{"schema": 3}', "error")])
def test_an_unreadable_record_is_a_check_on_every_board(desk, content, level):
    (desk.workspace.records / "2026-01").mkdir(parents=True)
    (desk.workspace.records / "2026-01/2026-01-01-mini.1.json").write_text(content)
    checks = desk.assess(queued(desk)).checks
    assert [check.level for check in checks if check.code == "unreadable_record"] == [level]


def test_a_damaged_word_list_is_mended_before_a_puzzle_pins_it(desk):
    (desk.workspace.approved / "lexicons").mkdir()
    (desk.workspace.approved / "lexicons/enable-3f161302.json").touch()
    queued(desk)
    approve(desk)
    assert len(puzzle(desk.workspace, "lexicons/enable-3f161302")["words"]) == 172_823
