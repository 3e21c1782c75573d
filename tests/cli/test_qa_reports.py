import json

from editor.cli.main import run
from tests.desk.shipping import old_puzzle

SLOT = "--date", "2024-03-05", "--mode", "mini"


def adopted(handcap, folder):
    old_puzzle(folder, letters="EMA/TLI/SON", listed=["mail"], bonus=[])
    handcap("adopt", str(folder))


def test_a_missing_word_from_report_to_test_case(handcap, tmp_path):
    adopted(handcap, tmp_path / "old")
    assert handcap("why", "email", *SLOT)["cause"] == "lexicon"
    amend = "amend", "email", *SLOT, "--to", "bonus", "--reason", "asked"
    assert handcap(*amend, code=1)["error"]["code"] == "bad_amendment"
    assert handcap(*amend, "--add-to-lexicon")["revision"] == 2
    [found] = handcap("why", "A1-B1-C1-C2-B2", "--date", "Mar 2024", "--mode", "3x3")
    assert (found["word"], found["answer"]) == ("email", "bonus")
    cases = handcap("testcases", *SLOT)["cases"]
    assert [case["path"] for case in cases if case["expect"] == "bonus"] == [[0, 1, 2, 5, 4]]
    assert "EMAIL" in handcap("testcases", *SLOT, as_json=False)


def test_a_site_that_is_not_there_is_said_once(handcap, workspace, tmp_path, capsys):
    adopted(handcap, tmp_path / "old")
    workspace.settings_file.write_text('published = "gone"')
    (tmp_path / "r.csv").write_text("word\nmail\nlion\n")
    for asked in (["mail"], ["--file", "r.csv"]):
        assert run(["why", *asked, "--workspace", str(workspace.root)]) == 0
        assert "".join(capsys.readouterr()).count("was not checked") == 1
    assert run(["why", "mail", *SLOT, "--json", "--workspace", str(workspace.root)]) == 0
    assert json.loads(capsys.readouterr().out)["served"]["state"] == "unreachable"
