"""A team's own ladders, by the commands: their dictionary, their targets and their amendments."""

import json
import shutil
from pathlib import Path

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import verify
from tests.desk.shipping import read
from tests.games.ladder.support import use_words
from tests.support import CHECKOUT, puzzle

CASES = CHECKOUT / "tests/cases/ladders"
WORDS = "cold bold bolt belt melt meat"
ROUTE = WORDS.split()
DAY = "2026-12-30"
NAME = f"{DAY}-ladder"
SLOT = ("--date", DAY, "--mode", "ladder")


def add(handcap, text="COLD MEAT", code=0):
    return handcap("add", text, *SLOT, code=code)


def approve(handcap):
    handcap("approve", add(handcap)["id"], "--accept-warnings")


def amend(handcap, word, to, *flags, code=0):
    return handcap("amend", word, *SLOT, "--to", to, "--reason", "Reported", *flags, code=code)


def block(handcap, word):
    handcap("house", "set", "grades", word, "--to", "blocked")


def frozen(folder):
    return read(folder / read(folder / f"{NAME}.json")["dictionary"])["words"]


def checks(report):
    return {check["code"]: check["message"] for check in report["checks"]}


# The dictionary


def test_an_adopted_ladder_has_the_par_of_the_games_own_dictionary(handcap, workspace):
    shutil.copy(CASES / "own-dictionary.json", workspace.root)
    workspace.settings_file.write_text('[ladder]\ndictionary = "own-dictionary.json"\n')
    assert handcap("adopt", str(CASES / "cold-to-meat.json"))["faults"] == []
    assert (puzzle(workspace, NAME)["par"], puzzle(workspace, NAME)["route"]) == (5, ROUTE)
    assert frozen(workspace.approved) == sorted([*ROUTE, "feat", "feet"])


def test_a_target_that_only_the_game_knows_is_adopted(handcap, workspace):
    use_words(workspace, "lamp camp carp card cord boat blat blot blog")
    assert len(handcap("adopt", str(CASES / "unknown-target.json"))["adopted"]) == 2
    assert puzzle(workspace, NAME)["route"] == ["boat", "blat", "blot", "blog"]


def test_the_dictionary_among_the_games_files_is_no_puzzle(handcap, workspace):
    game = workspace.root / "game"
    game.mkdir()
    for name in ("own-dictionary.json", "cold-to-meat.json"):
        shutil.copy(CASES / name, game)
    workspace.settings_file.write_text("[ladder]\ndictionary = 'game\\own-dictionary.json'\n")
    result = handcap("adopt", str(game))
    assert (result["adopted"], result["left_out"]) == ([f"{NAME}.json"], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("words.txt", "\ufeff" + "\r\n".join(ROUTE).upper()),
        ("words.csv", "word;count\n" + "".join(f"{word};5\n" for word in ROUTE)),
        ("words.json", json.dumps({"version": 2, "words": ROUTE})),
    ],
)
def test_a_dictionary_is_read_as_people_save_it(handcap, workspace, name, text):
    use_words(workspace, "", name=name)
    (workspace.root / name).write_bytes(text.encode())
    assert handcap("solve", "COLD MEAT", "--mode", "ladder")["route"] == ROUTE


def test_all_that_is_left_out_of_the_file_is_named(handcap, workspace):
    use_words(workspace, f"{WORDS} café lantern mold", "vary_target = true")
    block(handcap, "mold")
    added = add(handcap)
    account = "\n".join(added["word_lists"])
    assert all(part in account for part in ("café", "1 word of other lengths", "MOLD"))
    shown = handcap("show", added["id"])
    assert shown["dictionary_file"]["blocked"] == ["mold"]
    assert {"blocked_in_file", "unread_in_file"} <= checks(shown).keys()
    handcap("approve", added["id"])
    assert frozen(workspace.approved) == sorted(ROUTE)


def test_a_shorter_route_through_a_blocked_word_is_a_warning(handcap, workspace):
    use_words(workspace, f"{WORDS} mold meld")
    block(handcap, "mold")
    solved = handcap("solve", "COLD MEAT", "--mode", "ladder")
    assert solved["par"] == 5
    assert "has par 4, through MOLD" in checks(solved)["shorter_in_file"]


def test_an_adopted_ladder_keeps_the_blocked_words_that_players_had(handcap, workspace):
    use_words(workspace, f"{WORDS} gold")
    block(handcap, "gold")
    result = handcap("adopt", str(CASES / "cold-to-meat.json"))
    assert "GOLD" in result["word_lists"][1]
    assert "GOLD" in result["advisories"][0]["message"]
    assert "gold" in frozen(workspace.approved)


@pytest.mark.parametrize("content", [None, b"", b"[]", b'["cold", ', b"12 34\n"])
def test_a_bad_dictionary_is_never_replaced_by_the_built_in_one(handcap, workspace, content):
    use_words(workspace, WORDS)
    board = add(handcap)["id"]
    path = workspace.root / "words.txt"
    path.unlink()
    if content is not None:
        path.write_bytes(content)
    for command in (
        ("generate", "--mode", "ladder"),
        ("add", "COLD", "--mode", "ladder"),
        ("solve", "COLD", "--mode", "ladder"),
        ("adopt", str(CASES / "cold-to-meat.json")),
    ):
        error = handcap(*command, code=2)["error"]
        assert error["code"] == "bad_dictionary"
        assert "words.txt" in error["message"]
    assert handcap("approve", board, code=1)["error"]["code"] == "bad_dictionary"
    assert [entry["id"] for entry in handcap("queue")] == [board]


def test_an_approved_ladder_outlasts_its_file(handcap, workspace):
    use_words(workspace, WORDS)
    approve(handcap)
    use_words(workspace, "cold mold meld melt meat")
    assert handcap("solve", "COLD MEAT", "--mode", "ladder")["par"] == 4
    for _ in ("changed", "gone"):
        assert handcap("verify")["faults"] == []
        assert handcap("why", "bolt", *SLOT)["answer"] == "accepted"
        assert handcap("why", "mold", *SLOT)["answer"] == "not_in_dictionary"
        (workspace.root / "words.txt").unlink(missing_ok=True)
    handcap("publish", "site")
    assert frozen(Path("site")) == sorted(ROUTE)


# Targets


@pytest.mark.parametrize("text", ["COLD WARM", "cold to warm", "COLD → WARM", "cold,warm"])
def test_a_pair_is_typed_in(handcap, text):
    shown = handcap("show", add(handcap, text)["id"])
    assert (shown["start"], shown["target"], shown["par"]) == ("cold", "warm", 4)


@pytest.mark.parametrize("text", ["COLD WARMS", "COLD CORD WARM", "COLD W4RM"])
def test_a_bad_pair_is_refused(handcap, text):
    assert add(handcap, text, code=2)["error"]["code"] == "bad_letters"


def test_the_target_varies_only_when_asked(handcap, workspace):
    def week(start):
        ids = handcap("generate", "--mode", "ladder", "--from", start)["ids"]
        return [handcap("show", each) for each in ids]

    assert {board["target"] for board in week("2097-01-07")} == {"feet"}
    workspace.settings_file.write_text("[ladder]\nvary_target = true\n")
    boards = week("2097-02-04")
    assert len({board["target"] for board in boards}) == 7
    assert [board["checks"] for board in boards] == [[]] * 7


def test_with_a_varying_target_only_the_same_ends_are_a_repeat(handcap, workspace):
    use_words(workspace, WORDS, "vary_target = true")
    approve(handcap)
    assert "repeat" not in checks(handcap("solve", "COLD MELT", "--mode", "ladder"))
    assert "repeat" in checks(handcap("solve", "MEAT COLD", "--mode", "ladder"))


# Amendments


def test_a_live_ladder_gains_a_word_and_players_get_it(handcap, workspace):
    use_words(workspace, WORDS)
    approve(handcap)
    handcap("publish", "site")
    assert amend(handcap, "GOLD", "bonus")["revision"] == 2
    assert handcap("why", "gold", *SLOT)["answer"] == "accepted"
    assert handcap("verify")["faults"] == []
    assert "GOLD → bonus: Reported" in handcap("history", *SLOT)[-1]["details"]
    assert f"{NAME}.json" in handcap("publish", "site")["copied"]
    assert frozen(Path("site")) == sorted([*ROUTE, "gold"])
    assert handcap("verify", "site")["faults"] == []


def test_a_word_that_would_change_par_is_refused_with_its_route(handcap, workspace):
    use_words(workspace, f"{WORDS} meld")
    approve(handcap)
    error = amend(handcap, "mold", "bonus", "--accept-warnings", code=1)["error"]
    assert error["code"] == "par_changes"
    assert "from 5 to 4: COLD → MOLD → MELD → MELT → MEAT" in error["message"]
    block(handcap, "bolt")
    error = amend(handcap, "bolt", "discard", code=1)["error"]
    assert "no route in place of COLD → BOLD → BOLT" in error["message"]
    assert puzzle(workspace, NAME)["revision"] == 1


def test_an_offensive_word_is_withdrawn_and_the_route_goes_round_it(handcap, workspace):
    use_words(workspace, f"{WORDS} beat")
    approve(handcap)
    word = puzzle(workspace, NAME)["route"][4]
    assert "Only an offensive" in amend(handcap, word, "discard", code=1)["error"]["message"]
    block(handcap, word)
    amend(handcap, word, "discard")
    [other] = {"melt", "beat"} - {word}
    assert puzzle(workspace, NAME)["route"] == [*ROUTE[:4], other, "meat"]
    result = handcap("verify")
    assert (result["faults"], result["advisories"]) == ([], [])
    assert f"{word.upper()} is withdrawn: Reported" in handcap("history", *SLOT)[-1]["details"]


def test_a_word_that_no_list_has_needs_a_second_look(handcap, workspace):
    use_words(workspace, WORDS)
    approve(handcap)
    assert "misspelt" in amend(handcap, "zold", "bonus", code=1)["error"]["message"]
    assert amend(handcap, "zold", "bonus", "--add-to-lexicon")["revision"] == 2


def test_an_amendment_holds_when_the_ladder_is_reopened(handcap, workspace):
    use_words(workspace, WORDS)
    slot = ("--date", "2097-01-07", "--mode", "ladder")
    handcap("approve", handcap("add", "COLD MEAT", *slot)["id"], "--accept-warnings")
    handcap("amend", "gold", *slot, "--to", "bonus", "--reason", "Fair")
    handcap("reopen", *slot)
    handcap("approve", handcap("queue")[0]["id"], "--accept-warnings")
    assert handcap("why", "gold", *slot)["answer"] == "accepted"


def test_a_game_with_its_own_list_is_not_amended_unawares(handcap, workspace):
    use_words(workspace, f"{WORDS} beat")
    original = {"from": "COLD", "to": "MEAT", "chain": WORDS.upper().split(), "by": "Ann Lee"}
    file = Path("site", f"{DAY}.json")
    file.parent.mkdir()
    file.write_text(json.dumps(original))
    handcap("adopt", "site")
    block(handcap, "melt")
    for word, to in (("gold", "bonus"), ("melt", "discard")):
        assert "names no dictionary" in amend(handcap, word, to, code=1)["error"]["message"]
        amend(handcap, word, to, "--accept-warnings")
    assert handcap("publish", "site")["copied"] == [file.name]
    assert read(file) == original | {"chain": ["COLD", "BOLD", "BOLT", "BELT", "BEAT", "MEAT"]}
    assert handcap("verify")["faults"] == handcap("verify", "site")["faults"] == []
    assert handcap("publish", "site")["copied"] == []


def test_a_withdrawn_word_in_a_route_that_cannot_be_rewritten_is_named(handcap, workspace):
    use_words(workspace, f"{WORDS} beat")
    rungs = [{"word": word, "clue": "A clue"} for word in ROUTE]
    Path("site").mkdir()
    Path("site", f"{DAY}.json").write_text(json.dumps({"from": "cold", "to": "meat", "r": rungs}))
    handcap("adopt", "site")
    block(handcap, "melt")
    amend(handcap, "melt", "discard", "--accept-warnings")
    assert "still has MELT" in handcap("publish", "site", code=1)["unkept"][0]["message"]


def test_a_format_that_names_the_dictionary_carries_the_amendment(handcap, workspace):
    keys = 'keys = { start = "from", target = "to", dictionary = "words" }'
    use_words(workspace, WORDS, f"[ladder_format]\n{keys}\n")
    approve(handcap)
    handcap("publish", "site")
    amend(handcap, "gold", "bonus")
    handcap("publish", "site")
    assert "gold" in read(Path("site", read(Path("site", f"{NAME}.json"))["words"]))["words"]


# Players' reports


def reported(handcap, workspace, *messages):
    """Adds tickets to the log, with site/ as where players are served."""
    settings = workspace.settings_file
    settings.write_text(
        f"published = {json.dumps(str(Path('site').resolve()))}\n{settings.read_text()}"
    )
    rows = [f"{number},{DAY},{message}" for number, message in enumerate(messages, 1)]
    Path("tickets.csv").write_text("\n".join(["Ticket,Created,Message", *rows]))
    return handcap("reports", "add", "tickets.csv")


def test_a_ladders_report_is_fixed_once_its_dictionary_is_served(handcap, workspace):
    use_words(workspace, WORDS)
    approve(handcap)
    handcap("publish", "site")
    reports = reported(
        handcap, workspace, "the ladder refused gold", "ladder wont take cold to belt"
    )
    assert [(report["word"], report["cause"]) for report in reports] == [
        ("gold", "lexicon"),
        ("cold belt", "player"),
    ]
    handcap("omissions", "amend", "gold", "--reported", "--reason", "Fair")
    assert handcap("reports", "list")[0]["status"] == "open"
    handcap("publish", "site")
    assert handcap("reports", "list")[0]["status"] == "fixed"


def test_a_report_is_never_fixed_by_an_amendment_that_the_game_cannot_load(handcap, workspace):
    use_words(workspace, WORDS)
    Path("site").mkdir()
    Path("site", f"{DAY}.json").write_text(json.dumps({"from": "COLD", "to": "MEAT"}))
    handcap("adopt", "site")
    reported(handcap, workspace, "the ladder refused gold")
    amend(handcap, "gold", "bonus", "--accept-warnings")
    handcap("publish", "site")
    [report] = handcap("reports", "list")
    assert (report["status"], "word list of its own" in report["detail"]) == ("open", True)


def adopted(handcap, day=DAY, **fields):
    Path("site").mkdir()
    Path("site", f"{day}.json").write_text(json.dumps({"from": "COLD", "to": "MEAT", **fields}))
    return handcap("adopt", "site")


def test_verify_finds_the_fault_in_a_second_route_as_adopt_does(handcap, workspace):
    use_words(workspace, WORDS)
    found = adopted(handcap, solutions=[ROUTE, ["cold", "bolt", "belt", "melt", "meat"]])["faults"]
    assert 'In "solutions": The step from COLD to BOLT' in found[0]["message"]
    assert verify(Desk(workspace)).report()["faults"] == found


def test_a_word_of_the_route_that_cannot_be_played_is_a_fault_of_the_puzzle(handcap, workspace):
    use_words(workspace, WORDS)
    adopted(handcap, route=["cold", "zold", "bold", "bolt", "belt", "melt", "meat"])
    assert handcap("why", "zold", *SLOT)["cause"] == "file"


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (WORDS.replace("bolt ", ""), "it refuses BOLT"),
        (f"{WORDS} mold meld", "par is 4, and not 5"),
    ],
)
def test_a_game_that_loads_todays_list_is_warned_of_what_an_edit_breaks(
    handcap, workspace, words, advice
):
    use_words(workspace, WORDS)
    adopted(handcap, "2097-01-07")
    assert handcap("verify")["advisories"] == []
    use_words(workspace, words)
    assert advice in handcap("verify")["advisories"][0]["message"]


def test_publishing_does_not_advise_an_amendment_that_would_be_refused(handcap, workspace):
    use_words(workspace, WORDS)
    approve(handcap)
    block(handcap, "bolt")
    [withheld] = handcap("publish", "site", code=1)["withheld"]
    assert "No amendment can withdraw BOLT" in withheld["message"]
