"""`why` given a path, a misspelling or an accent, and `why` on damaged puzzles."""

import datetime as dt

import pytest

from editor.desk.qa.adopting import adopt
from editor.desk.qa.why import why
from editor.games.published import Blame
from editor.words.verdict import Verdict
from tests.desk.shipping import NAME, RUDE, discard, old_puzzle, set_house, ship
from tests.support import MONDAY

EMAIL, MACKEREL = "EMA/TLI/SON", "MACK/LERE/STON/IDUP"


@pytest.fixture(autouse=True)
def monday_has_begun(clock):
    clock.time = dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC)


def asked(desk, text, mode="mini"):
    return why(desk, text, MONDAY, mode)


def test_a_players_own_path_is_judged(desk):
    ship(desk, edits=[discard("erg")])
    for text, word, code, phrase in [
        ("B2-B1-C2-C1", "tree", "listed", "keeps to the rules, and spells TREE"),
        ("b2 b1 c1 c2", "tree", "listed", "TREE is accepted"),
        ("[4, 1, 2, 5]", "tree", "listed", "TREE is accepted"),
        ("C1 → B1 → A1", "erg", "discarded", "does not accept it"),
        ("B2B1C1C1", "tree", "reuses_tile", "the E in row 1, column 3 twice"),
        ("B2-C1-C3", "ten", "not_adjacent", "TEN does count, traced B2-C2-C3"),
        ("2,3,4", "est", "not_adjacent", "does not touch the S in row 2, column 1"),
        ("A1", "g", "too_short", "at least 3"),
        ("A1-D1", "a1-d1", "off_the_board", "from A1 to C3"),
        ("0,1,9", "0,1,9", "off_the_board", "from A1 to C3"),
    ]:
        answer = asked(desk, text)
        assert (answer.word, answer.explanation.answer) == (word, code)
        assert phrase in answer.message
    assert asked(desk, "B2-B1-C2-C1").report()["paths"] == [(4, 1, 5, 2)]


def test_an_accent_gets_the_answer_for_the_plain_word(desk):
    ship(desk, "CAF/TRE/SON")
    for text in ("café", "CAFÉ", "cafe\u0301", "\u201ccafé\u201d"):
        answer = asked(desk, text)
        assert (answer.word, answer.explanation.answer) == ("cafe", "listed")
        assert "Type it as CAFE, without the accent." in answer.message
    assert asked(desk, "naïve").explanation.answer == "missing_letter"
    assert asked(desk, "кафе").explanation.answer == "not_letters"


def test_a_near_miss_names_the_word_meant(desk):
    ship(desk, MACKEREL, mode="classic")
    for text in ("MACKREL", "makcerel", "mackarel", "makrell", "mack-erel"):
        assert "Did you mean MACKEREL? It is accepted." in asked(desk, text, "classic").message
    assert "GIRAFFE? That cannot be played" in asked(desk, "girafe", "classic").message
    # A real word is no slip, however like another it is.
    assert asked(desk, "stole", "classic").report()["meant"] is None


def test_a_rude_word_is_never_suggested_for_a_misspelling(desk):
    ship(desk, RUDE)
    assert "SHIT" not in asked(desk, "shitt").message.replace("SHITT", "")


def test_only_removed_or_discarded_words_are_called_left_out_on_purpose(desk):
    set_house(desk, "lexicon", "mail", "removed")
    ship(desk, EMAIL, edits=[discard("lion")])
    results = {word: asked(desk, word).explanation for word in ("email", "mial", "mail", "lion")}
    assert [result.blame for result in results.values()] == [
        Blame.LEXICON,
        Blame.NOT_A_WORD,
        Blame.CHOICE,
        Blame.CHOICE,
    ]
    assert results["email"].remedy is Verdict.BONUS


@pytest.mark.parametrize("letters", ["GRE/STE/AL", "GR*/STE/ALN"])
def test_with_unreadable_letters_the_word_lists_still_answer(desk, tmp_path, letters):
    old_puzzle(tmp_path / "old", NAME, letters=letters)
    adopt(desk, tmp_path / "old")
    results = [asked(desk, word).report() for word in ("tree", "erg", "net", "at")]
    assert [result["answer"] for result in results] == [
        "listed",
        "bonus",
        "not_accepted",
        "too_short",
    ]
    assert results[0]["fault"]
    assert "The puzzle's file is damaged" in results[0]["detail"]


def test_a_board_of_another_size_is_still_traced(desk, tmp_path):
    old_puzzle(tmp_path / "old", NAME, letters="STAR/ENIL/DOPE/MUCH", listed=["star"])
    adopt(desk, tmp_path / "old")
    assert asked(desk, "star").report()["paths"] == [(0, 1, 2, 3)]
    assert asked(desk, "stone").explanation.answer == "not_adjacent"


@pytest.mark.parametrize("harm", [lambda t: "{", lambda t: t.replace('"proposed"', '"x"', 1)])
def test_with_a_damaged_record_the_file_still_answers(desk, harm):
    ship(desk, edits=[discard("erg")])
    [record] = desk.workspace.records.glob("*/*.json")
    record.write_text(harm(record.read_text()))
    desk = type(desk)(desk.workspace)
    tree, erg = asked(desk, "tree").explanation, asked(desk, "erg").explanation
    assert tree.answer == "listed"
    assert record.name in tree.detail
    assert (erg.answer, erg.blame, erg.remedy) == ("not_accepted", Blame.UNKNOWN, None)
    assert "should have counted" not in erg.message


def test_with_its_lexicon_lost_the_file_and_the_record_still_answer(desk):
    set_house(desk, "lexicon", "zorb", "added")
    ship(desk, edits=[discard("erg")])
    for path in [*desk.workspace.root.rglob("house-*.json")]:
        path.unlink()
    desk = type(desk)(desk.workspace)
    results = [asked(desk, word).explanation.answer for word in ("tree", "erg")]
    assert results == ["listed", "discarded"]
