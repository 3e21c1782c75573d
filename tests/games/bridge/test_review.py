"""A bridge before approval: its vocabulary, routes, checks, edits, generator and settings."""

import pytest

from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.games.bridge import state
from editor.games.bridge.edits import Add, Bar, Drop, ReplaceAnchor, Reset, Restore
from editor.games.bridge.game import BridgeGame
from editor.games.bridge.listings import Listing, rows_of
from editor.games.bridge.open_words import open_words
from editor.messages.errors import BadInput, Refused
from editor.store.workspace import Workspace
from editor.words.similarity.word_pool import word_pool
from tests.games.bridge.fakes import RING, RingModel, drop_bridge, install, uninstall
from tests.support import MONDAY, approve, codes

BRIDGE = BridgeGame()


def test_the_word_pool_holds_plain_words_only(vocabulary):
    helpers = set(word_pool().helpers)
    assert {"bill", "rose", "turkey", "music"} <= helpers
    unwanted = {"cat", "dogs", "played", "john", "paris", "http", "prev", "fuck", "colour", "have"}
    assert not unwanted & {word for words in word_pool() for word in words}
    assert {"lantern", "giraffe"} <= set(word_pool().things)
    ranks = [vocabulary.facts(word).rank for word in word_pool().helpers]
    assert ranks == sorted(ranks)


def test_par_avoids_hubs_and_a_note_gives_the_shortcut_through_one(salt):
    board = salt()
    assert (len(board.words), board.routes.par) == (1202, 3)
    assert board.graph.hubs
    assert not any(board.graph.hubs & set(route.words) for route in board.routes.best)
    assert codes(board) == {"shortcut", "one_word"}
    assert board.shortcut[1] in board.graph.hubs


def test_a_hub_may_be_an_anchor(salt, desk):
    hub = min(salt().graph.hubs)
    board = salt(ReplaceAnchor("start", hub), ReplaceAnchor("target", "zebra"))
    assert hub in board.graph.hubs
    assert approve(desk, "salt").puzzle["route"][0] == hub


def test_barring_keeps_the_word_and_recomputes_par(salt):
    before = salt()
    first_steps = before.graph.layers("salt", "music", before.off_route)[1]
    board = salt(*map(Bar, first_steps))
    assert (board.words, board.routes.par) == (before.words, 4)
    assert [row.word for row in rows_of(Listing.CHANGED, board, "salt")] == first_steps
    assert salt(Restore(first_steps[0])).routes.par == 3
    assert salt(Reset()).routes == before.routes


def test_dropping_changes_one_word_of_the_vocabulary(salt):
    before = salt()
    stone = before.routes.best[0].words[1]
    board = salt(Drop(stone.upper()))
    assert (set(before.words) - set(board.words), len(board.words)) == ({stone}, 1202)
    assert stone not in board.routes.best[0].words
    assert salt(Restore(stone)).words == before.words


def test_a_newly_blocked_word_leaves_a_queued_bridge(salt, desk, handcap):
    before = salt()
    stone = before.routes.best[0].words[1]
    handcap("house", "set", "grades", stone, "salt", "--to", "blocked")
    desk.refresh()
    assert set(before.words) - set(salt().words) == {stone}
    assert handcap("approve", "salt", code=1)["error"]["code"] == "blocked_anchor"


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (Bar("salt"), "is_anchor"),
        (Drop("stethoscope"), "not_in_vocabulary"),
        (Restore("water"), "unchanged"),
        (Add("salt"), "unchanged"),
        (Add("fuck"), "not_allowed"),
        (Add("zzyzx"), "not_allowed"),
        (ReplaceAnchor("start", "music"), "is_anchor"),
        (ReplaceAnchor("start", "fuck"), "blocked"),
        (ReplaceAnchor("start", "two words"), "not_letters"),
        ("a grid's edit", "wrong_game"),
    ],
)
def test_edits_that_are_refused(salt, edit, code):
    with pytest.raises((Refused, BadInput)) as raised:
        salt(edit)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("target", "code"),
    [("pepper", "anchors_linked"), ("island", "no_route"), ("zzyzx", "odd_anchor")],
)
def test_checks_on_an_anchor(salt, monkeypatch, target, code):
    install(monkeypatch, RingModel({"island": 1000}))
    board = salt(ReplaceAnchor("target", target))
    assert code in codes(board)
    if code != "odd_anchor":
        with pytest.raises(Refused, match=f"SALT and {target.upper()}"):
            BRIDGE.publish(board)


def test_a_link_by_spelling_is_avoided_or_else_flagged(salt, monkeypatch):
    far = [word for word in word_pool().helpers if word not in ("salt", "music")][:40]
    monkeypatch.setattr(state, "helpers", lambda *_: ("salty", "ocean", *far))
    places = {"salty": 2, "ocean": 3, "music": 5}
    install(monkeypatch, RingModel(dict.fromkeys(far, 200) | places))
    assert salt().routes.best[0].words == ("salt", "ocean", "music")
    assert codes(salt()) == {"short_route"}
    assert codes(salt(Bar("ocean"))) == {"short_route", "spelt_alike"}


def test_a_link_by_chance_is_avoided_or_else_flagged(salt, monkeypatch):
    far = [word for word in word_pool().helpers if word not in ("salt", "music")][:40]
    monkeypatch.setattr(state, "helpers", lambda *_: ("gravity", "ocean", *far))
    places = dict.fromkeys(far, 200) | {"gravity": 2, "ocean": 3, "music": 4}
    install(monkeypatch, RingModel(places, by_chance=["gravity"]))
    assert salt().routes.best[0].words == ("salt", "ocean", "music")
    assert codes(salt()) == {"short_route"}
    flagged = [check for check in salt(Bar("ocean")).checks if check.code == "chance_link"]
    assert [(check.level, check.words) for check in flagged] == [("warning", ("gravity",))] * 2
    assert "may be chance" in rows_of(Listing.LINKS, salt(), "salt")[0].remark


@pytest.mark.parametrize("place", [2, 5, 8, 11, 14])
def test_the_open_route_is_a_shortest_one_through_everyday_words(salt, monkeypatch, place):
    install(monkeypatch, RingModel({"music": place}, has_hubs=False))
    report = salt().report()
    route = report["open_route"]
    assert (report["open_par"], route[0], route[-1]) == (place // 3, "salt", "music")
    assert len(route) == place // 3 + 2
    assert min(salt().open_route.scores) >= 0.4


def test_one_word_from_outside_the_vocabulary_is_warned_of(salt, monkeypatch, handcap):
    far = [word for word in word_pool().helpers if word not in ("salt", "music")][:40]
    monkeypatch.setattr(state, "helpers", lambda *_: ("ocean", "whale", *far))
    places = dict.fromkeys(far, 200) | {"ocean": 2, "whale": 4, "music": 6}
    install(monkeypatch, RingModel(places, has_hubs=False))
    [check] = salt().checks
    assert (salt().routes.par, check.code, check.level) == (2, "one_word", "warning")
    assert check.words[0] not in salt().words
    assert "can then cross in 1 word" in handcap("show", "salt", as_json=False)


def test_anchors_that_nothing_joins_have_no_open_route(salt, monkeypatch):
    install(monkeypatch, RingModel({"music": 1000}))
    assert (salt().report()["open_par"], salt().report()["open_route"]) == (None, [])


def test_adding_an_obvious_neighbour_keeps_the_vocabulary_the_same_size(salt, desk):
    before = salt()
    offered = rows_of(Listing.OBVIOUS, before, "salt")
    assert not {row.word for row in offered} & set(before.words)
    word = offered[0].word
    board = salt(Add(word.upper()))
    assert (set(board.words) - set(before.words), len(board.words)) == ({word}, 1202)
    assert word not in [row.word for row in rows_of(Listing.OBVIOUS, board, "salt")]
    assert board.log().changes() == [f"{word.upper()}: added"]
    assert salt(Restore(word)).words == before.words
    assert word not in salt(Add(word), Drop(word)).words
    assert salt(Add(word)).work == board.work
    assert word in approve(desk, "salt").puzzle["words"]


def test_an_added_word_counts_for_players_though_it_is_rare(salt, monkeypatch):
    model = RingModel({"salt": 1000, "chantey": 1002, "music": 1004})
    install(monkeypatch, model)
    assert salt().open_route is None
    assert salt(Add("chantey")).open_route.words == ("salt", "chantey", "music")


def test_an_included_word_that_may_not_ship_is_named(fake, desk):
    drop_bridge(desk.workspace, include=["Chantey", "fuck", "zzyzx", "salt"])
    desk.refresh()
    board = desk.evaluate(desk.review("salt"))
    assert "chantey" in board.words
    assert len(board.words) == 1202
    assert [c.words for c in board.checks if c.code == "left_out"] == [("fuck",), ("zzyzx",)]
    assert not {"fuck", "zzyzx"} & set(board.words)


def test_near_misses_would_lower_par(salt):
    board = salt(ReplaceAnchor("target", "violin"))
    assert board.routes.par == 2
    assert board.near_misses
    for link, par in board.near_misses:
        assert 0.35 <= link.score < 0.4
        assert par == 1
        assert not board.graph.are_linked(link.first, link.second)


def test_without_the_model_a_queued_bridge_says_how_to_get_it(salt, monkeypatch, handcap):
    uninstall(monkeypatch)
    [check] = handcap("show", "salt")["checks"]
    assert (check["code"], check["level"]) == ("no_model", "error")
    assert "--extra bridge" in handcap("show", "salt", as_json=False)
    with pytest.raises(Refused, match="--extra bridge"):
        BRIDGE.publish(salt())
    assert handcap("generate", "--mode", "bridge", code=1)["error"]["code"] == "no_model"
    assert handcap("reject", "salt", "--reason", "dull")["replacement"] is None


def test_preloading_measures_the_everyday_words_and_never_downloads(context, monkeypatch):
    seen = []
    uninstall(monkeypatch)
    BRIDGE.preload(context, lambda title, done, total: seen.append(title))
    model = RingModel()
    install(monkeypatch, model)
    BRIDGE.preload(context, lambda title, done, total: seen.append(title))
    assert seen == ["Measuring the words"]
    assert {"buns", "sea"} <= set(model.learnt)


def test_an_anchor_that_has_shipped_is_flagged(published, desk):
    drop_bridge(desk.workspace, "again", start="violin", target="salt", date="2098-06-01")
    desk.refresh()
    assert "repeat" in codes(desk.evaluate(desk.review("again")))


def generated(folder, days, seed, settings=""):
    workspace = Workspace(folder)
    workspace.initialise()
    workspace.settings_file.write_text(settings)
    desk = Desk(workspace)
    result = generating.generate(desk, proposing.open_slots(desk, MONDAY, days, ["bridge"]), seed)
    return [desk.evaluate(desk.review(proposal_id)) for proposal_id in result.ids], result


def test_generation_is_repeatable_and_meets_the_target(fake, tmp_path):
    settings = "[bridge]\ntarget_length = 2"
    boards, result = generated(tmp_path / "a", 2, 1, settings)
    assert [board.routes.par for board in boards] == [2, 2]
    assert len({anchor for board in boards for anchor in board.anchors}) == 4
    assert boards[0].words != boards[1].words
    for board in boards:
        assert (board.open_route.par, len(board.words)) == (2, 1202)
        assert set(board.included) <= set(board.words)
        for anchor in board.anchors:
            obvious = open_words(board.context.vocabulary, RING, 0.4).obvious(anchor, 10)
            assert len({link.second for link in obvious} & set(board.included)) == 10
    assert generated(tmp_path / "b", 1, 1, settings)[1].ids == result.ids[:1]
    assert generated(tmp_path / "c", 1, 2, settings)[1].ids != result.ids[:1]


def test_a_week_of_bridges_reach_the_usual_par_by_different_words(fake, tmp_path):
    boards, _ = generated(tmp_path / "a", 7, 1, "[bridge]\ntarget_length = 3")
    for board in boards:
        assert board.routes.par == len(board.graph.any_shortest_route(*board.anchors)) - 2 == 3
        assert board.routes.best[0].is_convincing(0.45)
    between = [word for board in boards for word in board.route[1:-1]]
    assert len(set(between)) == len(between) == 21


def test_no_pair_is_generated_that_one_word_joins(fake, tmp_path, monkeypatch):
    few = word_pool()._replace(things=("salt", "music"), abstractions=())
    monkeypatch.setattr("editor.games.bridge.generator.word_pool", lambda: few)
    boards, result = generated(tmp_path / "a", 1, 1)  # Par is 3, but any hub links to both.
    assert (boards, len(result.unfilled)) == ([], 1)


def test_anchors_are_never_used_twice(tmp_path, monkeypatch):
    install(monkeypatch, RingModel(has_hubs=False))
    few = word_pool()._replace(things=("salt", "violin", "card", "music"), abstractions=())
    few = few._replace(helpers=tuple(word for word in few.helpers if word not in few.things))
    state.helpers.cache_clear()
    for module in ("state", "generator"):
        monkeypatch.setattr(f"editor.games.bridge.{module}.word_pool", lambda: few)
    boards, result = generated(tmp_path / "a", 2, 1)
    state.helpers.cache_clear()
    # The two that are left are one word apart, which is too short a bridge.
    assert [set(board.anchors) for board in boards] == [{"salt", "music"}]
    assert len(result.unfilled) == 1


@pytest.mark.parametrize(
    ("fields", "phrase"),
    [
        ({"target": None}, "two anchors"),
        ({"target": "salt"}, "The start and the target are both"),
        ({"target": "m4sic"}, '"m4sic" cannot be the target'),
        ({"start": ["salt"]}, "cannot be the start"),
        ({"vocabulary_seed": "x"}, "whole number"),
        ({"include": "pepper"}, "a list of up to 1,200 words"),
        ({"include": ["pepper"] * 1201}, "a list of up to 1,200 words"),
        ({"include": ["two words"]}, "cannot be included"),
    ],
)
def test_a_bad_proposal_names_its_cause(desk, fields, phrase):
    drop_bridge(desk.workspace, **fields)
    desk.refresh()
    assert phrase in desk.problems[0].message


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("treshold = 0.4", 'Did you mean "threshold"'),
        ("threshold = 40", "0.4 for 40%"),
        ("target_length = true", "whole number"),
        ('model_folder = "models"', "full path"),
    ],
)
def test_a_bad_setting_names_its_cause(workspace, handcap, line, phrase):
    workspace.settings_file.write_text(f"[bridge]\n{line}")
    assert phrase in handcap("queue", code=2)["error"]["message"]
