"""What becomes of a game's own files once they are adopted."""

import datetime as dt
import json
import shutil

import pytest

from editor.desk.qa import revisions, why
from editor.desk.qa.adopting import adopt
from editor.desk.reports import as_served
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.exchange.site import Folder
from editor.words.verdict import Verdict
from tests.desk.moving.games import FIRST, each, move, new_day, old_days, plain, up, write
from tests.desk.shipping import discard, read, set_house, ship

DAYS = old_days(["classic"])
DAY = dt.timedelta(1)
NEXT = DAYS[-1].date + DAY
NAME = f"{FIRST}.json"


def game(more=lambda day: {}):
    return each(lambda day: f"{day.date}.json", more)(DAYS)


def withdraw(desk, word):
    set_house(desk, "grades", word, "blocked")
    revisions.amend(desk, FIRST, "classic", word, Verdict.DISCARD, "unkind")


def test_a_file_is_served_as_its_own_bytes(desk, site, tmp_path):
    write(site, game())
    content = b"\xef\xbb\xbf" + json.dumps(plain(DAYS[0]), indent="\t").encode() + b"\r\n"
    (site / NAME).write_bytes(content)
    adopt(desk, site)
    publish(desk, tmp_path / "mirror")
    assert (tmp_path / "mirror" / NAME).read_bytes() == content


def test_a_withdrawn_word_leaves_all_that_follows_from_it_and_nothing_else_changes(desk, site):
    def more(day):
        return {
            "theme": f"About {day.listed[0]}",
            "themeWords": up(day.listed[:2]),
            "wordCount": len(day.listed),
            "author": f"Setter {day.tiles[0]}",
        }

    adopt(desk, write(site, game(more)))
    before = (site / NAME).read_text()
    withdraw(desk, "lane")
    assert publish(desk, site).copied == [NAME]
    after = before.replace('    "LANE",\n', "")
    assert (site / NAME).read_text() == after.replace('"wordCount": 7', '"wordCount": 6')
    assert compare(desk, Folder(site)).differences == []


def test_a_withdrawn_word_under_a_key_of_the_games_own_is_a_fault(desk, site):
    adopt(desk, write(site, game(lambda day: {"longest": max(day.listed, key=len)})))
    withdraw(desk, "stain")
    result = publish(desk, site)
    assert (result.copied, '"longest" is still STAIN' in result.faults[0].message) == ([NAME], True)
    assert compare(desk, Folder(site)).differences != []
    write(site, {NAME: read(site / NAME) | {"longest": "lane"}})
    adopt(desk, site)
    assert (publish(desk, site).faults, read(site / NAME)["longest"]) == ([], "lane")


def test_a_file_that_was_changed_by_hand_is_kept(desk, site):
    move(desk, write(site, game()))
    write(site, {NAME: plain(DAYS[0]) | {"sponsor": "Acme"}})
    withdraw(desk, "pial")
    result = publish(desk, site)
    assert result.copied == []
    assert '"sponsor"' in result.faults[0].message

    adopt(desk, site)
    assert publish(desk, site).copied == [NAME]
    assert read(site / NAME) == plain(DAYS[0]) | {"spare": ["ANIL", "ETNA"], "sponsor": "Acme"}


def test_a_day_that_the_games_own_tool_added_to_its_one_file_is_not_lost(desk, site):
    def one_file(days):
        return {"all.json": [{"on": str(day.date), **plain(day)} for day in days]}

    move(desk, write(site, one_file(DAYS[:-1])))
    write(site, one_file(DAYS))
    days = [*DAYS, new_day(desk, NEXT, "classic")]
    assert publish(desk, site).copied == []
    assert adopt(desk, site).adopted == [f"{DAYS[-1].date}-classic.json"]
    assert publish(desk, site).faults == []
    assert read(site / "all.json") == one_file(days)["all.json"]


def test_a_list_by_position_takes_no_day_after_a_gap(desk, site):
    move(desk, write(site, {"all.json": [*map(plain, DAYS)]}), {"first_day": str(FIRST)})
    later = new_day(desk, NEXT + DAY, "classic")
    result = publish(desk, site)
    assert (result.copied, len(result.faults)) == ([], 1)
    missing = ship(desk, "SLAN/TERI/PODE/MUCH", NEXT, "classic")
    assert publish(desk, site).faults == []
    assert [each["face"] for each in read(site / "all.json")[-2:]] == [
        "".join(read(missing)["letters"]).upper(),
        later.tiles.upper(),
    ]


def test_a_list_of_refused_words_gets_discards_and_never_bonus_words(desk, site):
    move(desk, write(site, game(lambda day: {"banned": ["DOPE"]})), {"refused": "banned"})
    ours = read(ship(desk, "PERS/LATG/SINE/TERS", NEXT, "classic", [discard("plate")]))
    publish(desk, site)
    new = read(site / f"{NEXT}.json")
    assert "PLATE" in new["banned"]
    assert (new["spare"], set(new["banned"]) & set(new["spare"])) == (up(ours["bonus"]), set())


def test_a_refused_word_can_be_amended_in(desk, site):
    move(desk, write(site, game(lambda day: {"banned": ["DOPE"]})), {"refused": "banned"})
    revisions.amend(desk, FIRST, "classic", "dope", Verdict.BONUS, "players asked")
    assert publish(desk, site).faults == []
    assert (read(site / NAME)["banned"], "DOPE" in read(site / NAME)["spare"]) == ([], True)
    assert why.why(desk, "dope", FIRST, "classic").explanation.answer == "bonus"


def test_qa_is_told_that_a_game_with_one_list_refuses_bonus_words(desk, site):
    files = {f"{day.date}.json": {"face": day.tiles, "find": day.listed} for day in DAYS}
    move(desk, write(site, files), {"listed": "find"})
    word = new_day(desk, NEXT, "classic").bonus[0]
    answer = why.why(desk, word, NEXT, "classic")
    answer = as_served.as_served(desk, answer, as_served.ServedFiles())
    assert answer.explanation.answer == "not_accepted"


@pytest.mark.parametrize("name", ["{}.json", "{}-classic.json"])
def test_an_adoption_that_recorded_no_files_is_named_until_it_is_done_again(desk, site, name):
    """Up to version 0.5.0, adoption recorded only each puzzle."""
    files = each(lambda day: name.format(day.date))(DAYS)
    adopt(desk, write(site, files))
    shutil.rmtree(desk.workspace.adopted)
    assert publish(desk, site).faults == []
    withdraw(desk, "pial")
    assert "Adopt this folder again" in publish(desk, site).faults[0].message
    assert compare(desk, Folder(site)).differences != []
    assert read(site / name.format(FIRST)) == plain(DAYS[0])
    assert adopt(desk, site).left_out == []
    assert publish(desk, site).faults == []
    assert read(site / name.format(FIRST)) == plain(DAYS[0]) | {"spare": ["ANIL", "ETNA"]}


@pytest.mark.parametrize("name", ["{}.json", "{}-classic.json"])
def test_a_new_day_beside_unrecorded_files_is_not_called_well(desk, site, name):
    adopt(desk, write(site, each(lambda day: name.format(day.date))(DAYS)))
    shutil.rmtree(desk.workspace.adopted)
    day = new_day(desk, NEXT, "classic")
    assert "Adopt this folder again" in publish(desk, site).faults[0].message
    assert compare(desk, Folder(site)).differences != []
    if name != "{}.json":  # There, it stands where the game looks, and cannot be read.
        (site / name.format(NEXT)).unlink()
    move(desk, site)
    assert publish(desk, site).faults == []
    assert read(site / name.format(NEXT)) == plain(day)


@pytest.mark.parametrize("has_definitions", [False, True])
def test_wordnets_notice_goes_with_definitions(desk, site, has_definitions):
    def more(day):
        return {"find": [{"w": word, "definition": f"what {word} is"} for word in up(day.listed)]}

    move(desk, write(site, game(more) if has_definitions else game()))
    assert publish(desk, site).copied == []
    new_day(desk, NEXT, "classic")
    assert ("WORDNET-LICENSE.txt" in publish(desk, site).copied) is has_definitions
    if has_definitions:
        assert "Princeton University" in (site / "WORDNET-LICENSE.txt").read_text()


def test_enable_is_credited_in_its_list(desk, site):
    ship(desk)
    publish(desk, site)
    [word_list] = site.glob("lexicons/*.json")
    assert "ENABLE" in read(word_list)["credit"]


def test_a_dry_run_shows_each_days_fate_and_writes_nothing(desk, site, clock):
    clock.time = dt.datetime.combine(NEXT, dt.time(1), dt.UTC)
    move(desk, write(site, game()))
    withdraw(desk, "pial")
    new_day(desk, NEXT, "classic")
    ship(desk, "ZINC/TERA/SLOP/DUMB", NEXT + DAY, "classic")
    set_house(desk, "grades", "zinc", "blocked")
    before = {path: path.read_bytes() for path in site.rglob("*")}
    dry = publish(desk, site, dry_run=True)
    assert {path: path.read_bytes() for path in site.rglob("*")} == before
    assert [(r.first, r.last, r.state) for r in dry.rows(desk) if r.mode == "Classic"] == [
        (FIRST, FIRST, "changed"),
        (NEXT, NEXT, "new"),
        (NEXT + DAY, NEXT + DAY, "withheld"),
        (NEXT + 2 * DAY, NEXT + 3 * DAY, "no puzzle"),
    ]
    assert publish(desk, site).report() == dry.report()
