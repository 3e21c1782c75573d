import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.exchange.reading import decode, decode_utf8, decode_verbatim, parse_json, read_utf8
from editor.games.catalog import Catalog
from editor.messages.errors import BadInput
from editor.store.proposals import parse_proposal
from tests.exchange.support import ENCODINGS, encoded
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
        *(encoded(GOOD, name) for name in ENCODINGS),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.upper().encode(),
        with_keys(mode=" Classic ", date="4 Jan 2027", letters=["star", "enil", "dope", "much"]),
    ],
    ids=range(8),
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


def test_any_json_value_is_parsed_with_the_same_checks():
    assert parse_json('[{"a": 1}, null]') == [{"a": 1}, None]
    with pytest.raises(BadInput, match="twice"):
        parse_json('[{"a": 1, "a": 2}]')


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "",
        "a",
        "é",
        "été",
        "€5",
        '<?xml version="1.0" encoding="koi8-r"?>\nété',
        '<meta charset="utf-16">\nété &amp; “x”',
        "lane\n",
        "café\nlane\n",
        "lane\ndon\u2019t\n",
        "“lane”\nstone\n",
        "lane\u00a0\nstone\n",
        'editor = "Zoë"\n',
        '# Guë Südä-Toçtîtâ\n# Zoë\u2019s desk\nstrictness = "broad"\n',
        "# coding: cp1252\nnaïve\n",
        ",,,,\n,,,,\nTicket,Word,Date,Note\n1,lane,2027-01-04,a £5 refund\n",
        "lane\n" * 5000 + "café\n",
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_short_or_nearly_plain_file_is_decoded_as_it_was_typed(text, encoding, caplog):
    assert decode(encoded(text, encoding)) == text
    assert caplog.records == []


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_do_not_change_the_encoding(encoding, end):
    content = encoded(f"café{end}été{end}", encoding)
    assert (decode(content), decode_verbatim(content)) == ("café\nété\n", f"café{end}été{end}")


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
@given(st.text(st.characters(codec="utf-8", min_codepoint=1, exclude_characters="\ufeff")))
def test_any_unicode_text_is_decoded_as_it_was_typed(encoding, text):
    assert decode_verbatim(encoded(text, encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
@pytest.mark.parametrize("note", ["😡😡", "€5", "\u200blane", "Иван", "→"])
def test_a_symbol_in_a_note_does_not_change_the_encoding(note, encoding):
    text = f"word,date,mode,note\nlane,2027-01-04,mini,{note}\n"
    assert decode(encoded(text, encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        '# Niso 👨\u200d🎨 ✅\n# Zoë\u2019s desk\nstrictness = "broad"\n',
        "by,mode,letters\n Иван Жуков,mini,CAT/DOG/SUN\n",
        'word,note\nlane,\x1b[32mcafé\x1b[0m\ntrue,"a, b"\nnull,\n',
    ],
    ids=["emoji", "cyrillic", "colour codes"],
)
def test_utf8_with_an_unusual_opening_stays_utf8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "content",
    [
        'word,note\nlane,café\0\ntrue,"a, b"\nnull,\n'.encode(),
        b"\xff\xd8\xff\xe0\x81\x8d",
        bytes(100),
        "lane".encode("utf-16-le"),
        "три дня".encode("utf-16-be"),
        "lane".encode("utf-16")[:-1],
        '<?xml version="1.0" encoding="shift_jis"?>、'.encode("shift_jis"),
    ],
    ids=["a stray zero", "picture", "zeros", "no BOM", "big-endian", "cut short", "declared"],
)
def test_what_is_not_text_in_a_known_encoding_is_refused(content, caplog):
    with pytest.raises(BadInput, match=r"not a text file.*UTF-16 with no BOM. Save it as UTF-8"):
        decode(content)
    assert caplog.records == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_desks_own_files_are_utf8(tmp_path, encoding):
    (tmp_path / "draft.json").write_bytes("€5\r\nZoë\r".encode(encoding))
    assert read_utf8(tmp_path / "draft.json") == "€5\nZoë\n"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("{\nZoë".encode("cp1252"), 2),
        (b"\xef\xbb\xbf{\n\n\xe9", 3),
        ("{}".encode("utf-16"), 1),
        ("{}".encode("utf-16-le"), 1),
        (b"{\n\0\0", 2),
    ],
)
def test_another_encoding_in_the_desks_own_file_is_refused_with_its_line(content, line):
    with pytest.raises(BadInput, match=f"not UTF-8 text, at line {line}. Save it as UTF-8"):
        decode_utf8(content)


@pytest.mark.parametrize("opening", ["€5", "→", "\u200blane", "✓", "©"])
def test_utf8_that_opens_with_a_symbol_is_never_garbled(opening):
    text = f"# {opening}\nword,by\nlane,Zoë\n"
    assert decode(text.encode()) == text
