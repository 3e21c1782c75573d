import datetime as dt

from editor.cli.main import run
from tests.support import drop


def test_repair_offers_and_applies_and_the_queue_follows(handcap, workspace):
    drop(workspace, letters="QOAT/LURE/NOWD/BEAK")
    offers = handcap("repair", "star")
    assert offers[0].keys() >= {"letters", "lost", "gained"}
    assert (
        "no repair number 9"
        in handcap("repair", "star", "--apply", "9", code=1)["error"]["message"]
    )
    assert handcap("repair", "star", "--apply", "2") == [offers[1]]
    assert handcap("queue")[0]["letters"] == offers[1]["letters"]
    assert handcap("repair", "star") == []


def test_retype_takes_letters_or_words_and_a_move_can_take_the_family(handcap, workspace):
    drop(workspace)
    handcap("move", "star", "lanes", "--to", "bonus", "--family")
    shown = handcap("retype", "star", "STAR/ENIL/DOPE/SUCH")
    assert {w["word"]: w["verdict"] for w in shown["words"]}["lane"] == "bonus"
    for words in (["snow", "--containing", "SLEIGH"], ["snow", "sleigh"], ["snow, sleigh"]):
        shown = handcap("retype", "star", "--containing", *words)
        assert {"snow", "sleigh"} <= {word["word"] for word in shown["words"]}
    assert handcap("retype", "star", code=2)["error"]["code"] == "usage"


def test_the_kids_sheet_goes_out_and_comes_back(handcap, workspace, tmp_path):
    drop(workspace, letters="ARF/LOR/HGU", mode="kids-mini", date="2097-01-04")
    workspace.settings_file.write_text("require_sign_off = true")
    path = tmp_path / "kids.csv"
    exported = handcap("kids", "export", str(path))
    assert exported["words"] == exported["unvetted"] > 5
    assert handcap("kids", "export", str(tmp_path / "none.xlsx"), "--days", "7")["words"] == 0
    header, *rows = path.read_text("utf-8-sig").splitlines()
    path.write_text("\n".join([header, *(row.replace(",,", ",fine,", 1) for row in rows)]))
    assert handcap("kids", "import", str(path), "--dry-run")["applied"] is False
    assert handcap("queue")[0]["waiting_for_producer"] is True
    assert handcap("approve", "star", "--accept-warnings", code=1)["error"]["code"] == "unvetted"
    changes = handcap("kids", "import", str(path), "--editor", "pat")["changes"]
    assert {"word": "frog", "from": None, "to": "fine"} in changes
    assert {entry["editor"] for entry in handcap("house", "list", "kids-marks")} == {"pat"}
    handcap("approve", "star", "--accept-warnings")
    [occurrence] = handcap("house", "set", "kids-marks", "frog", "--to", "Unsuitable")["shipped"]
    assert occurrence["file"] == "2097-01-04-kids-mini.json"


def test_generate_with_no_dates_tops_up_from_today(handcap):
    first = handcap("generate", "--mode", "mini", "--days", "2")["ids"]
    more = handcap("generate", "--mode", "mini")["ids"]
    assert (len(first), len(more), handcap("generate", "--mode", "mini")["ids"]) == (2, 5, [])
    queued = [cell["date"] for cell in handcap("calendar") if cell["state"] == "queued"]
    start = dt.date.fromisoformat(handcap("calendar")[0]["date"])
    assert queued == [str(start + dt.timedelta(n)) for n in range(7)]


def test_accepting_warnings_does_not_cover_damage_found_just_then(handcap, workspace):
    drop(workspace)
    handcap("move", "star", "lane", "--to", "discard")
    [draft] = workspace.drafts.iterdir()
    draft.write_bytes(draft.read_bytes()[:100])
    refusal = handcap("approve", "star", "--accept-warnings", code=1)
    assert refusal["error"]["code"] == "draft_set_aside"
    accepted = handcap("approve", "star", "--accept-warnings")["warnings"]
    assert "draft_set_aside" in [check["code"] for check in accepted]


def test_every_command_tells_of_a_damaged_house_change_or_record(handcap, workspace, capsys):
    drop(workspace)
    handcap("approve", "star", "--accept-warnings")
    handcap("house", "set", "grades", "bail", "--to", "blocked")
    [change] = workspace.house.rglob("changes/*.json")
    change.write_text("{")
    assert run(["word", "bail", "--workspace", str(workspace.root)]) == 0
    assert change.name in capsys.readouterr().err
    [record] = workspace.records.rglob("*.json")
    record.write_text("{")
    failure = handcap("history", "--date", "2027-01-04", "--mode", "classic", code=2)
    assert record.name in failure["error"]["message"]
