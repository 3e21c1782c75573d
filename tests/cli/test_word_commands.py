import pytest

from editor.words.bundled_data import modern_words


def test_a_word_says_whether_it_is_asked_about_and_why(handcap):
    lorry, table, nothing = handcap("word", "lorry", "table", "zzzq")
    assert (lorry["verdict"], lorry["reason_code"], lorry["to_check"]) == (
        "bonus",
        "regional",
        True,
    )
    assert (table["to_check"], table["definition"][:2]) == (False, "n.")
    assert (nothing["reason_code"], nothing["definition"]) == ("not_in_lexicon", None)


def test_a_board_says_how_many_slips_probably_remain(handcap):
    board = handcap("solve", "STAR/ENIL/DOPE/MUCH", "--mode", "classic")
    unasked = sum(word["doubt"] for word in board["words"] if not word["to_check"])
    assert board["likely_slips"] == round(unasked, 1) > 0
    assert all(word["reason_code"] for word in board["words"])


def test_the_style_of_a_new_team(handcap):
    found = handcap("style")
    assert (found["boards"], found["rulings"]) == (0, 0)
    assert found["summary"] in handcap("style", as_json=False)


def test_the_modern_pack_is_one_step_and_its_words_are_like_the_rest(handcap):
    assert "the modern pack has it" in handcap("word", "email")[0]["reason"]
    added = handcap("lexicon", "add", "--pack", "modern")
    assert (set(added["added"]), added["version"][:6]) == (modern_words(), "house-")
    for word in handcap("word", "email", "emails", "blogged", "app", "meme", "ramen"):
        assert (word["verdict"], bool(word["definition"])) == ("listed", True)
    assert handcap("word", "email", "--kids")[0]["verdict"] != "discard"
    assert handcap("lexicon", "add", "--pack", "modern")["added"] == []


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("blog", ["blogged", "blogging", "blogs"]),
        ("zorb", ["zorbing", "zorbs"]),
        ("snorby", ["snorbies"]),
        ("glitz", []),
    ],
)
def test_forms_are_named_and_are_added_only_when_asked_for(handcap, word, forms):
    named = handcap("lexicon", "add", word, "--dry-run")
    assert (named["forms"], set(named["added"]) - {word}) == (forms, set())
    assert set(handcap("lexicon", "add", word, "--forms")["added"]) - {word} == set(forms)


def test_a_team_can_write_a_definition(handcap):
    handcap("house", "set", "definitions", "tirl", "--to", " =to  spin, <b>Scots</b> ")
    assert handcap("word", "tirl")[0]["definition"] == "=to spin, <b>Scots</b> [team-written]"
    refusal = handcap("house", "set", "definitions", "tirl", "--to", "x" * 301, code=2)
    assert refusal["error"]["code"] == "bad_value"
    handcap("house", "clear", "definitions", "tirl")
    assert handcap("word", "tirl")[0]["definition"] is None


def test_a_team_can_grade_a_word_grim(handcap):
    handcap("house", "set", "grades", "knife", "--to", "grim")
    [knife] = handcap("word", "knife")
    assert (knife["verdict"], knife["reason_code"], knife["to_check"]) == ("listed", "grim", True)
