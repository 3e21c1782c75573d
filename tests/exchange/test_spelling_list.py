"""Spelling lists as teachers lay them out."""

import openpyxl
import pytest

from editor.exchange.word_lists.spelling_list import read_spelling_list

WORDS = ["cake", "gate", "ship", "shop"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.txt", "cake\ngate\nship\nshop\n"),
        ("capitals.txt", "Words\r\nCAKE\r\nGATE\r\nSHIP\r\nSHOP"),
        ("one-line.txt", "cake, gate; ship, shop."),
        ("weeks.txt", "Spring 2027\nWeek 1: cake, gate\n\nWeek 2 - ship shop\n"),
        ("headed.txt", "Review\n1. cake\n2) gate\nChallenge:\n- ship*\n• shop\n"),
        ("spaced.txt", "cake   gate   ship\nBonus: shop\nName: ____"),
        ("defined.txt", "cake: a sweet food\ngate - a door, in a fence\nship\nshop"),
        ("columns.csv", "Year 1,\nWeek 1,Week 2\ncake,gate\nship,shop\n"),
        ("numbered.csv", "1;cake\n2;gate\n3;ship\n4;shop\n"),
        ("groups.csv", "Week,Spelling Word\nOne,cake\n,gate\nTwo,ship\n,shop\n"),
        ("cells.csv", 'Week,Pattern,Spelling Words,Sight word\nOne,long a,"cake, gate, ship",shop'),
    ],
)
def test_every_layout_gives_the_same_words(tmp_path, name, text):
    path = tmp_path / name
    path.write_bytes(text.encode())
    assert [word.lower() for word in read_spelling_list(path).words] == WORDS


def test_every_worksheet_is_read_and_what_is_passed_over_is_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Fall"
    for row in (["Fall spellings"], ["cake", "gate"], ["ice cream", "can't"]):
        book.active.append(row)
    book.create_sheet("Spring").append(["ship", "shop"])
    book.save(tmp_path / "terms.xlsx")
    found = read_spelling_list(tmp_path / "terms.xlsx")
    assert found.words == WORDS
    assert found.passed_over == [
        'Fall row 1, "Fall spellings": a heading',
        'Fall row 3, "ice cream": more than one word',
        'Fall row 3, "can\'t": not 2 to 30 letters from A to Z',
    ]
