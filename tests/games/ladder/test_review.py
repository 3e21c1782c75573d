"""A ladder before approval: its dictionary, checks, edits, settings and generator."""

import dataclasses
import datetime as dt

import pytest

from editor.games.context import Context
from editor.games.history import History, PastBoard
from editor.games.ladder.dictionary import dictionary_of, is_plural
from editor.games.ladder.edits import ChangeStart, ResetLadder, ResetRoute, RouteThrough
from editor.games.ladder.formats import LadderWork
from editor.games.ladder.settings import LadderSettings
from editor.games.protocol import Request
from editor.messages.errors import BadInput, Refused
from editor.words.facts import Grade
from editor.words.house import HouseList
from editor.words.vocabulary import Vocabulary
from tests.games.ladder.support import LADDER, edited, ladder
from tests.support import MONDAY, codes


def striking(*words):
    return Context(Vocabulary({HouseList.LADDER: dict.fromkeys(words, "struck")}))


def with_settings(context, **table):
    return dataclasses.replace(context, game_settings=[LadderSettings(**table)])


LEFT_OUT = (Grade.SENSITIVE, Grade.BLOCKED)


def test_the_dictionary_is_the_most_familiar_words_with_none_sensitive_or_blocked(
    context, vocabulary
):
    words = set(dictionary_of(context).graph)
    others = {w for w in vocabulary.lexicon.all_words() if len(w) == 4} - words
    blocked = {w for w in words | others if vocabulary.facts(w).grade in LEFT_OUT}
    assert len(words) == 2586
    assert {"rape", "homo", "porn", "slut"} < blocked < others
    familiarity = vocabulary.familiarity
    assert min(map(familiarity, words)) >= max(map(familiarity, others - blocked))


@pytest.mark.parametrize("target", ["dog", "smile"])
def test_other_lengths_take_the_most_familiar_two_thirds(context, vocabulary, target):
    words = set(dictionary_of(with_settings(context, target=target)).graph)
    every = (w for w in vocabulary.lexicon.all_words() if len(w) == len(target))
    allowed = {w for w in every if vocabulary.facts(w).grade not in LEFT_OUT}
    assert len(words) == round(2 * len(allowed) / 3)
    assert words < allowed
    familiarity = vocabulary.familiarity
    assert min(map(familiarity, words)) >= max(map(familiarity, allowed - words))


def test_a_queued_ladder_keeps_its_length_when_the_target_changes(context):
    board = ladder(with_settings(context, target="smile", dictionary_size=5000), target="feet")
    assert (board.par, len(board.dictionary.graph), codes(board)) == (5, 2586, {"other_target"})


def test_a_start_of_another_length_opens_and_can_be_replaced(context):
    board = ladder(with_settings(context, target="smile"))
    [check] = board.checks
    assert check.code == "bad_letters"
    assert "five letters, like SMILE" in check.message
    assert edited(board, ChangeStart("tears")).par == 6


@pytest.mark.parametrize("seed", range(5))
def test_a_weeks_ladders_end_in_different_ways(vocabulary, seed):
    context = Context(vocabulary)
    last_steps = []
    for offset in range(28):
        day = MONDAY + dt.timedelta(days=offset)
        label = ("easy", "medium", "hard")[offset % 3]
        board = ladder(context, LADDER.propose(Request(day, "ladder", seed, label), context).start)
        context.history.add(PastBoard.of(day, "ladder", "queued", board.signature()))
        last_steps.append(board.route[-2])
    assert min(len(set(last_steps[first : first + 7])) for first in range(22)) >= 6


def test_a_strike_takes_out_one_word_and_starts_a_version(context):
    before, after = dictionary_of(context), dictionary_of(striking("boll"))
    assert before.graph.keys() ^ after.graph.keys() == {"boll"}
    assert before.lexicon.version != after.lexicon.version
    assert ladder(striking("boll"), "boil").par == ladder(context, "boil").par + 1


def test_a_par_that_needs_a_rare_word_gets_a_warning_with_the_everyday_route(context):
    board = ladder(context, "boil")
    [check] = board.checks
    assert (check.code, check.level, check.words) == ("obscure_route", "warning", ("boll",))
    assert " → ".join(board.everyday_route).upper() in check.message
    assert set(board.everyday_route) <= board.dictionary.everyday
    assert "No route at all" in ladder(context, "tofu").checks[0].message


def test_a_word_with_a_rude_sense_is_avoided_and_is_warned_of_when_picked(context):
    usual = ladder(context).route[1]
    board = ladder(Context(Vocabulary({HouseList.GRADES: {usual: "second-sense"}})))
    assert (usual in board.route, board.checks) == (False, [])
    assert codes(edited(board, RouteThrough(usual))) == {"sensitive_route", "obscure_pick"}


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"start": "onyx"}, "no_route", "No route leads from ONYX to FEET"),
        ({"start": "feet"}, "no_route", "the target itself"),
        ({"start": "zzzz"}, "not_in_dictionary", "not in the lexicon"),
        ({"start": "fyce"}, "not_in_dictionary", "2,586 most familiar"),
        ({"start": "cold", "target": "zzzz"}, "bad_target", "The target ZZZZ"),
    ],
)
def test_a_start_or_target_that_makes_no_ladder_is_an_error(context, fields, code, cause):
    board = ladder(context, **fields)
    assert [(check.code, check.level) for check in board.checks] == [(code, "error")]
    assert cause in board.short_description
    assert (board.report()["par"], board.report()["route"]) == (None, [])
    with pytest.raises(Refused, match=cause):
        LADDER.publish(board)


def test_an_unusual_start_or_target_is_pointed_out(context):
    assert "obscure_start" in codes(ladder(context, "boll"))
    assert codes(ladder(context, "feed")) == {"short"}
    assert codes(ladder(context, target="warm")) == {"other_target"}
    past = PastBoard.of(MONDAY, "ladder", "approved", ladder(context, target="warm").signature())
    assert codes(ladder(dataclasses.replace(context, history=History([past])))) == {"repeat"}


def test_a_route_is_picked_a_word_at_a_time(context):
    wanted = ("cold", "gold", "geld", "gelt", "felt", "feet")
    board = ladder(context)
    picked = edited(board, *map(RouteThrough, wanted[1:-1]))
    assert picked.route == wanted
    assert picked.log().changes() == [f"Route shown: {' → '.join(wanted).upper()}"]
    assert edited(picked, ResetRoute()).route == board.route
    with pytest.raises(Refused, match="No shortest route has WARM"):
        edited(board, RouteThrough("warm"))

    lost = ladder(striking("gelt"), work={"route": wanted})
    assert (lost.route, codes(lost)) == (board.route, {"route_lost"})


def test_another_start_drops_the_picked_route(context):
    board = edited(ladder(context), RouteThrough("gold"), ChangeStart(" Warm "))
    assert (board.route[0], board.work.route) == ("warm", ())
    assert (board.log().proposal_text(), board.log().changes()) == (
        "COLD to FEET",
        ["Start: COLD → WARM"],
    )
    assert edited(board, ResetLadder()).start == "cold"
    with pytest.raises(Refused, match="No route"):
        edited(board, ChangeStart("onyx"))


@pytest.mark.parametrize("fields", [{}, {"start": 4}, {"start": "colder"}, {"start": "cöld"}])
def test_a_proposal_needs_a_start_of_three_to_five_letters(fields):
    with pytest.raises(BadInput, match="three to five letters"):
        LADDER.read_proposal("ladder", fields)


def test_settings_reach_the_puzzle(context):
    changed = with_settings(context, target="WARM", opens_at=dt.time(6, 30), dictionary_size=2000)
    board = ladder(changed)
    puzzle = LADDER.publish(board).model_dump()
    assert (puzzle["target"], puzzle["opens_at"]) == ("warm", "2027-01-04T06:30:00Z")
    assert len(LADDER.pins(board)[0].all_words()) == 2000


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"target": "to"}, "three to five letters"),
        ({"target": "smiles"}, "three to five letters"),
        ({"opens_at": "24:00"}, "hours and minutes"),
        ({"opens_at": 8}, "hours and minutes"),
        ({"dictionary_size": True}, "whole number"),
        ({"dictionary_size": 5}, "from 100"),
    ],
)
def test_a_bad_setting_is_named(table, cause):
    with pytest.raises(BadInput, match=cause):
        LadderSettings(**table)


def test_starts_follow_the_curve_and_never_repeat_until_they_run_out(vocabulary):
    context = Context(vocabulary)
    boards = []
    curve = ("medium", "easy", "medium", "hard", "medium", "hard", "easy")
    for offset in range(3653):
        day = MONDAY + dt.timedelta(days=offset)
        proposal = LADDER.propose(Request(day, "ladder", 0, curve[day.weekday()]), context)
        if proposal is None:
            break
        board = ladder(context, **dict(proposal))
        boards.append(board)
        if offset < 3 * 365:
            assert (board.difficulty_label, board.checks) == (curve[day.weekday()], [])
        context.history.add(PastBoard.of(day, "ladder", "queued", board.signature()))
    dictionary = dictionary_of(context)
    reachable = dictionary.everyday & dictionary.routes_to("feet").par.keys() - {"feet"}
    clean = [word for word in reachable if vocabulary.facts(word).grade is Grade.CLEAN]
    assert sorted(board.start for board in boards) == sorted(clean)
    assert len(boards) > 5 * 365


def test_a_word_that_is_rude_in_one_sense_is_not_shown_unasked(context):
    assert "obscure_start" in codes(ladder(context, "dike"))
    board = ladder(context, "pipe")
    assert "pees" not in board.route or "sensitive_route" in codes(board)


def test_a_rarer_word_is_shown_before_a_plural(context):
    board = ladder(context, "cars", target="wart")
    assert board.layers[1] == ["cart", "wars"]
    assert context.vocabulary.facts("wars").zipf > context.vocabulary.facts("cart").zipf
    assert board.route == ("cars", "cart", "wart")


@pytest.mark.parametrize("settings", [{"target": "smile"}, {"vary_target": True}])
def test_generated_routes_are_not_mostly_plurals(vocabulary, settings):
    context = Context(vocabulary, game_settings=[LadderSettings(**settings)])
    for offset in range(28):
        day = MONDAY + dt.timedelta(days=offset)
        board = ladder(context, **dict(LADDER.propose(Request(day, "ladder", 0, "hard"), context)))
        assert 2 * sum(is_plural(vocabulary, word) for word in board.route) <= len(board.route)
        context.history.add(PastBoard.of(day, "ladder", "queued", board.signature()))


def test_a_typed_pair_replaces_both_ends(context):
    board = edited(ladder(context), ChangeStart("cat dog"))
    assert (board.start, board.target, board.par) == ("cat", "dog", 3)
    assert board.log().changes() == ["Start: COLD → CAT", "Target: FEET → DOG"]
    assert edited(board, ChangeStart("cold feet")).work == LadderWork()
