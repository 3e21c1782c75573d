import datetime as dt
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.errors import BadInput
from editor.exchange.dates import read_date
from editor.exchange.reading import read_bytes
from editor.exchange.sheets.reader import read_words
from editor.games.catalog import Catalog
from editor.store.proposals import parse_proposal
from tests.support import MONDAY, STAR, drop

GOOD = json.dumps(
    {"mode": "classic", "letters": STAR, "date": "2027-01-04", "by": "Zoë"},
    indent=1,
    ensure_ascii=False,
)


def with_keys(**changes):
    return json.dumps({"mode": "classic", "letters": STAR} | changes).encode()


@pytest.mark.parametrize(
    "content",
    [
        *(
            GOOD.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.upper().encode(),
        with_keys(mode=" Classic ", date="4 Jan 2027", letters=["star", "enil", "dope", "much"]),
    ],
    ids=range(9),
)
def test_a_proposal_is_read_however_it_was_saved(desk, content):
    (desk.workspace.queue / "board.json").write_bytes(content)
    desk.refresh()
    review = desk.review("board")
    assert (review.mode, review.date) == ("classic", MONDAY)
    assert review.proposal.payload.letters == ["star", "enil", "dope", "much"]


BROKEN = {
    "empty": (b"", "empty"),
    "cut short": (b'{"mode": "classic",\n "letters": ', "line 2"),
    "huge": (b" " * 1_000_001, "too large"),
    "binary": (b"\x89PNG\x00\x81\x8d", "not a text file"),
    "list": (b"[1]", "one JSON object"),
    "deep": (b'{"a":' + b"[" * 100_000, "nested"),
    "vast number": (b'{"a":' + b"9" * 5000 + b"}", "vast number"),
    "surrogate": (b'{"mode": "\\ud800"}', "surrogate"),
    "repeated key": (b'{"mode": "mini", "mode": "mega"}', "appears twice"),
    "no mode": (b'{"letters": "abc"}', 'no "mode"'),
    "no letters": (b'{"mode": "mini"}', 'no "letters"'),
    "misspelt": (with_keys(dtae="2027-01-04"), 'Did you mean "date"'),
    "kids mega": (with_keys(mode="Kids Mega"), "There is no Kids Mega"),
    "unknown mode": (with_keys(mode="clasic"), 'Did you mean "classic"'),
    "wrong count": (with_keys(mode="mini"), "needs 9 letters"),
    "impossible date": (with_keys(date="2027-02-30"), "not a date on the calendar"),
    "zero date": (with_keys(date=0), "not a date"),
    "boolean word": (with_keys(listed=[True]), "in quotes"),
    "both lists": (with_keys(listed=["star"], bonus=["STAR"]), "Keep each word in one"),
    "other game": (with_keys(game="ladder"), "is a grid mode"),
    "newer": (with_keys(schema=2), "newer Handcap"),
}


@pytest.mark.parametrize(("content", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_is_one_problem_and_is_left_alone(desk, content, cause):
    path = desk.workspace.queue / "bad.json"
    path.write_bytes(content)
    drop(desk.workspace)
    desk.refresh()
    [problem] = desk.problems
    assert problem.id == "bad"
    assert problem.message.startswith("queue/bad.json: ")
    assert cause in problem.message
    assert list(desk.reviews) == ["star"]
    assert path.read_bytes() == content


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX file types")
def test_things_that_are_not_files_are_problems(desk):
    queue = desk.workspace.queue
    os.mkfifo(queue / "pipe.json")
    (queue / "folder.json").mkdir()
    (queue / "link.json").symlink_to(queue / "nowhere")
    drop(desk.workspace, "bell\a")
    desk.refresh()
    assert {problem.id for problem in desk.problems} == {"pipe", "folder", "link", "bell\\x07.json"}


def test_a_generators_own_key_is_noted_and_not_refused(desk):
    (desk.workspace.queue / "star.json").write_bytes(with_keys(generator="v2", data=3))
    desk.refresh()
    [note] = [
        check for check in desk.assess(desk.review("star")).checks if check.code == "unknown_key"
    ]
    assert '"generator"' in note.message


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=8)
    | st.sampled_from(["classic", STAR]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=8,
)


@given(
    st.dictionaries(
        st.sampled_from(["mode", "letters", "date", "listed", "bonus", "schema"]), JSON, max_size=2
    )
)
def test_any_json_is_read_or_refused_in_a_sentence(changes):
    try:
        outcome = parse_proposal("x", with_keys(**changes).decode(), Catalog()).mode
    except BadInput as error:
        outcome = error.message
    assert outcome == "classic" or outcome.endswith((".", "?"))


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-04",
        "2027/1/4",
        "4 Jan 2027",
        "Jan 4, 2027",
        " 4 JANUARY 2027 ",
        "2027-01-04T00:00:00",
    ],
)
def test_dates_as_people_write_them(text):
    assert read_date(text) == MONDAY


def test_a_date_is_never_guessed():
    assert read_date("25/12/2026") == read_date("12/25/2026") == dt.date(2026, 12, 25)
    for text, cause in [
        ("04/01/2027", "ambiguous"),
        ("2027-13-01", "calendar"),
        ("0027-01-04", "between"),
        ("2027-01-04T23:00:00Z", "not a date"),
    ]:
        with pytest.raises(BadInput, match=cause):
            read_date(text)


def test_a_word_list_saved_by_a_spreadsheet(tmp_path):
    (tmp_path / "words.csv").write_bytes('"Lane",\r\n\r\n TRUE ;\r\n'.encode("utf-16"))
    assert read_words(tmp_path / "words.csv") == ["Lane", "TRUE"]


def test_a_drive_that_gives_a_little_at_a_time_is_read_to_the_end(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"a long enough text")
    real = os.read
    monkeypatch.setattr(os, "read", lambda descriptor, _size: real(descriptor, 3))
    assert read_bytes(tmp_path / "file", 100) == b"a long enough text"
