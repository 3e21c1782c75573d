"""A producer's month from the command line."""

import csv

import pytest

DAYS = ("--from", "2099-01-05", "--days", "2")


def test_the_unvetted_are_exported_signed_and_their_boards_approved(handcap, workspace, tmp_path):
    workspace.settings_file.write_text("require_sign_off = true")
    ids = handcap("generate", *DAYS, "--mode", "kids-mini")["ids"]
    waiting = handcap("approve", "--clean")
    assert (waiting["approved"], [each["id"] for each in waiting["left"]]) == ([], ids)
    path = tmp_path / "words.csv"
    report = handcap("kids", "export", str(path), "--unvetted")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert len(rows) == report["rows"] <= report["unvetted"]
    path.write_text("word,mark,forms\n" + "".join(f"{r['word']},fine,{r['forms']}\n" for r in rows))
    handcap("kids", "import", str(path))
    assert handcap("kids", "export", str(path), "--unvetted")["rows"] == 0
    assert handcap("approve", "--clean", *DAYS, "--mode", "kids-mini") == {
        "approved": [str(workspace.approved / f"2099-01-0{day}-kids-mini.json") for day in (5, 6)],
        "left": [],
    }


@pytest.mark.parametrize(
    "arguments",
    ["", "star --clean", "--clean --accept-warnings", "star --days 3", "--clean --days 0"],
)
def test_approve_takes_an_id_or_clean(handcap, arguments):
    assert handcap("approve", *arguments.split(), code=2)["error"]["code"] == "usage"
