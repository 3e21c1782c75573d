"""A school's word list: loading it, and boards that are built from it."""

import pytest

from editor.desk.kids import school_list
from editor.desk.proposals import generating, proposing
from editor.desk.words import house
from editor.messages.errors import BadInput
from editor.words.verdict import Audience, ReadingLevel
from tests.support import MONDAY

EARLY, FLUENT = ReadingLevel


@pytest.fixture
def load(desk, tmp_path):
    def load_words(words, level=FLUENT, **options):
        path = tmp_path / "school.txt"
        path.write_text("\n".join(words.split()))
        loaded = school_list.read(desk, path, level, **options)
        house.change(desk, loaded.lines)
        return loaded

    return load_words


def verdicts(desk, word):
    return [desk.context.advise(word, Audience.KIDS, level)[0].verdict for level in ReadingLevel]


def test_a_word_is_listed_from_the_level_at_which_it_is_taught(desk, load):
    load("Knee", EARLY)
    load("receive knee")
    assert verdicts(desk, "knee") == ["listed", "listed"]
    assert verdicts(desk, "receive") == ["bonus", "listed"]


def test_a_list_lets_in_nothing_that_is_kept_out_and_says_what_cannot_be_used(desk, load):
    loaded = load("cat gun thru drum at zzyzx can't")
    assert list(loaded.unusable) == ["gun", "thru", "drum", "at", "zzyzx"]
    assert "must spell RUM" in loaded.unusable["drum"]
    assert "can't" in " ".join(loaded.remarks)
    assert loaded.describe()[-1].startswith(
        "Kids boards can use 1 of its 6 words. Some of the file"
    )
    assert verdicts(desk, "gun") == verdicts(desk, "thru") == ["discard", "discard"]


def test_a_list_adds_to_the_last_unless_it_replaces_it(desk, load):
    load("knee", EARLY)
    load("cat dog")
    assert load("dog hen").removed == []
    assert load("dog", replaces=True).removed == ["cat", "hen"]
    assert desk.house.values("school") == {"knee": "early", "dog": "fluent"}


def test_an_empty_list_is_refused_and_takes_nothing_off(desk, load):
    load("cat")
    with pytest.raises(BadInput):
        load("", replaces=True)
    assert desk.house.values("school") == {"cat": "fluent"}


def test_each_new_board_is_built_from_the_list(desk, load):
    words = "because friend people school would their every little house water again climb"
    load(words)
    made = generating.generate(desk, proposing.open_slots(desk, MONDAY, 4, ["kids-classic"]))
    lists = [desk.evaluate(desk.review(name)).words("listed") for name in made.ids]
    taught = [set(words.split()).intersection(listed) for listed in lists]
    assert all(taught)
    assert len(set().union(*taught)) >= 5


def test_a_list_that_is_worn_out_leaves_no_slot_unfilled(desk, load):
    load("seat east teas rest tree nest sent ten net see", EARLY)
    made = generating.generate(desk, proposing.open_slots(desk, MONDAY, 10, ["kids-classic"]))
    assert (len(made.ids), made.unfilled) == (10, [])
