"""A damaged file does not stop the rest from loading, and a newer release's is never touched."""

import json

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.desk.review import decisions
from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.games.grid.edits import MoveWords
from editor.messages.errors import BadInput, HandcapError
from editor.store import pins
from editor.store.claims import STALE_AFTER
from editor.store.house_changes import WordChange
from editor.store.preferences import preferences_problem, update_preferences
from editor.store.settings import Settings, save_settings
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.store.write_steps import contents, reject
from tests.support import MONDAY, approve, drop, queued

MOVE = MoveWords(["lane"], Verdict.BONUS)


def only(folder):
    [path] = folder.rglob("*.json")
    return path


def rewrite(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def rule(desk, *words):
    name = house.change(desk, [WordChange(HouseList.RULINGS, word, "bonus") for word in words])
    return desk.workspace.house / "changes" / name


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:60]),
        lambda path: path.write_bytes(b"\0" * 200),
        lambda path: rewrite(path, date=0),
        lambda path: rewrite(path, id="../../outside"),
        lambda path: rewrite(path, work={"moves": {"lane": {"verdict": "maybe"}}}),
    ],
    ids=["empty", "cut short", "zeros", "date", "id", "move"],
)
def test_a_damaged_draft_is_set_aside_whole_and_its_board_opens(desk, damage):
    queued(desk)
    desk.edit_and_save("star", MOVE)
    damage(path := only(desk.workspace.drafts))
    damaged = path.read_bytes()
    fresh = Desk(desk.workspace)
    assert not fresh.review("star").has_work
    assert [problem.error_code for problem in fresh.problems] == ["set_aside"]
    assert only(desk.workspace.set_aside).read_bytes() == damaged


def test_damaged_house_lines_and_files_are_reported_and_the_rest_load(desk):
    partly, cut, timeless = rule(desk, "lane", "line"), rule(desk, "pine"), rule(desk, "dope")
    partly.write_text(partly.read_text().replace('"bonus"', '"bonsu"', 1))
    cut.write_text(cut.read_text()[:40])
    rewrite(timeless, at="9999-12-31T23:59:59.999999Z")
    fresh = Desk(desk.workspace)
    rule(fresh, "star")
    assert fresh.house.values(HouseList.RULINGS) == {"line": "bonus", "star": "bonus"}
    assert {problem.id for problem in fresh.problems} == set(
        map(desk.workspace.relative, (partly, cut, timeless))
    )


def test_a_damaged_cache_entry_is_set_aside_and_rebuilt(desk, tmp_path, monkeypatch, caplog):
    rule(desk, "lane")
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path / "cache"))
    Desk(desk.workspace)
    entry = only(tmp_path / "cache")
    entry.write_bytes(entry.read_bytes().replace(b"lane", b"line"))
    assert Desk(desk.workspace).house.values(HouseList.RULINGS) == {"lane": "bonus"}
    assert entry.name in caplog.text
    assert b"lane" in entry.read_bytes()


def test_a_damaged_rejection_stops_only_its_own_board(desk):
    queued(desk)
    reject(desk)
    only(desk.workspace.records).write_text("{")
    queued(desk)
    with pytest.raises(BadInput, match=r"queue/records/rejected/star\..*not valid JSON"):
        reject(desk)
    queued(desk, "other")
    assert approve(desk, "other").revision == 1


@pytest.mark.parametrize("name", ["../../outside", "..\\outside", "nul\0"])
def test_an_id_in_a_record_or_a_marker_cannot_lead_outside_the_workspace(desk, tmp_path, name):
    queued(desk)
    proposal = dict(approve(desk).proposal) | {"id": name}
    rewrite(only(desk.workspace.records), proposal=proposal)
    with pytest.raises(BadInput, match="plain file name"):
        revisions.reopen(Desk(desk.workspace), MONDAY, "classic")
    (desk.workspace.pending / "x.import").write_text(json.dumps({"proposals": [proposal]}))
    assert "plain file name" in Desk(desk.workspace).problems[0].message
    assert not list(tmp_path.rglob("*outside*"))


def a_draft(desk):
    desk.edit_and_save("star", MOVE)
    return only(desk.workspace.drafts)


def an_approval(desk):
    approve(desk)
    return only(desk.workspace.records)


def a_rejection(desk):
    reject(desk)
    drop(desk.workspace)
    return only(desk.workspace.records)


def a_puzzle(desk):
    approve(desk)
    return desk.workspace.puzzle_file(MONDAY, "classic")


def marker(name):
    def make(desk):
        desk.workspace.create(desk.workspace.pending / name, b"{}")
        return desk.workspace.pending / name

    return make


def amend(desk):
    revisions.amend(desk, MONDAY, "classic", "lane", Verdict.BONUS, "odd")


def a_word_list(desk):
    pins.publish(desk.workspace, desk.context.vocabulary.lexicon)
    return pins.pin_file(desk.workspace.approved, desk.context.vocabulary.lexicon.version)


NEWER = {
    "word list": (a_word_list, approve),
    "proposal": (lambda desk: desk.workspace.queue / "star.json", approve),
    "draft": (a_draft, lambda desk: desk.edit_and_save("star", MOVE)),
    "approval": (an_approval, lambda desk: revisions.reopen(desk, MONDAY, "classic")),
    "rejection": (a_rejection, lambda desk: decisions.reject(desk, desk.review("star"), "x")),
    "puzzle": (a_puzzle, amend),
    "house change": (lambda desk: rule(desk, "lane"), approve),
    "decision's marker": (marker("2027-01.2027-01-09-mini.1.json"), approve),
    "import's marker": (marker("x.import"), approve),
}


@pytest.mark.parametrize(("make", "use"), NEWER.values(), ids=NEWER)
def test_a_newer_format_is_refused_and_nothing_is_touched(desk, make, use):
    queued(desk)
    rewrite(path := make(desk), schema=99)
    before = contents(desk.workspace.root)
    with pytest.raises(HandcapError, match=f"{path.name}: .*version 99, from a newer Handcap"):
        use(Desk(desk.workspace, now=desk.now))
    assert contents(desk.workspace.root) == before


def test_newer_settings_are_not_saved_over(desk):
    desk.workspace.settings_file.write_text("schema = 99\nfuture = 1")
    with pytest.raises(BadInput, match="newer Handcap"):
        save_settings(desk.workspace, desk.catalog, Settings(seed=1))
    assert desk.workspace.settings_file.read_text() == "schema = 99\nfuture = 1"


def test_newer_preferences_are_reported(tmp_path):
    update_preferences()
    rewrite(only(tmp_path / "user"), schema=99)
    assert "newer Handcap" in preferences_problem()


def test_a_newer_claim_is_passed_over_and_left(desk, clock):
    queued(desk)
    EditorSession(desk)
    rewrite(path := only(desk.workspace.claims), schema=99)
    clock.time += STALE_AFTER
    assert EditorSession(Desk(desk.workspace, "bo", now=clock)).take_over() == ""
    assert json.loads(path.read_bytes())["schema"] == 99


@pytest.mark.parametrize(
    ("key", "damage", "named"),
    [("review", {"lexicon": 7}, "lexicon"), ("draft", {"work": {"x": 1}}, "x")],
)
def test_damage_inside_a_record_is_named_and_hides_no_word(desk, key, damage, named):
    queued(desk)
    desk.edit_and_save("star", MOVE)
    approve(desk)
    path = only(desk.workspace.records)
    rewrite(path, **{key: json.loads(path.read_bytes())[key] | damage})
    fresh = Desk(desk.workspace, "bo")
    assert [place.date for place in fresh.archive.occurrences({"star"})] == [MONDAY]
    with pytest.raises(BadInput, match=f'{path.name}: Its "{key}" is damaged: {named}'):
        revisions.amend(fresh, MONDAY, "classic", "star", Verdict.BONUS, "too easy")
