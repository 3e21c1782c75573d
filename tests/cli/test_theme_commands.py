from tests.support import drop, puzzle

MONDAY = ("--date", "2027-01-04")


def test_retype_makes_a_theme_that_ships_and_can_take_it_off(handcap, workspace):
    drop(workspace)
    wanted = {"title": "Fête d'hiver", "words": ["sleigh", "snow"]}
    build = "retype", "star", "--containing", "SNOW", "sleigh", "--title", " Fête  d'hiver "
    assert handcap(*build)["theme"] == wanted
    assert "theme" not in handcap("retype", "star", "--no-theme")
    assert handcap("retype", "star", "--no-theme", code=1)["error"]["code"] == "no_theme"
    typed = handcap("retype", "star", "STAR/ENIL/DOPE/SUCH", "--title", "Winter", code=2)
    assert typed["error"]["code"] == "usage"
    handcap(*build)
    handcap("approve", "star", "--accept-warnings")
    assert puzzle(workspace)["theme"] == wanted


def test_a_theme_is_planned_listed_honoured_and_cleared(handcap):
    plan = {"date": "2027-01-04", "mode": "mini", "title": "Winter", "words": ["snow"]}
    assert handcap("theme", "set", "snow", "--title", "Winter", *MONDAY, "--mode", "mini") == [plan]
    assert handcap("theme", "list") == [plan]
    [made] = handcap("generate", "--from", "2027-01-04", "--days", "1", "--mode", "mini")["ids"]
    assert handcap("show", made)["theme"] == {"title": "Winter", "words": ["snow"]}
    assert handcap("theme", "clear", *MONDAY) == []
    assert handcap("theme", "clear", *MONDAY, code=1)["error"]["code"] == "no_theme"
