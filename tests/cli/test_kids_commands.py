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


def test_a_word_is_judged_at_a_reading_level(handcap):
    [fluent] = handcap("word", "knot", "--kids")
    [early] = handcap("word", "knot", "--kids", "--reading-level", "Early")
    assert (fluent["verdict"], early["verdict"]) == ("listed", "bonus")
    assert "silent K" in early["reason"]
    assert handcap("word", "knot", "--reading-level", "early", code=2)["error"]["code"] == "usage"


def test_generate_tells_an_older_workspace_how_to_serve_early_readers(handcap):
    assert "reading_level" in handcap("generate", *DAYS, "--mode", "kids-mini", as_json=False)


def test_broken_boards_are_previewed_and_then_replaced(handcap):
    first, _ = handcap("generate", *DAYS, "--mode", "kids-classic")["ids"]
    before = handcap("show", first)
    longest = max((w["word"] for w in before["words"] if w["verdict"] == "listed"), key=len)
    handcap("house", "set", "kids-marks", longest, "--to", "unsuitable")
    preview = handcap("kids", "replace", "--dry-run")
    assert handcap("show", first)["letters"] == before["letters"]
    done = handcap("kids", "replace", *DAYS)
    assert done == preview | {"applied": True}
    assert ([(board["id"], board["by"]) for board in done["replaced"]], done["left"]) == (
        [(first, first)],
        [],
    )
    assert longest not in [word["word"] for word in handcap("show", first)["words"]]


def test_a_schools_list_is_loaded(handcap, tmp_path):
    path = tmp_path / "year-one.csv"
    path.write_text("word,week\nknee,1\ngun,2\n")
    report = handcap("kids", "school", str(path), "--reading-level", "early", as_json=False)
    assert "can use 1 of its 2 words" in report
    [knee] = handcap("word", "knee", "--kids", "--reading-level", "early")
    assert (knee["verdict"], knee["reason_code"]) == ("listed", "school_word")
