"""Importing boards from text, JSON and sheets, and refusing what cannot be read."""

import datetime as dt
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from editor.cli.main import run
from editor.desk.proposals import importing
from editor.desk.proposals.importing import read_boards
from editor.desk.qa import revisions
from editor.desk.review import decisions
from editor.exchange.boards.account import Account
from editor.exchange.boards.reader import BoardReader
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.dates import DateOrder
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict
from tests.support import MONDAY, STAR, approve, queued

KIDS = "PERS/LATG/SINE/TERS"
LATER = dt.date(2027, 1, 15)
WANTED = [("classic", STAR, MONDAY), ("kids-classic", KIDS, LATER), ("mini", "CAT/DOG/SUN", None)]
OBJECTS = [
    {"mode": mode, "letters": letters, "date": str(date) if date else None, "by": "Zoë"}
    for mode, letters, date in WANTED
]
JSON_LINES = "".join(json.dumps(board, ensure_ascii=False) + "\n" for board in OBJECTS)
CSV = (
    f"mode,letters,date,by\nclassic,{STAR},2027-01-04,Zoë\n"
    f"kids-classic,{KIDS},2027-01-15,\nmini,CAT/DOG/SUN,,\n"
)
TEXT = f"# Zoë\nclassic {STAR} 2027-01-04\nkids-classic {KIDS} 2027-01-15\nmini CAT/DOG/SUN\n"
CLEAN = {
    "json": json.dumps(OBJECTS, indent=1, ensure_ascii=False),
    "jsonl": JSON_LINES,
    "csv": CSV,
    "text": TEXT,
}


def saved(content, name="boards"):
    """In the test's own folder, which is the current one."""
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def boards(content, order=None):
    proposals, faults = read_boards(BoardOrigin(saved(content)), BoardReader(), order, Account())
    assert faults == []
    return [(p.mode, "/".join(p.payload.letters).upper(), p.date) for p in proposals]


def import_(desk, *contents):
    paths = [saved(content, f"file{n}") for n, content in enumerate(contents, 1)]
    return importing.queue_all(desk, importing.read(desk, paths))


def refusal(desk, *contents):
    with pytest.raises(BadInput) as caught:
        import_(desk, *contents)
    assert not list(desk.workspace.queue.glob("*.json"))
    *faults, outcome = caught.value.message.split("\n")
    assert outcome == "Nothing was imported."
    return faults


def dated(text, first, second):
    return text.replace("2027-01-04", first).replace("2027-01-15", second)


@pytest.mark.parametrize("text", CLEAN.values(), ids=CLEAN)
class TestEveryTextForm:
    def test_encodings_and_line_ends(self, text):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            for end in ("\n", "\r\n", "\r"):
                assert boards(text.replace("\n", end).encode(encoding)) == WANTED

    def test_letter_case_blank_lines_and_stray_spaces(self, text):
        assert boards(text.upper().replace("NULL", "null")) == WANTED
        assert boards(text.replace("kids-classic", "Kids Classic")) == WANTED
        assert boards("\n " + text.replace("\n", "  \n\n  ").replace(",", " , ")) == WANTED

    @pytest.mark.parametrize(
        "dates",
        [
            ("4 Jan 2027", "Friday 15th January 2027"),
            ("2027/01/04", "2027.1.15"),
            ("04/01/2027", "15/01/2027"),
            ("01/04/2027", "01/15/2027"),
        ],
    )
    def test_dates(self, text, dates):
        assert boards(dated(text, *dates)) == WANTED

    def test_an_ambiguous_date_is_refused_until_an_order_is_chosen(self, desk, text):
        text = dated(text, "04/01/2027", "2027-01-15")
        # Another file's dates are no evidence: it may come from another country.
        [fault] = refusal(desk, text, f"classic {STAR} 25/01/2027")
        assert '"04/01/2027" is ambiguous: it could be 4 Jan 2027 or 1 Apr 2027' in fault
        assert boards(text, DateOrder.DAY_FIRST) == WANTED
        assert boards(text, DateOrder.MONTH_FIRST)[0][2] == dt.date(2027, 4, 1)

    def test_a_date_that_goes_against_the_chosen_order_is_refused(self, desk, text):
        path = saved(dated(text, "04/01/2027", "15/01/2027"))
        with pytest.raises(BadInput, match='"15/01/2027" is not a month-first date'):
            importing.read(desk, [path], DateOrder.MONTH_FIRST)


HEADLESS = f"classic,{STAR},2027-01-04\nkids-classic,{KIDS},2027-01-15\nmini,CAT/DOG/SUN\n"
LAYOUTS = {
    "semicolons": CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "a title that names a mode": "Classic boards for January\n\n" + CSV,
    "a title in brackets": "[Draft] January\n" + CSV,
    "a date with a comma": dated(CSV, '"Jan 4, 2027"', "2027-01-15"),
    "dates under another name": CSV.replace("date", "Publish on"),
    "other headings": CSV.replace("mode,letters,date", "Type,Grid,Day"),
    "a weekday and a number": (
        f"Board,Day,Date,Letters,Mode\n1,Mon,2027-01-04,{STAR},classic\n"
        f"2,Fri,2027-01-15,{KIDS},kids-classic\n3,,,CAT/DOG/SUN,mini"
    ),
    "no header": HEADLESS,
    "no header, and a blank column": "," + HEADLESS.replace("\n", "\n,"),
    "workbook": workbook(
        [
            ["January"],
            [],
            [None, " DATE", "Notes", "Letters", "Mode"],
            [None, MONDAY, "x", STAR, "Classic"],
            [],
            [None, dt.datetime.combine(LATER, dt.time()), 3, KIDS, "Kids Classic"],
            [None, None, None, "cat dog sun", "MINI"],
        ]
    ),
    "wrapped json": json.dumps({"schema": 1, "generator": "v2", "Boards": OBJECTS}),
    "fenced json": f"```json\n{JSON_LINES}```",
    "text in any order": (
        f"Jan 4, 2027 classic {STAR.replace('/', ' ')}\n"
        f"{KIDS.replace('/', '')} Kids Classic Fri, 15 Jan 2027\nMini: cat,dog,sun"
    ),
    "text with a title and a header": "Classic boards for January\nMode Letters Date\n" + TEXT,
}


@pytest.mark.parametrize("content", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_boards(content):
    assert boards(content) == WANTED


def test_a_row_of_letters_may_look_like_a_mode_or_a_weekday():
    assert boards("MEGA STAR DOPE KIDS classic\nmini CAT DOG SUN 4 Jan 2027") == [
        ("classic", "MEGA/STAR/DOPE/KIDS", None),
        ("mini", "CAT/DOG/SUN", MONDAY),
    ]


def test_a_sheet_with_no_header_may_start_with_an_undated_board():
    assert boards("\n".join(reversed(HEADLESS.split()))) == WANTED[::-1]


def test_a_generators_lists_and_own_keys_are_kept(desk):
    board = {"mode": "classic", "letters": STAR, "listed": ["STAR"], "id": "g7", "seed": 3}
    sheet = f'mode,letters,listed,bonus\nclassic,{KIDS},"late, line",pets'
    first, second = (desk.review(n).proposal for n in import_(desk, json.dumps(board), sheet).ids)
    kept = json.loads(first.file.text)
    assert (kept["listed"], kept["id"], kept["seed"]) == (["star"], "g7", 3)
    assert (second.payload.listed, second.payload.bonus) == (["late", "line"], ["pets"])


def test_each_bad_row_of_each_file_is_named_and_nothing_is_imported(desk):
    faults = refusal(
        desk,
        CSV,
        CSV + f"clasic,{STAR},,\n\nmini,CAT/DOG,,\n,{STAR},,\nmini,,,\nclassic,{STAR},2027-02-30,",
        JSON_LINES + '{"mode": "mini",\n[1]\n{"mode": "mini", "leters": "CATDOGSUN"}',
        TEXT + f"clasic {STAR}\nmini CAT/DOG/SU\nclassic {STAR} 4/1/27",
        json.dumps([*OBJECTS, 7, OBJECTS[0] | {"schema": 2}]),
        "",
    )
    expected = [
        ("file2, row 5", 'Did you mean "classic"'),
        ("file2, row 7", "needs 9 letters"),
        ("file2, row 8", 'no "mode"'),
        ("file2, row 9", 'no "letters"'),
        ("file2, row 10", "not a date on the calendar"),
        ("file3, line 4", "not valid JSON at column 17"),
        ("file3, line 5", "must be a JSON object"),
        ("file3, line 6", 'Did you mean "letters"'),
        ("file4, line 5", "names no mode"),
        ("file4, line 6", "needs 9 letters"),
        ("file4, line 7", '"4/1/27" is not a date'),
        ("file5, board 4", "must be a JSON object"),
        ("file5, board 5", "newer Handcap"),
        ("file6", "empty"),
    ]
    assert [fault.partition(": ")[0] for fault in faults] == [place for place, _ in expected]
    for fault, (_, cause) in zip(faults, expected, strict=True):
        assert cause in fault


def unpacks_to(size):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"")
        archive.filelist[0].file_size = size
    return content.getvalue()


REFUSED = {
    "misspelt heading": (lambda: CSV.replace("date", "dtae"), 'Did you mean "date"'),
    "counts for words": (lambda: f"mode,letters,listed\nclassic,{STAR},41", "must hold words"),
    "a title with no header": (lambda: "January\n" + TEXT, "start it with #"),
    "a board above the header": (lambda: f"clasic {STAR}\nmode letters\n{TEXT}", "line 1: "),
    "a lost comma": (lambda: f"[\n{JSON_LINES}]", "not valid JSON at line 3"),
    "a date for all": (lambda: json.dumps({"date": "2027-01-04", "boards": []}), "would be lost"),
    "a newer list": (lambda: json.dumps({"schema": 2, "boards": OBJECTS}), "newer Handcap"),
    "only a header": (lambda: "mode,letters\n", "holds no boards"),
    "an empty list": (lambda: "[]", "holds no boards"),
    "a picture": (lambda: b"\x89PNG\x00\x81\x8d", "not a text file or an xlsx workbook"),
    "too large": (lambda: b" " * 20_000_001, "the limit is 20 MB"),
    "too many rows": (lambda: "mode,letters\n" + "a,b\n" * 100_001, "the limit is 100,000"),
    "too many lines": (lambda: "mini CATDOGSUN\n" * 100_001, "the limit is 100,000"),
    "too many json lines": (lambda: "{}\n" * 100_001, "the limit is 100,000"),
    "too many objects": (lambda: json.dumps([{}] * 100_001), "the limit is 100,000"),
    "too long a line": (lambda: "mini " + "1" * 1_000_000, "the limit is 500"),
    "too deep": (lambda: "[" * 21 + "]" * 21, "20 levels"),
    "too large a board": (lambda: json.dumps(OBJECTS[0] | {"by": "x" * 10**6}), "is 1 MB"),
    "gigabytes unpacked": (lambda: unpacks_to(2 * 10**9), "once unpacked"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_would_be_misread_or_is_beyond_a_limit_is_refused(desk, content, cause):
    [fault] = refusal(desk, content())
    assert fault.startswith("file1")
    assert cause in fault


def test_a_second_import_adds_nothing_whatever_became_of_the_boards(desk):
    star, kids, mini = import_(desk, CSV).ids
    assert import_(desk, CSV, TEXT)[:2] == ([], 6)
    desk.keep(desk.review(mini).changed(date=LATER))
    desk.writer.wait()
    approve(desk, star, dt.date(2027, 3, 1))
    replacement = decisions.reject(desk, desk.review(kids), "dull").replacement.id
    assert import_(desk, CSV)[:2] == ([], 3)
    revisions.amend(desk, dt.date(2027, 3, 1), "classic", "lane", Verdict.BONUS, "odd")
    assert import_(desk, CSV)[:2] == ([], 3)
    revisions.reopen(desk, dt.date(2027, 3, 1), "classic")
    assert import_(desk, CSV)[:2] == ([], 3)
    assert set(desk.reviews) == {star, mini, replacement}


def test_the_log_says_how_each_file_was_read(desk, caplog):
    with caplog.at_level("INFO", "editor.desk.proposals"):
        import_(desk, CSV, TEXT)
    assert "Read 3 boards from file1, and could not read 0." in caplog.messages
    assert "Read 3 boards from file2, and could not read 0." in caplog.messages
    assert "Boards read: 6. New, and now in the queue: 3." in caplog.messages


def test_a_board_that_came_under_another_name_is_known_too(desk):
    queued(desk, "theirs")
    assert import_(desk, f"classic {STAR} 2027-01-04")[:2] == ([], 1)
    approve(desk, "theirs")
    assert import_(desk, f"classic {STAR} 2027-01-04")[:2] == ([], 1)


@pytest.mark.parametrize("name", ["../../outside", "..\\..\\outside", "ABSOLUTE"])
def test_an_id_inside_a_file_is_never_used_as_a_file_name(desk, tmp_path, name):
    name = name.replace("ABSOLUTE", str(tmp_path / "outside"))
    [proposal_id] = import_(desk, json.dumps(OBJECTS[0] | {"id": name, "path": name})).ids
    assert proposal_id.startswith("2027-01-04-classic-")
    decisions.reject(desk, desk.review(proposal_id), "dull")
    assert not list(tmp_path.rglob("*outside*"))


def test_nothing_from_a_file_reaches_the_terminal_as_an_escape(desk, capsys):
    nasty, where = "\x1b[2J\x9b\u202e\rx", ["--workspace", str(desk.workspace.root)]
    bad = saved(f"mode,letters\n\x1b[2J,{STAR}")
    good = saved(json.dumps(OBJECTS[0] | {nasty: 1}), "good")
    assert [run(["import", str(path), *where]) for path in (bad, good)] == [2, 0]
    desk.refresh()
    [review] = desk.reviews.values()
    desk.keep(review.noted(nasty, "ada", desk.now()))
    desk.writer.wait()
    desk.claims.hold(review.id, f"{nasty}\nforged", dt.datetime.now(dt.UTC))
    for command in (
        ["queue"],
        ["show", review.id],
        ["approve", review.id, "--accept-warnings", "--editor", nasty],
        ["history", "--date", "2027-01-04", "--mode", "classic"],
    ):
        assert run([*command, *where]) == 0
    shown = "".join(capsys.readouterr())
    assert shown.count("\\x1b[2J") >= 5
    assert shown.replace("\n", "").isprintable()
    assert "\nforged" not in shown


REUSING_THE_FOLDER = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@st.composite
def any_board(draw):
    mode, size = draw(st.sampled_from([("mini", 3), ("kids-classic", 4), ("mega", 5)]))
    row = st.text("AEGIKMNSTU", min_size=size, max_size=size)
    letters = "/".join(draw(st.lists(row, min_size=size, max_size=size)))
    return mode, letters, draw(st.none() | st.dates(dt.date(1900, 1, 1), dt.date(2999, 12, 31)))


@REUSING_THE_FOLDER
@given(
    st.lists(any_board(), min_size=1, max_size=4),
    st.permutations(["mode", "letters", "date"]),
    st.sampled_from([",", ";", "\t", " ", "json"]),
    st.sampled_from(["%Y-%m-%d", "%d %b %Y", "%Y/%m/%d", "%a %d %B %Y"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_any_boards_are_read_back_as_written(wanted, columns, between, date_form, case):
    rows = [
        {"mode": mode, "letters": letters, "date": date.strftime(date_form) if date else ""}
        for mode, letters, date in wanted
    ]
    cells = [columns, *([row[name] for name in columns] for row in rows)]
    text = json.dumps(rows) if between == "json" else "\n".join(map(between.join, cells))
    assert boards(case(text)) == wanted


@REUSING_THE_FOLDER
@given(
    st.sampled_from([*CLEAN.values(), HEADLESS]),
    st.integers(0, 150),
    st.integers(0, 8),
    st.text(',;\t\n"{}[]#/ 0a', max_size=3).map(str.encode) | st.binary(max_size=3),
)
def test_a_damaged_file_is_read_or_refused_in_sentences(text, at, lost, put):
    content = text.encode()[:at] + put + text.encode()[at + lost :]
    try:
        proposals, faults = read_boards(BoardOrigin(saved(content)), BoardReader(), None, Account())
    except BadInput as error:
        proposals, faults = [], [error.message]
    assert proposals or faults
    assert all(fault.startswith("boards") and fault.endswith((".", "?")) for fault in faults)


def test_a_sheet_keeps_its_word_lists_and_a_ladders_target(desk):
    sheet = (
        "Mode,Letters,Listed words,Bonus words,Target\n"
        f"classic,{STAR},star lane,rats,40\nladder,cold,,,warm\n"
    )
    grid, ladder = (proposal.payload for proposal in importing.read(desk, [saved(sheet)]).proposals)
    assert (grid.listed, grid.bonus) == (["lane", "star"], ["rats"])
    assert (ladder.start, ladder.target) == ("cold", "warm")


def test_a_column_that_is_not_read_is_named_unless_it_is_empty(desk):
    sheet = f"Mode,Author,Letters,Spare,\nclassic,Ada,{STAR},,\nmini,,CAT/DOG/SUN,,fun\n"
    result = import_(desk, sheet)
    assert result.report()["ignored_columns"] == ["Author", "column 5"]
    assert result.summary == 'Imported 2 boards. Not read: "Author", "column 5".'
