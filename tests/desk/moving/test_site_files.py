"""A game's other files: templates write them, and those that nothing keeps up are named."""

import datetime as dt

import pytest

from editor.desk.moving import learning, starters
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.desk.site.templated import UNFINISHED
from editor.exchange.site import Folder
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Verdict
from tests.desk.copies import second_copy
from tests.desk.moving.games import FIRST, each, move, new_day, old_days, up, write
from tests.desk.shipping import read, set_house

DAYS = old_days(["classic"])
NEXT = DAYS[-1].date + dt.timedelta(1)
GAME = each(lambda day: f"p{day.number}.json", lambda day: {"on": str(day.date)})


def declare(desk, file, text):
    write(desk.workspace.root, {"templates/t.j2": text})
    add_table(desk, f'file = "{file}"\ntemplate = "templates/t.j2"')


def add_table(desk, lines):
    with desk.workspace.settings_file.open("a") as settings:
        settings.write(f"\n[[site_files]]\n{lines}\n")
    desk.refresh()


@pytest.fixture
def moved(desk, site):
    move(desk, write(site, GAME(DAYS)))


def test_a_template_sees_the_published_puzzles_with_their_numbers(desk, site, moved):
    declare(desk, "latest.json", '{"count": {{ puzzles[-1].number }}}')
    assert [each.state for each in compare(desk, Folder(site)).differences] == ["missing"]
    new_day(desk, NEXT, "classic")
    assert publish(desk, site).copied == ["p76.json", "latest.json"]
    assert read(site / "latest.json") == {"count": 76}
    assert compare(desk, Folder(site)).differences == []


def test_an_index_tells_of_no_day_that_is_not_due(desk, site, moved, clock):
    declare(desk, "all.json", '{{ puzzles|map(attribute="file")|list }}')
    new_day(desk, clock.time.date() + dt.timedelta(40), "classic")
    publish(desk, site)
    assert read(site / "all.json") == [f"p{day.number}.json" for day in DAYS]


def test_an_index_does_not_list_a_puzzle_that_is_withheld(desk, site, moved):
    declare(desk, "latest.json", '{"count": {{ puzzles[-1].number }}}')
    set_house(desk, "grades", new_day(desk, NEXT, "classic").listed[0], "blocked")
    assert [note.file for note in publish(desk, site).faults] == ["p76.json"]
    assert read(site / "latest.json") == {"count": 75}


def test_a_name_with_a_number_is_written_for_each_puzzle(desk, site, moved):
    declare(desk, "hints/{number:04}.txt", "{{ puzzle.listed|length }} words")
    assert len(publish(desk, site).copied) == len(DAYS)
    assert (site / "hints/0071.txt").read_text() == "7 words"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"count": {{ puzzles[-1].number }}', "JSON"),
        ("{{ puzzles[-1].numbre }}", "numbre"),
        (f'{{"count": 75 {UNFINISHED}}}', "must finish"),
    ],
)
def test_a_faulty_template_writes_nothing_and_stops_no_puzzle(desk, site, moved, text, cause):
    declare(desk, "latest.json", text)
    new_day(desk, NEXT, "classic")
    result = publish(desk, site)
    assert result.copied == ["p76.json"]
    [fault] = result.faults
    assert (fault.file, cause in fault.message) == ("latest.json", True)


@pytest.mark.parametrize(
    "file", ["../latest.json", "/latest.json", "lexicons/a.json", ".handcap-a"]
)
def test_a_template_cannot_write_outside_the_folder_or_over_handcaps_files(desk, moved, file):
    with pytest.raises(BadInput, match="site_files"):
        declare(desk, file, "{}")


def test_a_template_replaces_the_games_own_file_only_if_it_reproduces_it(desk, site, moved):
    write(site, {"latest.json": {"count": 75, "motd": "Hello"}})
    declare(desk, "latest.json", '{"count": {{ puzzles[-1].number }}}')
    with pytest.raises(Refused, match="motd"):
        learning.apply(desk, learning.learn(desk, site, {}))
    new_day(desk, NEXT, "classic")
    [fault] = publish(desk, site).faults
    assert '"motd"' in fault.message
    assert read(site / "latest.json") == {"count": 75, "motd": "Hello"}

    text = '{"count": {{ puzzles[-1].number }}, "motd": "Hello"}'
    write(desk.workspace.root, {"templates/t.j2": text})
    assert publish(desk, site).copied == ["latest.json"]
    assert read(site / "latest.json") == {"count": 76, "motd": "Hello"}


def test_a_copy_that_has_not_synced_cannot_take_an_index_back(desk, site, moved):
    declare(desk, "latest.json", '{"count": {{ puzzles[-1].number }}}')
    _, stale = second_copy(desk)
    new_day(desk, NEXT, "classic")
    publish(desk, site)
    assert "Sync" in publish(stale, site).faults[0].message
    assert read(site / "latest.json") == {"count": 76}


def test_a_file_that_lists_puzzles_is_named_until_the_team_says_who_keeps_it(desk, site, moved):
    write(site, {"archive.html": " ".join(f"<a href=p{day.number}.json>" for day in DAYS)})
    write(site, {"about.html": "<p>Since 2024", "config.json": {"sound": True}})
    result = publish(desk, site)
    assert ([each.file for each in result.unkept], result.faults) == (["archive.html"], [])
    new_day(desk, NEXT, "classic")
    assert [note.file for note in publish(desk, site).faults] == ["archive.html"]
    add_table(desk, 'file = "archive.html"\nkept_elsewhere = true')
    result = publish(desk, site)
    assert (result.unkept, result.faults) == ([], [])


def test_a_withdrawn_word_in_an_unkept_file_is_a_difference(desk, site, moved):
    write(site, {"answers.json": {str(day.date): up(day.bonus) for day in DAYS}})
    set_house(desk, "grades", "pial", "blocked")
    revisions.amend(desk, FIRST, "classic", "pial", Verdict.DISCARD, "unkind")
    publish(desk, site)
    [difference] = compare(desk, Folder(site)).differences
    assert difference.message.startswith("answers.json")


@pytest.mark.parametrize(
    "index",
    [
        lambda days: {"latest": days[-1].number, "version": 2},
        lambda days: {str(day.date): f"p{day.number}.json" for day in days},
        lambda days: [str(day.date) for day in days[:-4:-1]],
    ],
    ids=["a pointer", "keyed by date", "the last three"],
)
@pytest.mark.parametrize("is_behind", [False, True])
def test_a_starter_keeps_an_index_up_even_one_that_fell_behind(desk, site, moved, index, is_behind):
    write(site, {"index.json": index(DAYS)})
    days = [*DAYS, new_day(desk, NEXT, "classic")]
    if is_behind:
        publish(desk, site)
    move(desk, site)
    assert publish(desk, site).faults == []
    assert read(site / "index.json") == index(days)


@pytest.mark.parametrize(
    "index",
    [
        {"latest": 75, "built": "2026-11-01T23:14:15Z"},
        {"latest": 75, "letters": DAYS[-1].tiles.upper()},
        {"days": [str(day.date) for day in DAYS[:3]]},
    ],
)
def test_a_starter_that_only_copies_a_changing_value_is_refused(desk, site, index):
    adopt(desk, write(site, GAME(DAYS) | {"index.json": index}))
    [starter] = learning.learn(desk, site, {}).starters
    starters.save(desk, starter)
    with pytest.raises(Refused, match="must finish"):
        learning.apply(desk, learning.learn(desk, site, {}))


@pytest.mark.parametrize(
    "index",
    [
        [f"{day.date:%d.%m.%Y}" for day in DAYS],
        [f"{day.date.month}/{day.date.day}/{day.date.year}" for day in DAYS],
        {"upTo": f"{DAYS[-1].date:%A, %B} {DAYS[-1].date.day}nd, 2026"},
        {"board": " ".join(DAYS[-1].tiles.upper()), "next": "soon"},
        {"count": len(DAYS)},
    ],
)
def test_an_index_is_named_however_it_speaks_of_the_puzzles(desk, site, moved, index):
    write(site, {"other.json": index})
    new_day(desk, NEXT, "classic")
    assert [note.file for note in publish(desk, site).faults] == ["other.json"]


def test_a_file_beside_each_day_is_no_puzzle_and_is_named(desk, site):
    clues = {f"{day.date}/clues.json": dict.fromkeys(day.bonus, "A clue") for day in DAYS}
    move(desk, write(site, each(lambda day: f"{day.date}/board.json")(DAYS) | clues))
    new_day(desk, NEXT, "classic")
    assert [note.file for note in publish(desk, site).faults] == [f"{DAYS[-1].date}/clues.json"]
    set_house(desk, "grades", "pial", "blocked")
    revisions.amend(desk, FIRST, "classic", "pial", Verdict.DISCARD, "unkind")
    assert "PIAL" in dict(publish(desk, site).faults)[f"{FIRST}/clues.json"]


def test_todays_copy_is_never_a_day_that_has_not_begun(desk, site, clock):
    clock.time = dt.datetime.combine(DAYS[-1].date, dt.time(12), dt.UTC)
    files = GAME(DAYS)
    move(desk, write(site, files | {"today.json": files["p75.json"]}))
    new_day(desk, NEXT, "classic")
    assert publish(desk, site).copied == ["p76.json"]
    clock.time += dt.timedelta(1)
    assert publish(desk, site).copied == ["today.json"]
    assert read(site / "today.json") == read(site / "p76.json")


OWN_FILE = """{"on": "{{ puzzle.date }}", "face": "{{ puzzle.tiles|join|upper }}",
"find": {{ puzzle.listed|map("upper")|list }}, "spare": {{ puzzle.bonus|map("upper")|list }}"""


def test_an_adopted_file_follows_the_other_days_that_its_template_tells_of(desk, site):
    def more(day):
        return {"on": str(day.date), "isLast": day is DAYS[-1]}

    adopt(desk, write(site, each(lambda day: f"p{day.number}.json", more)(DAYS)))
    declare(desk, "p{number}.json", OWN_FILE + ', "isLast": {{ puzzle == puzzles[-1] }}}')
    with desk.workspace.settings_file.open("a") as settings:
        settings.write('first_day = "2026-08-20"\n')
    desk.refresh()
    assert publish(desk, site).copied == []
    new_day(desk, NEXT, "classic")
    assert publish(desk, site).copied == ["p75.json", "p76.json"]
    assert [read(site / f"p{number}.json")["isLast"] for number in (75, 76)] == [False, True]
    assert compare(desk, Folder(site)).differences == []


def test_a_template_cannot_put_a_new_day_over_another_days_only_file(desk, site):
    files = each(lambda day: f"{day.date:%a}.json", lambda day: {"on": str(day.date)})(DAYS)
    adopt(desk, write(site, files))
    assert learning.learn(desk, site, {}).starters == []
    declare(desk, "{weekday_short}.json", OWN_FILE + "}")
    new_day(desk, FIRST + dt.timedelta(7), "classic")
    result = publish(desk, site)
    assert (result.copied, "would leave the puzzle" in result.faults[0].message) == ([], True)
    assert read(site / "Thu.json") == files["Thu.json"]
    assert compare(desk, Folder(site)).differences != []
