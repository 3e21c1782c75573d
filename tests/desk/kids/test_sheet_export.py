"""An export never replaces a file that might hold someone's work."""

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from editor.desk.kids import sheet_export, word_sheet, word_survey
from editor.desk.words import house
from editor.messages.errors import Refused
from editor.store import exports
from tests.support import queued


@pytest.fixture(autouse=True)
def board(desk):
    queued(desk, letters="ARF/LOR/HGU", mode="kids-mini")


def export(desk, path):
    sheet_export.export(desk, word_survey.survey(desk).words, path)
    return path


def assert_left_alone(desk, path):
    before = path.read_bytes()
    with pytest.raises(Refused, match="was left as it is"):
        export(desk, path)
    assert path.read_bytes() == before


def edit_workbook(path, edit):
    book = openpyxl.load_workbook(path)
    edit(book.active)
    book.save(path)


def rename_heading(sheet):
    sheet["B1"], sheet["B2"] = "decision", "fine"


def copy_to_second_worksheet(sheet):
    sheet.parent.copy_worksheet(sheet)["B2"] = "fine"


WORK = {
    "renamed heading": rename_heading,
    "second worksheet": copy_to_second_worksheet,
    "notes worksheet": lambda sheet: sheet.parent.create_sheet().cell(1, 1, "Ask the school"),
    "mark": lambda sheet: sheet.cell(2, 2, "too hard"),
    "misspelt mark": lambda sheet: sheet.cell(2, 2, "hmm"),
    "own column": lambda sheet: sheet.cell(3, 12, "Ask the school"),
    "own definition": lambda sheet: sheet.cell(3, 5, "a baby horse"),
    "text for a date": lambda sheet: sheet.cell(3, 9, "soon"),
    "own row": lambda sheet: sheet.append(["zebra"]),
    "title": lambda sheet: (sheet.insert_rows(1), sheet.cell(1, 1, "Read up to LOG")),
    "comment": lambda sheet: setattr(sheet["A2"], "comment", Comment("Too old?", "pat")),
    "colour": lambda sheet: setattr(sheet["A2"], "fill", PatternFill("solid", "FFFF00")),
    "struck out": lambda sheet: setattr(sheet["A2"], "font", Font(strike=True)),
}


@pytest.mark.parametrize("work", WORK)
def test_a_workbook_with_work_in_it_is_left_alone(desk, tmp_path, work):
    edit_workbook(export(desk, tmp_path / "words.xlsx"), WORK[work])
    assert_left_alone(desk, tmp_path / "words.xlsx")


@pytest.mark.parametrize(
    "content", [b"word,decision\nfrog,fine\n", b"Shopping\nmilk\n", b"\xd0\xcf\x11\xe0\0"]
)
def test_a_file_that_is_no_word_sheet_is_left_alone(desk, tmp_path, content):
    (tmp_path / "words.csv").write_bytes(content)
    assert_left_alone(desk, tmp_path / "words.csv")


@pytest.mark.parametrize("name", ["words.csv", "words.xlsx"])
def test_an_untouched_export_is_replaced_though_the_words_have_changed(desk, tmp_path, name):
    before = export(desk, tmp_path / name).read_bytes()
    queued(desk, "more", letters="CLO/HTB/WAD", mode="kids-mini", date="2027-01-05")
    assert len(export(desk, tmp_path / name).read_bytes()) > len(before)


def test_a_sheet_is_replaced_once_its_marks_are_imported(desk, tmp_path):
    path = export(desk, tmp_path / "words.xlsx")
    edit_workbook(path, lambda sheet: sheet.cell(2, 2, "too hard"))
    house.change(desk, word_sheet.read(desk, path).lines)
    cells = openpyxl.load_workbook(export(desk, path)).active["H"]
    assert [cell.value for cell in cells if cell.value] == ["vetted by", "ada"]


def test_any_other_export_replaces_only_its_own_untouched_file(tmp_path):
    path = tmp_path / "words.pdf"
    exports.export(path, b"first")
    exports.export(path, b"second")
    path.write_bytes(b"second, with ticks")
    with pytest.raises(Refused, match="may hold someone's work"):
        exports.export(path, b"third")
    assert path.read_bytes() == b"second, with ticks"
