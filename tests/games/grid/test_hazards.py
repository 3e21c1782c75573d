"""Words that a board should not spell, show or require."""

import dataclasses
import datetime as dt
from itertools import combinations

import pytest

from editor.desk.proposals import generating, proposing
from editor.desk.words import house
from editor.games.context import Context
from editor.games.grid.edits import MoveWords, SetCap
from editor.games.grid.hazards import rude_lines
from editor.games.grid.repair import troubles
from editor.games.history import History, PastBoard, Signature
from editor.games.protocol import Request
from editor.games.rulings import Judgement, Ruling
from editor.words.bundled_data import modern_words
from editor.words.featuring import good_words_of_the_day
from editor.words.house import HouseList
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary
from tests.support import GRID, MONDAY, codes, edited, evaluate

PORN = "UHSAL/HPOEN/ROEHP/SUARC/PORNA"
RAPE = "RAM/EPL/TON"


def check(board, code):
    [found] = [check for check in board.checks if check.code == code]
    return found


@pytest.mark.parametrize(
    ("letters", "words"),
    [
        ("SEX/QQQ/QQQ", ["sex"]),
        ("QSQ/QEQ/QXQ", ["sex"]),
        ("SQQ/QEQ/QQX", ["sex"]),
        ("QQX/QEQ/SQQ", ["sex"]),
        ("XES/QQQ/QQQ", ["sex"]),
        ("QQQQ/SQQQ/QEQQ/QQXQ", ["sex"]),
        ("SEXA/QQQQ/QQQQ/QQQQ", ["sex"]),
        ("SEQ/QQX/QQQ", []),
        ("AXES/QQQQ/QQQQ/QQQQ", []),
        ("CLASS/TITLE/QQQQQ/GRAPE/QQQQQ", []),
        ("QQASS/QQQQQ/QQQQQ/QQQQQ/QQQQQ", ["ass"]),
    ],
)
def test_rude_lines(vocabulary, letters, words):
    assert sorted(rude_lines(letters.replace("/", "").lower(), vocabulary)) == words


def test_a_long_tile_reads_whole_in_a_line(vocabulary):
    assert rude_lines(["sh", "i", "t", *"qqqqqq"], vocabulary) == {"shit": (0, 1, 2)}


def test_a_rude_line_is_a_warning_that_marks_its_tiles(context):
    found = check(evaluate(context, PORN, "mega"), "rude_line")
    assert (found.level, found.words, found.tiles) == ("warning", ("porn",), (20, 21, 22, 23))


def test_no_ruling_or_move_silences_a_sensitive_path(context):
    ruling = Ruling(Judgement("rape", Verdict.DISCARD, Audience.GENERAL), "bo", MONDAY, "")
    ruling = dataclasses.replace(ruling, at=dt.datetime(2026, 1, 1, tzinfo=dt.UTC))
    ruled = dataclasses.replace(context, rulings={(Audience.GENERAL, "rape"): ruling})
    moved = edited(evaluate(context, RAPE, "mini"), MoveWords(["rape"], Verdict.BONUS))
    for board in (evaluate(ruled, RAPE, "mini"), moved):
        found = check(board, "sensitive_path")
        assert (found.level, "rape" in found.words) == ("note", True)


def test_a_missing_word_is_warned_of_until_it_is_added(context):
    assert "blog" in check(evaluate(context, "BLO/TEG/ARS", "mini"), "missing_word").words
    missing = (word for word in modern_words() if word not in context.vocabulary.lexicon)
    added = dict.fromkeys(missing, "added")
    after = dataclasses.replace(context, vocabulary=Vocabulary({HouseList.LEXICON: added}))
    board = evaluate(after, "BLO/TEG/ARS", "mini")
    assert "missing_word" not in codes(board)
    assert (board.entries["blog"].verdict, board.entries["blog"].to_check) == ("listed", False)


@pytest.mark.parametrize(
    ("letters", "mode", "code"),
    [
        (PORN, "mega", "rude_line"),
        ("SEX/TAL/RIP", "mini", "rude_line"),
        (RAPE, "mini", "sensitive_path"),
        ("BLO/TEG/ARS", "mini", "missing_word"),
    ],
)
def test_a_repair_clears_each_hazard(context, letters, mode, code):
    board = evaluate(context, letters, mode)
    assert code in codes(board)
    assert troubles(board)
    assert code not in codes(edited(board, GRID.repairs(board)[0].edit))


def test_the_cap_never_adds_a_grim_word(context):
    board = edited(evaluate(context, "NOO/HES/CUP", "mini"), SetCap(10_000))
    assert board.entries["noose"].verdict is Verdict.BONUS


def test_a_house_list_can_grade_a_word_as_bodily_or_clear_one(desk):
    def asked():
        board = evaluate(desk.context, "URIN/MUCE/SHAL/XXXP")
        assert {"urine", "much"} <= set(board.words(Verdict.LISTED))
        return {"urine", "much"} & set(board.to_check)

    assert asked() == {"urine"}
    for word, grade in [("much", "bodily"), ("urine", "clean")]:
        house.change(desk, house.lines_for(desk, HouseList.GRADES, [word], grade))
    assert asked() == {"much"}


def test_generated_boards_have_no_hazard_and_share_no_word_of_the_day(desk):
    generated = generating.generate(desk, proposing.open_slots(desk, MONDAY, 10))
    boards = [desk.evaluate(desk.review(name)) for name in generated.ids]
    assert len(boards) == 50
    for board in boards:
        assert not codes(board) & {"rude_line", "sensitive_path", "missing_word"}
        assert not [entry.word for entry in board.listed if entry.facts.grade == "grim"]
    featured = [board.word_of_the_day for board in boards if board.word_of_the_day]
    assert all(first != second for first, second in combinations(featured, 2))


@pytest.mark.parametrize(("days_ago", "is_used_again"), [(90, False), (-90, False), (91, True)])
def test_no_mode_reuses_a_word_of_the_day_within_90_days(context, days_ago, is_used_again):
    word = evaluate(context).word_of_the_day
    past = PastBoard.of(
        MONDAY - dt.timedelta(days_ago), "mini", "approved", Signature("x", (), word)
    )
    later = evaluate(dataclasses.replace(context, history=History([past])))
    assert (later.word_of_the_day == word) is is_used_again


def test_a_board_is_generated_when_every_good_word_of_the_day_is_used(vocabulary):
    good_words = good_words_of_the_day(vocabulary, Strictness.EVERYDAY).words
    past = History(PastBoard(MONDAY, "mini", "approved", word, word, "") for word in good_words)
    context = Context(vocabulary, history=past)
    proposal = GRID.propose(Request(MONDAY, "mini", 0, "medium"), context)
    board = evaluate(context, proposal.letters, "mini")
    assert (board.word_of_the_day in good_words, board.flaws) == (False, [])
    assert board.word_of_the_day
