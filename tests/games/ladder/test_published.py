"""Verifying, explaining and playing a published ladder."""

import dataclasses

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.games.context import Context
from editor.games.ladder.formats import LadderPuzzleFile
from editor.messages.errors import Refused
from editor.words.house import HouseList
from editor.words.lexicon import named_lexicon
from editor.words.vocabulary import Vocabulary
from tests.games.ladder.support import LADDER, published
from tests.support import bundled_schema


@pytest.fixture(scope="module")
def cold(context):
    return published(context)


def damaged(sound, **changes):
    return dataclasses.replace(sound, fields=sound.fields | changes)


def faults(puzzle, context):
    return " ".join(f.message for f in LADDER.verify(puzzle, context) if not f.is_advisory)


def test_the_schema_matches_the_model_and_a_real_file(cold):
    wanted = bundled_schema("ladder", LadderPuzzleFile)
    jsonschema.validate(cold.fields, wanted)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(cold.fields | {"dictionary": "words.json"}, wanted)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"par": 4}, "the shortest route takes 5 steps"),
        ({"par": "5"}, "par: it must be a whole number"),
        ({"route": ["cold", "feet"]}, "COLD to FEET changes 4 letters"),
        (
            {"route": ["cold", "celd", "held", "heed", "feed", "feet"]},
            "CELD is not in the ladder's dictionary",
        ),
        (
            {"route": ["cold", "hold", "held", "heed", "feed", "fees"]},
            "ends with FEES, but the target is FEET",
        ),
        (
            {"par": 6, "route": ["cold", "bold", "hold", "held", "heed", "feed", "feet"]},
            "Par is given as 6",
        ),
        ({"route": ["cold", "colds", "feet"]}, "COLDS changes the word's length"),
        ({"route": []}, "route: it must be a list of at least 2"),
        ({"start": "onyx"}, "no route from ONYX"),
        ({"target": "zzzz"}, "ZZZZ is not in the ladder's dictionary"),
        ({"opens_at": "2027-01-05T08:00:00Z"}, "not on its date"),
        ({"opens_at": "2027-01-04T25:00:00Z"}, "opens_at: it must be written as"),
        ({"difficulty": {"score": 101, "label": "hard"}}, "difficulty.score"),
    ],
)
def test_verify_names_the_damage(cold, context, changes, fault):
    assert LADDER.verify(cold, context) == []
    assert fault in faults(damaged(cold, **changes), context)


@pytest.mark.parametrize("shape", ["../{}", "/{}", "{}\n", "lexicons/enable-3f161302.json"])
def test_a_dictionary_path_of_the_wrong_shape_is_never_opened(cold, context, shape):
    asked = []
    puzzle = damaged(cold, dictionary=shape.format(cold.fields["dictionary"]))
    assert "must be lexicons/ladder-HASH.json" in faults(
        dataclasses.replace(puzzle, lexicon=asked.append), context
    )
    assert asked == []


def test_a_dictionary_must_match_the_hash_in_its_name(cold, context):
    other = dataclasses.replace(cold, lexicon=lambda name: named_lexicon(name, ["cold", "feet"]))
    assert "has been changed since it was saved" in faults(other, context)


_ATOMS = st.none() | st.booleans() | st.floats() | st.text("!é", max_size=4)


@given(st.data(), st.recursive(_ATOMS, lambda x: st.lists(x) | st.dictionaries(st.text(), x)))
def test_any_junk_is_a_fault_and_never_an_exception(cold, context, data, junk):
    key = data.draw(st.sampled_from(sorted(cold.fields.keys() - {"schema"})))
    assert faults(damaged(cold, **{key: junk}), context)
    without = {name: value for name, value in cold.fields.items() if name != key}
    assert key in faults(dataclasses.replace(cold, fields=without), context)


def test_a_word_blocked_since_approval_is_an_advisory(cold):
    word = cold.fields["route"][2]
    [finding] = LADDER.verify(cold, Context(Vocabulary({HouseList.GRADES: {word: "blocked"}})))
    assert finding.is_advisory
    assert word.upper() in finding.message


@pytest.mark.parametrize(
    ("text", "answer", "phrase"),
    [
        ("", "not_letters", "letters A to Z"),
        ("cold c0ld", "not_letters", '"c0ld"'),
        ("colder", "wrong_length", "6 letters"),
        ("fyce", "not_in_dictionary", "is a real word"),
        ("cold celd", "not_in_dictionary", "CELD is not in"),
        ("cold card", "too_many_changes", "changes 2 letters"),
        ("cold cord cord", "no_change", "changes nothing"),
        ("held", "accepted", "HELD is 3 steps from FEET"),
        ("onyx", "accepted", "No route leads from ONYX"),
        ("feet", "accepted", "FEET is the target"),
        *[
            (text, "accepted", "COLD → CORD is allowed")
            for text in ("COLD CORD", "cold>cord", "cold, cord", "cold-cord", "cold -> cord")
        ],
        ("cold bold hold held heed feed feet", "accepted", "6 steps, and par is 5"),
    ],
)
def test_a_word_or_chain_is_explained(cold, context, text, answer, phrase):
    explanation = LADDER.explain(cold, text, context)
    assert (explanation.answer, explanation.is_accepted) == (answer, answer == "accepted")
    assert phrase in explanation.message


def test_playing_with_mistakes_going_back_and_hints(cold, context):
    play = LADDER.play(cold, context)
    for word, answer in [
        ("warm", "too_many_changes"),
        ("cold", "no_change"),
        ("cord", "accepted"),
        ("card", "accepted"),
        ("cold", "went_back"),
    ]:
        assert play.submit(word).answer == answer, word
    for word in ("bold", "HOLD", "held", "heed", "feed"):
        assert play.submit(word).answer == "accepted", word
    assert (len(play.played), play.score.is_finished) == (5, False)
    assert [play.hint().message for _ in range(2)] == [
        "Change the last letter of FEED.",
        "Try FEET.",
    ]
    assert "1 over par" in play.submit("feet").message
    assert play.score.is_finished
    assert play.submit("feed").answer == "finished"
    with pytest.raises(Refused, match="finished"):
        play.hint()


def test_a_player_remembers_a_ladder_by_its_start(cold):
    fingerprint = cold.signature.fingerprint
    texts = ["COLD", "cold > feet", "cold cord", "", "warm", "COLD/ENIL/DOPE/MUCH"]
    assert [text for text in texts if LADDER.resembles(text, fingerprint)] == texts[:3]
