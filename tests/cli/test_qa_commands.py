import json

import pytest

from editor.cli.main import run
from tests.desk.shipping import DAY, NAME, ZEN, damage, discard, old_puzzle, read, ship
from tests.support import MONDAY

SLOT = "--date 2027-01-04 --mode Mini"


@pytest.fixture
def handcap(workspace, capsys):
    def call(line, code=0, as_json=True):
        exit_code = run(
            [*line.split(), "--workspace", str(workspace.root), *(["--json"] if as_json else [])]
        )
        out, err = capsys.readouterr()
        assert exit_code == code, err
        return json.loads(out) if as_json else out + err

    return call


def test_why_exits_0_whatever_it_finds(handcap, desk):
    assert handcap(f"why tree {SLOT}")["answer"] == "no_puzzle"
    ship(desk, edits=[discard("erg")])
    found = handcap(f"why TREE {SLOT}")
    assert (found["word"], found["answer"]) == ("tree", "listed")
    assert found["paths"] == [[4, 1, 2, 5], [4, 1, 5, 2]]
    assert [each["date"] for each in handcap("why tree --letters grestealn")] == ["2027-01-04"]
    heading, _, detail = handcap(f"why erg {SLOT}", as_json=False).splitlines()
    assert heading == "Mini for Mon 4 Jan 2027: discarded"
    assert detail.startswith("  For the team: Discarded by ada on Tue 1 Dec 2026")


def test_why_answers_a_sheet(handcap, desk, tmp_path):
    ship(desk)
    ship(desk, ZEN, MONDAY + DAY)
    rows = ["word,date,mode", "quiz,2027-01-04,mini", ",soon,mini", "quiz,2027-01-05,mini"]
    (tmp_path / "in.csv").write_text("\n".join(rows))
    found = handcap("why --file in.csv")
    assert [(row["row"], row["word"], row["answer"]) for row in found] == [
        (2, "quiz", "missing_letter"),
        (3, "", None),
        (4, "quiz", "missing_letter"),
    ]
    lines = handcap("why --file in.csv --export out.csv", as_json=False).splitlines()
    assert lines[0] == "QUIZ: missing_letter, 2 reports. Cannot be played."
    assert [line for line in lines if ": row" in line] == [
        "  Mini for Mon 4 Jan 2027: row 2.",
        "  Mini for Tue 5 Jan 2027: row 4.",
    ]
    assert lines[-2:] == ["Answered 2 reports; 1 bad row.", "Wrote out.csv."]
    assert len((tmp_path / "out.csv").read_text("utf-8").splitlines()) == 4


@pytest.mark.parametrize(
    ("line", "exit_code", "code"),
    [
        ("why", 2, "usage"),
        ("why tree --file in.csv", 2, "usage"),
        ("why tree --export out.csv", 2, "usage"),
        ("why tree --date 04/01/2027", 2, "bad_date"),
        ("why tree --mode maxi", 2, "unknown_mode"),
        ("why --file in.csv", 2, "unreadable"),
        ("verify nowhere", 2, "unreadable"),
        ("adopt nowhere", 2, "unreadable"),
        (f"amend tree {SLOT} --to bonus", 2, "usage"),
        (f"amend tree {SLOT} --to bonus --reason plain", 1, "no_puzzle"),
        (f"reopen {SLOT}", 1, "no_puzzle"),
        ("lexicon add e-mail", 2, "bad_word"),
        ("calendar --require 0", 2, "usage"),
    ],
)
def test_errors_have_stable_codes(handcap, line, exit_code, code):
    assert handcap(line, exit_code)["error"]["code"] == code


def test_verify_exits_1_for_a_fault_and_0_for_an_advisory(handcap, desk):
    path = ship(desk)
    published = handcap("house set grades tree --to blocked")["shipped"]
    assert [(each["file"], each["word"]) for each in published] == [(NAME, "tree")]
    verification = handcap("verify")
    assert (
        verification["checked"],
        verification["faults"],
        verification["advisories"][0]["file"],
    ) == (1, [], NAME)
    damage(path, lambda puzzle: puzzle.update(size=4))
    assert {fault["file"] for fault in handcap("verify", 1)["faults"]} == {NAME}
    assert handcap("verify", 1, as_json=False).endswith("Checked 1 puzzle: 2 faults, 1 advisory.\n")


def test_adopt_amend_history_and_publish(handcap, tmp_path):
    old_puzzle(tmp_path / "old")
    done = handcap("adopt old")
    assert (done["adopted"], len(done["faults"])) == (["2024-03-05-mini.json"], 1)
    slot = "--date 2024-03-05 --mode mini"
    assert handcap(f"amend steel {slot} --to Bonus --reason lost --editor bo")["revision"] == 2
    assert (
        handcap(f"amend erg {slot} --to listed --reason x", 1)["error"]["code"] == "bad_amendment"
    )
    assert handcap(f"reopen {slot}", 1)["error"]["code"] == "already_live"
    last = handcap(f"history {slot}")[-1]
    assert (last["editor"], last["details"]) == ("bo", ["STEEL → bonus: lost"])
    handcap("publish site")
    assert read(tmp_path / "site" / "2024-03-05-mini.json")["bonus"] == ["erg", "steel"]
    old_puzzle(tmp_path / "old", "undated.json")
    assert "Not adopted: undated.json" in handcap("adopt old", 1, as_json=False)


def test_lexicon_changes_from_a_file_and_on_trial(handcap, tmp_path):
    (tmp_path / "new.txt").write_text("ZEN\n")
    trial = handcap("lexicon add --file new.txt --dry-run")
    assert (trial["added"], handcap("word zen")[0]["in_lexicon"]) == (["zen"], False)
    assert handcap("lexicon add zen")["version"] == trial["version"]
    assert handcap("word zen")[0]["in_lexicon"] is True
    assert handcap("lexicon remove zen")["removed"] == ["zen"]


def test_calendar_can_require_the_next_days(handcap, desk):
    desk.workspace.settings_file.write_text('modes = ["mini"]\n')
    ship(desk)
    assert [cell["state"] for cell in handcap("calendar --from 2027-01-04 --require 1")] == [
        "approved"
    ]
    cells = handcap("calendar --from 2027-01-04 --require 2", 1)
    assert [cell["state"] for cell in cells] == ["approved", "empty"]
    said = handcap("calendar --from 2027-01-04 --days 1 --require 3", 1, as_json=False)
    assert said.endswith("Not ready: 2 puzzles. The first is Mini for Tue 5 Jan 2027.\n")


def test_the_log_is_added_to_listed_and_ranked(handcap, desk, tmp_path):
    ship(desk, edits=[discard("erg")])
    rows = [
        "id,word,date,mode",
        *(f"{n},{w},2027-01-04,mini" for n, w in enumerate(["tree", "erg", "erg"])),
    ]
    (tmp_path / "in.csv").write_text("\n".join(rows))
    assert handcap("reports list") == []
    assert handcap("reports add in.csv") == handcap("reports add in.csv") == handcap("reports list")
    assert "it had 3 already" in handcap("reports add in.csv", as_json=False)
    assert [(r["id"], r["cause"]) for r in handcap("reports list --status open")] == [("0", "game")]
    assert [(r["word"], r["count"]) for r in handcap("reports top")] == [("erg", 2), ("tree", 1)]
    assert handcap("reports close 9", 2)["error"]["code"] == "unknown_id"
    assert handcap("omissions amend --reported --reason x", 2)["error"]["code"] == "usage"
    assert handcap("omissions amend erg --reported --reason asked")["done"][0]["word"] == "erg"
    (tmp_path / "bad.csv").write_text("word,date\n,2027-01-04\nzebra,2027-01-04\n")
    assert "Row 2: It names no word" in handcap("reports add bad.csv", 1, as_json=False)
    assert len(handcap("reports list")) == 4
