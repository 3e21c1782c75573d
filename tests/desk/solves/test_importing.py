"""Testers' results and games' counts come in, and put words on To check."""

import datetime as dt
import json
import shutil
from pathlib import Path

import pytest

from editor.desk.core.desk import Desk
from editor.desk.review import decisions
from editor.desk.solves import importing
from editor.desk.solves.outcome import outcome_for
from editor.desk.solves.refusals import refused_tries
from editor.desk.week.read_through import read_through
from editor.games.grid.edits import Agree, MoveWords
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict
from tests.desk.shipping import set_house
from tests.desk.solves.solving import nine_testers, solve_text, take_in
from tests.support import CHECKOUT, MONDAY, approve, queued

HEADINGS = "word,date,mode,found,players\n"


@pytest.fixture
def texts(desk):
    queued(desk)
    return nine_testers(desk)


def entry(desk, word, proposal_id="star"):
    return desk.evaluate(desk.review(proposal_id)).entries[word]


def sheet(text, name="counts.csv"):
    Path(name).write_text(HEADINGS + text)
    return Path(name)


def test_missed_and_found_words_go_to_to_check_with_their_evidence(desk, texts):
    take_in(desk, pasted="".join(texts))
    words = [entry(desk, word) for word in ("lane", "tirl", "star")]
    assert [(each.verdict, each.code, each.reason, each.to_check) for each in words[:2]] == [
        ("listed", "rarely_found", "found by 1 of 9 testers", True),
        ("bonus", "often_found", "found by 8 of 9 testers", True),
    ]
    assert not words[2].to_check
    report = outcome_for(desk).report()
    assert (report["boards"], report["rarely_found"], report["often_found"]) == (
        1,
        ["lane"],
        ["tirl"],
    )
    queued(desk, "another", letters="LANE/TSOP/RICH/MUDE", date="2027-02-01")
    assert entry(desk, "lane", "another").to_check


def test_one_tester_proves_little_and_results_add_up_over_several_imports(desk, texts):
    take_in(desk, pasted=texts[1])
    assert outcome_for(desk).doubted == []
    for text in texts[2:4]:
        take_in(desk, pasted=text)
    assert entry(desk, "lane").reason == "found by 0 of 3 testers"


def test_a_solve_counts_once_however_often_and_wherever_it_is_imported(desk, texts, tmp_path):
    take_in(desk, pasted="".join(texts + texts))
    assert take_in(desk, pasted=texts[0]).summary == "Read nothing new. 1 had been imported before."
    [file] = desk.workspace.finds.iterdir()
    shutil.copy(file, file.with_stem("a conflicted copy"))
    desk.refresh()
    assert entry(desk, "lane").reason == "found by 1 of 9 testers"


def test_only_counts_are_kept(desk, texts):
    take_in(desk, pasted=f"Hello from Pat <pat@example.org>\n{texts[0]}\nYours, Pat")
    [file] = desk.workspace.finds.iterdir()
    assert [text for text in ("Pat", "example", "ada") if text in file.read_text()] == []
    [board] = json.loads(file.read_text())["boards"]
    assert (board["listed"]["lane"], board["refused"]) == ([1, 1], ["stone", "udon"])


def test_only_a_later_ruling_or_agreement_answers_the_counts(desk, texts):
    set_house(desk, "rulings", "tirl", "bonus")
    desk.edit_and_save("star", Agree(["lane"]))
    take_in(desk, pasted="".join(texts))
    assert [entry(desk, word).to_check for word in ("lane", "tirl")] == [True, True]
    desk.edit_and_save("star", Agree(["lane"]))
    desk.edit_and_save("star", MoveWords(["tirl"], Verdict.LISTED))
    assert [entry(desk, word).to_check for word in ("lane", "tirl")] == [False, False]
    record = approve(desk)
    assert outcome_for(desk).doubted == []
    decisions.undo(desk, record)
    assert len(outcome_for(desk).doubted) == 2


def test_the_read_through_has_the_doubts_about_an_approved_board(desk, texts):
    approve(desk)
    take_in(desk, pasted="".join(texts))
    tested = read_through(desk, MONDAY).report()["tested"]
    assert [finding["word"] for finding in tested] == ["lane", "tirl"]


@pytest.mark.parametrize("is_approved", [True, False])
def test_refused_tries_get_qas_answers(desk, texts, is_approved):
    if is_approved:
        approve(desk)
    take_in(desk, pasted="".join(texts))
    groups = [
        (each.word, each.blame.name, len(each.reports)) for each in refused_tries(desk).groups
    ]
    assert groups == [("udon", "LEXICON", 9), ("stone", "PLAYER", 1)]


@pytest.mark.parametrize(
    "as_sent",
    [
        lambda text: "> " + text.replace("\n", "\r\n> "),
        lambda text: text.replace(" ", "\n"),
        lambda text: text.replace("\n", " ").replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("-", "-\n> "),
        lambda text: "=\n".join(text[start : start + 75] for start in range(0, len(text), 75)),
        lambda text: f"```\n{text.capitalize()}```",
    ],
    ids=["quoted", "wrapped", "one line", "broken at hyphens", "saved mail", "chat"],
)
def test_a_result_survives_mail_and_chat(desk, texts, as_sent):
    Path("sent.txt").write_text(as_sent(texts[0]), "utf-16")
    assert importing.holds_finds(Path("sent.txt"))
    sent = importing.read(desk, [Path("sent.txt")]).boards
    assert sent == importing.read(desk, [], texts[0]).boards != []


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: text[120:], "lost its start"),
        (lambda text: text.replace("found ", "found <b> "), "changed or damaged"),
        (lambda text: text.replace("found ", "found zebra-1 "), "ZEBRA, which cannot be traced"),
        (lambda text: text.replace("solve 1", "solve 2"), "newer Handcap"),
        (lambda text: text.replace("2027-01-04", "2027-02-30"), "not a date"),
        (lambda text: text.replace("found ", "found " + "a-1 " * 6000), "too many words"),
        (lambda text: "handcap-solve " * 3000, "too many solves"),
    ],
)
def test_a_damaged_result_is_refused_with_its_cause_and_nothing_is_kept(desk, texts, damage, cause):
    with pytest.raises(BadInput, match=cause):
        take_in(desk, pasted=texts[1] + damage(texts[0]))
    assert not desk.workspace.finds.exists()


def test_a_solve_follows_its_board_to_another_date_but_not_to_other_letters(desk, texts):
    approve(desk, date=dt.date(2027, 3, 1))
    gone, peeked = solve_text(20, ["cat"], letters="CATS/XXXX/XXXX/XXXX"), solve_text(21, [])
    reading = take_in(desk, pasted=texts[0] + gone + peeked)
    assert [str(board.date) for board in reading.new] == ["2027-03-01"]
    assert [message.split(". ")[1] for message in reading.left_out] == [
        "No board has its letters now: it was changed or rejected.",
        "The tester tried no word.",
    ]


def test_a_games_newer_counts_replace_its_older_ones(desk, texts):
    rows = 'Lane,4 Jan 2027,Classic,{},"1,200"\nstar,2027-01-04,classic,1000,1200\n'
    take_in(desk, sheet(rows.format(30)))
    assert entry(desk, "lane").reason == "found by 30 of 1,200 players"
    assert take_in(desk, sheet(rows.format(30))).new == []
    take_in(desk, sheet(rows.format(900)))
    assert not entry(desk, "lane").to_check


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("lane,2027-01-04,classic,10,9", "More found LANE than played"),
        ("lane,2027-01-04,classic,-1,9", "a number of people"),
        ("lane,2027-01-04,classic,12%,90", "a number of people"),
        ("lane,2027-01-04,classic,1.200,9000", "a number of people"),
        ("lane,2027-01-04,classic,,9", '"found" is empty'),
        ("lane,2027-01-04,clasic,1,9", "not a mode"),
        ("=cmd(),2027-01-04,classic,1,9", "not a word"),
        ("star,2027-01-04,classic,2,9", "An earlier row gives STAR other counts"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_kept(desk, texts, row, cause):
    with pytest.raises(BadInput, match=f"Row 3: .*{cause}"):
        take_in(desk, sheet(f"star,2027-01-04,classic,8,9\n{row}\n"))
    assert desk.finds.imported == []


def test_rows_that_fit_no_board_are_left_out_aloud(desk, texts):
    rows = "star,2027-01-04,classic,8,9\nzebra,2027-01-04,classic,1,9\ncat,2027-01-05,mini,1,9\n"
    reading = take_in(desk, sheet(rows))
    assert [list(board.listed) for board in reading.new] == [["star"]]
    assert "there is no row for" in reading.uncounted[0]
    assert [message.partition(": ")[2] for message in reading.left_out] == [
        "Left out 1 row for Classic for Mon 4 Jan 2027 (ZEBRA). That board has no such word.",
        "Left out 1 row for Mini for Tue 5 Jan 2027 (CAT). There is no such grid.",
    ]


def test_a_damaged_file_of_counts_is_a_problem_in_the_queue_and_stops_nothing(desk, texts):
    take_in(desk, pasted=texts[0])
    [file] = desk.workspace.finds.iterdir()
    file.write_text(file.read_text().replace("[1,1]", "[2,1]", 1))
    again = Desk(desk.workspace)
    assert [problem.id for problem in again.problems] == [f"queue/finds/{file.name}"]
    assert "star" in again.reviews


def test_version_1_of_the_stored_counts_and_of_a_tested_move_opens(workspace):
    shutil.copytree(CHECKOUT / "tests/fixtures/finds-version-1", workspace.root, dirs_exist_ok=True)
    desk = Desk(workspace)
    assert desk.problems == []
    assert entry(desk, "tirl").reason == "found by 8 of 9 testers"
    assert entry(desk, "star").reason == "found by 39 of 1,209 players"
    assert not entry(desk, "lane").to_check
