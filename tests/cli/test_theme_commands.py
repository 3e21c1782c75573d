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


def test_a_theme_rebuilds_the_queued_boards_of_its_date_only_when_asked(handcap, workspace):
    drop(workspace)
    winter = {"title": "Winter", "words": ["snow"]}
    plan = "theme", "set", "snow", "--title", "Winter", *MONDAY, "--mode", "classic"
    error = handcap(*plan, code=1)["error"]
    assert (error["code"], "--rebuild" in error["message"]) == ("slot_taken", True)
    assert "theme" not in handcap("show", "star")
    assert handcap(*plan, "--mode", "mini", "--rebuild") == [
        {"date": "2027-01-04", "mode": "mini", **winter},
        {"date": "2027-01-04", "mode": "classic", **winter, "id": "star"},
    ]
    shown = handcap("show", "star")
    assert shown["theme"] == winter
    assert {word["word"]: word["verdict"] for word in shown["words"]}["snow"] == "listed"


def test_a_rebuild_leaves_an_approved_board_alone_and_says_so(handcap, workspace):
    drop(workspace)
    handcap("approve", "star", "--accept-warnings")
    drop(workspace, "small", mode="mini", letters="ALT/HSE/UON")
    before = puzzle(workspace)
    rebuild = "theme", "set", "snow", "--title", "Winter", *MONDAY, "--rebuild"
    assert handcap(*rebuild, "--mode", "classic", code=1)["error"]["code"] == "slot_taken"
    text = handcap(*rebuild, as_json=False)
    assert "Rebuilt 1 board of Mon 4 Jan 2027" in text
    assert "Classic is approved, and stays as it is." in text
    assert puzzle(workspace) == before
