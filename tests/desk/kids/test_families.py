"""One mark for a family, what sign-off covers, and what the producer is shown first."""

import csv
import random

import pytest

from editor.desk.core.desk import Desk
from editor.desk.kids import marking, sheet_export, word_sheet, word_survey
from editor.desk.kids.attention import Attention, attention_for
from editor.desk.kids.sign_off import HeldUpBoards
from editor.desk.proposals import generating, proposing
from editor.desk.review.listing import awaits_producer
from editor.desk.words import house
from editor.games.grid.edits import MoveWords
from editor.messages.errors import BadInput, Refused
from editor.words.facts import Mark
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary
from tests.support import MONDAY, queued

CATS = {"letters": "CAT/ZRS/ZZZ", "mode": "kids-mini"}


def put(desk, name, words, value):
    house.change(desk, house.lines_for(desk, HouseList(name), words, value))


def rows(desk):
    return {row.word: row for row in word_survey.survey(desk).families}


def sheet(desk, tmp_path, text):
    (path := tmp_path / "words.csv").write_text(text)
    return word_sheet.read(desk, path)


def marks_of(read):
    return [(line.word, line.value) for line in read.lines]


def test_a_rows_mark_covers_only_the_forms_that_it_shows(desk):
    queued(desk, **CATS)
    by_word = rows(desk)
    assert "cats" not in by_word
    assert by_word["cat"].forms == ("cats",)
    assert by_word["car"].forms == ("cars",)
    house.change(desk, marking.mark_lines(desk, [by_word["cat"]], Mark.FINE))
    vocabulary = desk.context.vocabulary
    assert "catted" in vocabulary.family("cat")
    assert [w for w in vocabulary.family("cat") if vocabulary.facts(w).is_vetted] == ["cat", "cats"]


@pytest.mark.parametrize("mark", [Mark.TOO_HARD, Mark.UNSUITABLE])
@pytest.mark.parametrize(("letters", "form"), [("PAI/ZZD/ZZZ", "paid"), ("HAS/ZZZ/ZZZ", "has")])
def test_a_mark_against_a_form_does_not_spread_to_its_family(desk, tmp_path, letters, form, mark):
    queued(desk, letters=letters, mode="kids-mini")
    row = rows(desk)[form]
    assert desk.context.vocabulary.facts(form).base in row.forms
    assert [line.word for line in marking.mark_lines(desk, [row], mark)] == [form]
    assert len(marking.mark_lines(desk, [row], Mark.FINE)) == len(row.covered)
    read = sheet(desk, tmp_path, f"word,mark,forms\n{form},{mark},{' '.join(row.forms)}")
    assert (marks_of(read), read.passed_over) == ([(form, mark)], list(row.forms))


def test_a_mark_on_one_word_leaves_its_forms_to_be_vetted(desk):
    queued(desk, **CATS)
    put(desk, "kids-marks", ["cat"], "fine")
    by_word = rows(desk)
    assert (by_word["cat"].forms, by_word["cats"].forms, by_word["cats"].awaits_vetting) == (
        (),
        (),
        True,
    )


def test_a_graded_form_has_a_row_of_its_own_which_comes_first(desk):
    queued(desk, **CATS)
    put(desk, "grades", ["cats"], "second-sense")
    by_word = rows(desk)
    assert by_word["cat"].forms == ()
    assert word_survey.survey(desk).families[0].word == "cats"
    assert by_word["cats"].reason == "has an adult sense"


def test_listed_only_sign_off_leaves_out_just_the_clean_bonus_words(desk):
    queued(desk, letters="ARF/LOR/HGU", mode="kids-mini")
    desk.workspace.settings_file.write_text('sign_off_covers = "listed"')
    desk.refresh()
    assert all(word.awaits_vetting for word in word_survey.survey(desk).words)
    desk.workspace.settings_file.write_text('require_sign_off = true\nsign_off_covers = "listed"')
    desk.refresh()
    words = word_survey.survey(desk).words
    assert {w.verdict for w in words if w.awaits_vetting} == {Verdict.LISTED}
    grim, lifted, clean, *_ = (w.word for w in words if w.verdict is Verdict.BONUS)
    put(desk, "grades", [grim], "grim")
    desk.edit_and_save("star", MoveWords([lifted], Verdict.LISTED))
    waiting = [w.word for w in word_survey.survey(desk).words if w.awaits_vetting]
    assert waiting[:2] == [lifted, grim]
    assert clean not in waiting


@pytest.mark.parametrize(
    ("word", "attention"),
    [
        *((word, Attention.HARD) for word in ("neigh", "tortilla", "knee", "laugh", "dinosaur")),
        *((word, Attention.NONE) for word in ("cat", "jumping", "know", "sandy")),
        ("fairy", Attention.ADULT_SENSE),
        ("dime", Attention.MINOR_SENSE),
        ("haves", Attention.ODD_FORM),
    ],
)
def test_each_word_gets_its_reason_for_attention(vocabulary, word, attention):
    assert attention_for(vocabulary, word, Verdict.LISTED)[0] is attention


def test_a_sheet_of_families_can_be_exported_marked_and_imported(desk, tmp_path):
    queued(desk, **CATS)
    path = tmp_path / "words.csv"
    sheet_export.export(desk, word_survey.survey(desk).families, path, with_forms=True)
    exported = list(csv.DictReader(path.open(encoding="utf-8-sig")))
    assert next(row["forms"] for row in exported if row["word"] == "cat") == "cats"
    text = path.read_text("utf-8-sig")
    for row in exported:
        text = text.replace(f"\n{row['word']},,", f"\n{row['word']},fine,")
    house.change(desk, sheet(desk, tmp_path, text).lines)
    assert word_survey.survey(desk).unvetted == 0


def test_a_sheet_with_no_forms_marks_only_its_words_and_stern_marks_come_first(desk, tmp_path):
    read = sheet(desk, tmp_path, "word,mark\ncat,fine\ncar,too hard\nrat,unsuitable")
    assert [line[:3] for line in read.describe()[:-1]] == ["RAT", "CAR", "CAT"]


def test_a_forms_own_row_beats_its_familys(desk, tmp_path):
    text = 'word,mark,forms\njump,fine,"Jumps, jumped; JUMPING"\njumped,too hard,'
    assert dict(marks_of(sheet(desk, tmp_path, text))) == {
        "jumped": "too hard",
        **dict.fromkeys(("jump", "jumps", "jumping"), "fine"),
    }


def test_a_row_passes_over_a_form_that_has_been_graded_or_marked_since(desk, tmp_path):
    put(desk, "grades", ["jumps"], "sensitive")
    put(desk, "kids-marks", ["jumped"], "too hard")
    read = sheet(desk, tmp_path, "word,mark,forms\njump,fine,jumps jumped jumping")
    assert marks_of(read) == [("jump", "fine"), ("jumping", "fine")]
    assert read.describe()[-1].endswith("a row of its own: JUMPS and JUMPED.")


def test_forms_of_another_word_are_a_fault(desk, tmp_path):
    with pytest.raises(BadInput, match='row 2: "guns" is not a form of CAT'):
        sheet(desk, tmp_path, "word,mark,forms\ncat,fine,cats guns")


def test_an_unsuitable_word_cannot_be_made_required(desk):
    queued(desk, letters="GUN/ZZZ/ZZZ", mode="kids-mini")
    gun = next(w for w in word_survey.survey(desk, discards=True).families if w.word == "gun")
    with pytest.raises(Refused, match="unsuitable for Kids"):
        marking.required_lines(desk, gun)


def _plain(survey):
    def cells(row):
        return row.covered, row.verdict, row.reason, row.mark, [board.id for board in row.boards]

    boards = [(board.id, board.words, board.warnings) for board in survey.boards]
    return [cells(row) for row in survey.words], [cells(row) for row in survey.families], boards


def test_the_cached_survey_always_matches_a_fresh_one(desk):
    desk.workspace.settings_file.write_text("require_sign_off = true")
    desk.refresh()
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 3, ["kids-mini"]))
    surveyor, held_up, chance = word_survey.Surveyor(desk), HeldUpBoards(desk), random.Random(7)
    changes = [
        *(("kids-marks", mark) for mark in [*Mark, None]),
        ("kids-lexicon", "kids"),
        ("kids-rulings", "bonus"),
        ("grades", "second-sense"),
    ]
    for step in range(30):
        words = [word.word for word in surveyor.survey().words]
        if step == 15:  # Halfway through, sign off every word.
            put(desk, "kids-marks", words, "fine")
        else:
            name, value = chance.choice(changes)
            put(desk, name, chance.sample(words, 2), value)
        fresh = Desk(desk.workspace, "ada", now=desk.now)
        assert _plain(surveyor.survey()) == _plain(word_survey.survey(fresh))
        assert [review in held_up for review in desk.reviews.values()] == [
            awaits_producer(fresh, fresh.reviews[name]) for name in desk.reviews
        ]
    kept, afresh = desk.context.vocabulary, Vocabulary(desk.house_values)
    assert kept.hazards.words == afresh.hazards.words
    assert kept.barred(Audience.KIDS).words == afresh.barred(Audience.KIDS).words
