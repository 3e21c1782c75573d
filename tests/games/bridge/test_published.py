"""Verifying, explaining and playing a published bridge, with and without the model."""

import copy
import dataclasses

import jsonschema
import pytest

from editor.games.bridge.formats import BridgePuzzleFile
from editor.games.bridge.game import BridgeGame
from editor.games.bridge.graph import Graph
from editor.messages.errors import BadInput, Refused
from tests.games.bridge.fakes import RingModel, install, uninstall
from tests.support import bundled_schema

BRIDGE = BridgeGame()


def unlink_first_step(puzzle):
    low, high = sorted(puzzle["words"].index(word) for word in puzzle["route"][:2])
    puzzle["links"][low].remove(high)


def add_a_shortcut(puzzle):
    low, high = sorted(puzzle["words"].index(puzzle["route"][step]) for step in (0, 2))
    puzzle["links"][low].append(high)


DAMAGE = [
    (lambda p: p.update(par=4), "links make it 3"),
    (lambda p: p["route"].reverse(), "does not run from SALT to MUSIC"),
    (lambda p: p["route"].insert(1, "zzyzx"), "route uses ZZYZX"),
    (lambda p: p.update(route=["salt", p["hubs"][0], "music"], par=1), "passes through"),
    (unlink_first_step, "are not linked"),
    (add_a_shortcut, "links make it 2"),
    (lambda p: p.update(links=[[] for _ in p["links"]]), "No route joins"),
    (lambda p: p["links"].pop(), "1,201 lists of links"),
    (lambda p: p["links"][5].append(5), "position of a later word"),
    (lambda p: p["links"][5].append(10**12), "position of a later word"),
    (lambda p: p["links"][0].append(p["links"][0][0]), "name a word twice"),
    (lambda p: p["hubs"].pop(), "linked to over 15%"),
    (lambda p: p["hubs"].append("zzyzx"), '"hubs" list has ZZYZX'),
    (lambda p: p["hubs"].append(p["words"][0]), "neither a hub nor barred"),
    (lambda p: p["barred"].append(p["words"][0]), "the editor barred"),
    (lambda p: p["words"].__setitem__(0, p["words"][1]), "twice"),
    (lambda p: p["words"].__setitem__(0, "fuck"), "may not ship"),
    (lambda p: p.update(start="zzyzx"), "missing the anchor ZZYZX"),
    (lambda p: p.update(start="music"), "The start and the target are both"),
    (lambda p: p["model"].pop("sha256"), "model.sha256"),
    (lambda p: p.update(threshold=40), "threshold"),
]


def test_the_file_fits_its_schema(published):
    jsonschema.validate(published.fields, bundled_schema("bridge", BridgePuzzleFile))


def test_verify_names_each_kind_of_damage(published, context, monkeypatch):
    uninstall(monkeypatch)
    assert BRIDGE.verify(published, context) == []
    for damage, phrase in DAMAGE:
        puzzle = copy.deepcopy(published.fields)
        damage(puzzle)
        findings = BRIDGE.verify(dataclasses.replace(published, fields=puzzle), context)
        assert any(phrase in f.message and not f.is_advisory for f in findings), (phrase, findings)


def test_no_damage_raises_anything_but_bad_input(published, context):
    for key in published.fields:
        for junk in ("", -1, [[None]], {"a": 1}):
            damaged = dataclasses.replace(published, fields=published.fields | {key: junk})
            assert BRIDGE.verify(damaged, context), (key, junk)
    damaged = dataclasses.replace(published, fields=published.fields | {"links": []})
    with pytest.raises(BadInput, match="lists of links"):
        BRIDGE.explain(damaged, "salt", context)
    with pytest.raises(BadInput, match="lists of links"):
        BRIDGE.play(damaged, context)


@pytest.mark.parametrize("has_model", [True, False])
def test_the_answers_are_the_same_without_the_model(published, context, monkeypatch, has_model):
    if not has_model:
        uninstall(monkeypatch)
    route = published.fields["route"]
    for text, answer in {
        "s4lt": "not_letters",
        " ": "not_letters",
        "stethoscope": "not_in_vocabulary",
        "SALT": "in_vocabulary",
        "salt salt": "in_vocabulary",
        f"salt>{route[1]}": "linked",
        " → ".join(route): "linked",
        f"salt {published.fields['hubs'][0]} music": "linked",
        "SALT MUSIC": "below_threshold",
    }.items():
        assert BRIDGE.explain(published, text, context).answer == answer, text
    message = BRIDGE.explain(published, "salt music", context).message
    assert ("40.0 points below the 40% threshold" in message) is has_model


def test_with_the_model_any_word_is_judged_by_its_score(published, context, monkeypatch):
    install(monkeypatch, RingModel({"brine": 2, "shanty": 5, "chantey": 8}))
    assert not {"brine", "shanty", "chantey"} & set(published.fields["words"])
    whole = BRIDGE.explain(published, "salt brine shanty chantey music", context)
    assert whole.answer == "linked"
    assert "in 3 words; par is 3" in whole.message
    broken = BRIDGE.explain(published, "salt brine chantey", context)
    assert broken.answer == "below_threshold"
    assert broken.message.startswith("BRINE and CHANTEY")
    alone = BRIDGE.explain(published, "brine", context)
    assert (alone.answer, alone.is_accepted) == ("not_in_vocabulary", True)
    assert "salt" in [step.second for step in alone.drawing.neighbours]


def test_with_the_model_any_word_that_links_is_a_move(published, context, monkeypatch):
    install(monkeypatch, RingModel({"brine": 2, "shanty": 5, "chantey": 8}))
    play = BRIDGE.play(published, context)
    assert [play.submit(word).answer for word in ("shanty", "brine")] == [
        "below_threshold",
        "linked",
    ]
    begins = play.hint().drawing.begins
    onward = BRIDGE.explain(published, "brine", context).drawing.neighbours
    assert any(step.second.startswith(begins) for step in onward)
    assert all(play.submit(word).is_accepted for word in ("shanty", "chantey"))
    assert play.chain == ["salt", "brine", "shanty", "chantey", "music"]
    assert play.score.is_finished


def test_without_the_model_another_word_cannot_be_scored(published, context, monkeypatch):
    uninstall(monkeypatch)
    explained = BRIDGE.explain(published, "salt salts", context)
    played = BRIDGE.play(published, context).submit("salts")
    assert played.message.startswith("SALTS could not be scored")
    assert "here" not in explained.message
    assert "not installed here" in explained.detail
    for explanation in (explained, played):
        assert (explanation.answer, explanation.is_accepted) == ("not_in_vocabulary", False)
        assert "Try SALT." in explanation.message


def test_the_shipped_graph_overrules_the_model(published, context, monkeypatch):
    install(monkeypatch, RingModel({"music": 1}))
    explanation = BRIDGE.explain(published, "salt music", context)
    assert explanation.answer == "below_threshold"
    assert "the links saved in the puzzle file decide" in explanation.detail
    assert BRIDGE.verify(published, context) == []


def test_playing_without_the_model(published, context, monkeypatch):
    uninstall(monkeypatch)
    play, route = BRIDGE.play(published, context), published.fields["route"]
    assert route[1][:2].upper() in play.hint().message
    for text, answer in [
        ("music", "below_threshold"),
        ("stethoscope", "not_in_vocabulary"),
        ("4", "not_letters"),
        ("salt", "already_played"),
        (route[1], "linked"),
        ("salt", "stepped_back"),
    ]:
        assert play.submit(text).answer == answer, text
    assert all(play.submit(word).is_accepted for word in route[1:-1])
    assert (play.chain, play.score.lines) == (route, ["Built with 3 words: on par"])
    assert play.submit("salt").answer == "finished"
    with pytest.raises(Refused, match="built"):
        play.hint()


def test_a_hub_is_a_legal_move_and_a_hint_follows_the_player(published, context):
    puzzle, play = published.fields, BRIDGE.play(published, context)
    assert play.preview("pepper") == "PEPPER: 63.0% with SALT, 0.0% with MUSIC"
    graph = Graph.from_links(puzzle["words"], puzzle["links"])
    astray = next(w for w in graph.neighbours("salt") if w not in puzzle["route"] + puzzle["hubs"])
    play.submit(astray)
    begins = play.hint().drawing.begins
    assert any(word.startswith(begins) for word in graph.neighbours(astray))
    play.submit("salt")
    play.submit(puzzle["hubs"][0])
    assert play.score.lines == ["Built with 1 word: 2 under par"]
