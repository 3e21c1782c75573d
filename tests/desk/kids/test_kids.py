"""The producer's marks, sign-off, and the word sheet out and back."""

import csv
import datetime as dt

import openpyxl
import pytest

from editor.desk.core.desk import Desk
from editor.desk.kids import marking, sheet_export, word_sheet, word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.qa import revisions
from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.games.grid.edits import Agree, MoveWords
from editor.games.grid.solver import solve
from editor.messages.errors import BadInput, Refused
from editor.words.facts import Mark
from editor.words.house import HouseList
from editor.words.suggester import is_off_limits
from editor.words.trie import Trie
from editor.words.verdict import Audience, Verdict
from tests.desk.shipping import forget_marks
from tests.support import MONDAY, approve, codes, puzzle, queued

LISTED, BONUS, DISCARD = Verdict
FROG = {"letters": "ARF/LOR/HGU", "mode": "kids-mini"}


def mark(desk, words, value):
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, words, value))


def verdicts(desk, *words):
    entries = desk.evaluate(desk.review("star")).entries
    return [entries[word].verdict for word in words]


def require_sign_off(desk):
    desk.workspace.settings_file.write_text("require_sign_off = true")
    desk.refresh()


def test_the_survey_lists_each_word_once_with_the_most_urgent_first(desk):
    approve(desk, queued(desk, "first", **FROG).id)
    forget_marks(desk)
    queued(desk, letters="ARF/LOR/HGO", mode="kids-mini", date="2027-01-05")
    queued(desk, "general", date="2027-01-05")
    desk.edit_and_save("star", MoveWords(["oral"], LISTED))
    mark(desk, ["frog"], "fine")
    survey = word_survey.survey(desk)
    words = {word.word: word for word in survey.words}
    assert len(words) == len(survey.words)
    assert (survey.words[0].word, survey.words[-1].word) == ("oral", "frog")
    frog = words["frog"]
    assert [(board.date.day, board.id) for board in frog.boards] == [(4, None), (5, "star")]
    assert frog.reason == "known by age eight"
    assert frog.first_date == MONDAY
    assert frog.vetting.editor == "ada"
    assert "hopping" in frog.definition
    assert DISCARD not in {word.verdict for word in survey.words}
    assert DISCARD in {word.verdict for word in word_survey.survey(desk, discards=True).words}
    assert len(word_survey.survey(desk, MONDAY, MONDAY).boards) == 1


def test_marks_hold_on_every_board_not_yet_approved_and_beat_rulings(desk):
    queued(desk, **FROG)
    house.change(desk, house.lines_for(desk, HouseList.KIDS_RULINGS, ["frog"], "listed"))
    assert verdicts(desk, "frog", "rug") == [LISTED, LISTED]
    mark(desk, ["frog"], "too hard")
    mark(desk, ["rug"], "unsuitable")
    mark(desk, ["oral"], "fine")
    assert verdicts(desk, "frog", "rug", "oral") == [BONUS, DISCARD, BONUS]
    assert "not_for_kids" in codes(desk.evaluate(desk.review("star")))
    assert desk.context.vocabulary.facts("rugs").kids == "unsuitable"
    with pytest.raises(Refused, match="marked unsuitable"):
        desk.edit_and_save("star", MoveWords(["rug"], BONUS))
    with pytest.raises(Refused, match="graded blocked"):
        mark(desk, ["shit"], "fine")


def test_the_generator_cannot_spell_what_the_producer_marked_unsuitable(desk):
    marked = ["ear", "tea", "are", "ate", "let", "net", "ten"]
    mark(desk, marked, "unsuitable")
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 10, ["kids-mini", "kids-classic"]))
    trie = Trie.of([*marked, "gun", "die", "beer", "damn", "sex"])
    assert len(desk.reviews) == 20
    assert not any(solve(desk.evaluate(r).letters, trie, 3) for r in desk.reviews.values())


def test_with_sign_off_only_a_producers_marks_let_a_board_through(desk):
    queued(desk, **FROG)
    queued(desk, "later", date="2027-01-05")
    require_sign_off(desk)
    words = [word.word for word in word_survey.survey(desk).words]
    desk.edit_and_save("star", Agree(words))
    house.change(desk, house.lines_for(desk, HouseList.KIDS_RULINGS, ["frog"], "listed"))
    with pytest.raises(Refused, match="Waiting for the producer") as refusal:
        approve(desk)
    assert refusal.value.code == "unvetted"
    session = EditorSession(desk)
    assert (session.selected.id, session.summary("star").awaits_producer) == ("later", True)
    with pytest.raises(Refused, match="No other board"):
        session.skip()
    mark(desk, words, "fine")
    mark(desk, ["frog"], "too hard")
    with pytest.raises(Refused, match="vet FROG"):  # The editor's move still lists it.
        approve(desk)
    desk.edit_and_save("star", MoveWords(["frog"], BONUS))
    assert approve(desk).revision == 1


def test_sign_off_does_not_stop_generation(desk):
    require_sign_off(desk)
    assert len(generating.generate(desk, [(MONDAY, "kids-mini")]).ids) == 1


def test_approved_boards_that_a_mark_contradicts_are_named_until_they_are_mended(desk):
    approve(desk, queued(desk, **FROG).id)
    published = puzzle(desk.workspace, "2027-01-04-kids-mini")
    mark(desk, ["frog", published["bonus"][0]], "too hard")
    mark(desk, ["rug"], "unsuitable")
    assert sorted(occurrence.word for occurrence in word_survey.contradictions(desk)) == [
        "frog",
        "rug",
    ]
    assert puzzle(desk.workspace, "2027-01-04-kids-mini") == published
    revisions.amend(desk, MONDAY, "kids-mini", "rug", DISCARD, "marked")
    assert [occurrence.word for occurrence in word_survey.contradictions(desk)] == ["frog"]
    revisions.reopen(desk, MONDAY, "kids-mini")
    assert (word_survey.contradictions(desk), verdicts(desk, "frog")) == ([], [BONUS])


def test_a_workbook_can_be_exported_marked_and_imported(desk, tmp_path):
    queued(desk, letters="TRU/AOE/FLS", mode="kids-mini")
    path = tmp_path / "words.xlsx"
    sheet_export.export(desk, word_survey.survey(desk).words, path)
    book = openpyxl.load_workbook(path)
    sheet = book.active
    assert sheet.freeze_panes == "A2"
    assert [v.formula1 for v in sheet.data_validations.dataValidation] == [
        '"fine,too hard,leave out,unsuitable"'
    ]
    rows = {row[0].value: row for row in sheet.iter_rows(min_row=2)}
    assert rows["true"][6].value == dt.datetime(2027, 1, 4)  # noqa: DTZ001
    rows["true"][0].value, rows["true"][1].value = True, "Too Hard"
    rows["art"][1].value = "fine"
    book.save(path)
    read = word_sheet.read(desk, path)
    assert sorted(read.describe()[:2]) == ["ART: unvetted → fine", "TRUE: unvetted → too hard"]
    assert desk.house.entries == []
    house.change(desk, read.lines)
    assert word_sheet.read(desk, path).lines == []


def test_an_old_sheet_does_not_put_back_a_mark_changed_since(desk, tmp_path):
    queued(desk, **FROG)
    mark(desk, ["rug"], "fine")
    sheet_export.export(desk, word_survey.survey(desk).words, path := tmp_path / "words.csv")
    row = next(r for r in csv.DictReader(path.open(encoding="utf-8-sig")) if r["word"] == "rug")
    assert (row["mark"], row["vetted by"], row["vetted on"]) == ("fine", "ada", "2026-12-01")
    mark(desk, ["rug"], "unsuitable")
    assert word_sheet.read(desk, path).lines == []


def test_every_wrong_row_is_named(desk, tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text(
        "Word;Mark\nfrog;fine\nfur;fien\nfrgo;fine\nfrog;unsuitable\n;fine\nshit;fine\n"
    )
    with pytest.raises(BadInput) as refusal:
        word_sheet.read(desk, path)
    causes = [
        'Did you mean "fine"',
        "not in the lexicon",
        "Row 2 marks FROG",
        "not a word",
        "graded",
    ]
    *lines, outcome = refusal.value.message.split("\n")
    for number, (line, cause) in enumerate(zip(lines, causes, strict=True), 3):
        assert f"row {number}: " in line
        assert cause in line
    assert outcome == "Nothing was changed."


def test_a_sterner_mark_on_the_base_beats_a_form_that_was_signed_off(desk):
    mark(desk, ["ants", "nut"], "fine")
    mark(desk, ["ant", "nuts"], "unsuitable")
    labels = [desk.context.vocabulary.facts(word).kids for word in ("ants", "nut")]
    assert labels == ["unsuitable", "kids"]


def test_marking_in_bulk_lets_in_no_discard_and_eases_no_mark(desk):
    queued(desk, **FROG)
    mark(desk, ["frog"], "too hard")
    words = word_survey.survey(desk, discards=True).words
    discard = next(word for word in words if word.verdict is DISCARD)
    fine = [row.word for row in marking.to_mark(words, Mark.FINE)]
    assert "rug" in fine
    assert "frog" not in fine
    assert discard.word not in fine
    assert len(marking.to_mark(words, Mark.UNSUITABLE)) == len(words)
    assert marking.to_mark([discard], Mark.FINE) == [discard]


def test_a_sheet_cannot_ease_a_colleagues_newer_mark_and_says_what_it_lets_in(desk, tmp_path):
    queued(desk, **FROG)
    sheet_export.export(desk, word_survey.survey(desk).words, path := tmp_path / "words.csv")
    path.write_text(path.read_text("utf-8-sig").replace("\nrug,,", "\nrug,fine,"), "utf-8")
    mark(desk, ["rug"], "unsuitable")
    with pytest.raises(BadInput, match="ada has marked RUG unsuitable since"):
        word_sheet.read(Desk(desk.workspace, "pat"), path)
    assert word_sheet.read(desk, path).describe()[-1].endswith("would then accept RUG.")


def test_an_amendment_needs_sign_off_too(desk):
    approve(desk, queued(desk, **FROG).id)
    require_sign_off(desk)
    word = next(
        w.word for w in word_survey.survey(desk, discards=True).words if "screened" in w.reason
    )
    with pytest.raises(Refused, match="has not vetted"):
        revisions.amend(desk, MONDAY, "kids-mini", word, BONUS, "a parent asked")
    mark(desk, [word], "fine")
    assert revisions.amend(desk, MONDAY, "kids-mini", word, BONUS, "a parent asked").revision == 2


def test_a_sheet_cannot_let_in_an_unsuitable_word(desk, tmp_path):
    (path := tmp_path / "words.csv").write_text("word,mark\nbed,fine\ngun,fine\nbeer,too hard")
    with pytest.raises(BadInput, match="row 3: GUN is unsuitable for Kids"):
        word_sheet.read(desk, path)
    mark(desk, ["gun"], "fine")
    assert [line.word for line in word_sheet.read(desk, path).lines] == ["bed", "beer"]


def test_an_export_does_not_replace_marks_that_were_never_imported(desk, tmp_path):
    queued(desk, **FROG)
    for _ in range(2):
        sheet_export.export(desk, word_survey.survey(desk).words, path := tmp_path / "words.csv")
    path.write_text(path.read_text("utf-8-sig").replace("\nrug,,", "\nrug,Too Hard,"), "utf-8")
    with pytest.raises(Refused, match="marks for RUG that have not been imported"):
        sheet_export.export(desk, word_survey.survey(desk).words, path)
    house.change(desk, word_sheet.read(desk, path).lines)
    sheet_export.export(desk, word_survey.survey(desk).words, path)
    assert "\nrug,too hard," in path.read_text("utf-8-sig")


@pytest.mark.parametrize("word", ["fuk", "wtf", "meth", "poo", "vape"])
def test_crude_spellings_and_short_unsuitable_words_are_off_limits(vocabulary, word):
    assert word in vocabulary.hazards.trie
    assert is_off_limits(vocabulary.facts(word), Audience.KIDS)
