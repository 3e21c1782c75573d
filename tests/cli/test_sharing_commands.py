from tests.desk.copies import SyncTool
from tests.desk.shipping import TREE, ZEN, faults, ship


def test_a_conflict_is_listed_refused_and_resolved(handcap, desk):
    assert handcap("conflicts") == []
    tool = SyncTool(desk, "onedrive")
    pat = tool.clone(desk, "pat")
    ship(desk, TREE)
    ship(pat, ZEN)
    tool.sync(desk, pat)
    [conflict] = handcap("conflicts")
    assert conflict.keys() == {"id", "kind", "files", "message"}
    assert "Board: ZEN/BOT/ARS" in handcap("conflicts", as_json=False)
    assert [entry["id"] for entry in handcap("queue")] == [conflict["id"]]
    assert any(conflict["id"] in fault for fault in faults(desk))
    assert handcap("calendar", "--from", "2027-01-04")[0]["state"] == "conflict"
    handcap("conflicts", "resolve", conflict["id"], "--keep", "neither", code=2)
    handcap("conflicts", "resolve", conflict["id"], "--keep", conflict["files"][1])
    assert (handcap("conflicts"), handcap("verify")["faults"]) == ([], [])
    assert [entry["letters"] for entry in handcap("queue")] == [["gre", "ste", "aln"]]


def test_compare_follows_the_setting_and_exits_1_on_a_difference(handcap, desk):
    assert handcap("compare", code=2)["error"]["code"] == "usage"
    assert handcap("compare", "nowhere", code=2)["error"]["code"] == "unreachable"
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk, date=desk.today)
    handcap("publish")
    assert handcap("compare") == {"checked": 1, "differences": []}
    slot = "--date", desk.today.isoformat(), "--mode", "mini"
    assert handcap("amend", "tree", *slot, "--to", "bonus", "--reason", "plain")["needs_publishing"]
    [difference] = handcap("compare", code=1)["differences"]
    assert (difference["mode"], difference["state"]) == ("mini", "stale")
    assert handcap("calendar", "--from", slot[1])[0]["live"] is False
