"""Learning a game's format, and serving the game its own shape."""

import json

import pytest

from editor.desk.moving import learning
from editor.desk.proposals import importing
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.qa.verifying import verify
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.exchange.boards.questions import Ambiguous, read_answers
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.site import Folder
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Verdict
from tests.desk.moving.shapes import BONUS, DAY, LISTED, ROWS, SHAPES, save, upper
from tests.desk.shipping import read, ship
from tests.games.bridge.fakes import drop_bridge, install
from tests.support import MONDAY, STAR, approve, puzzle

KEYS = 'keys = { letters = "b", listed = "main", bonus = "more" }'


def configure(desk, text):
    desk.workspace.settings_file.write_text(text)
    desk.refresh()


def learn(desk, name, sample, **answers):
    return learning.learn(desk, save(f"old/{name}", sample), read_answers(**answers))


def written(lesson):
    return json.loads(lesson.example.written)


def table(lesson):
    [form] = lesson.forms
    return form.as_written()


# One file cannot show that these are the same in every file.
CONSTANTS = {f"{DAY}-classic.json": ["version"], f"p_{DAY}.json": ["t"]}


@pytest.mark.parametrize("name", SHAPES)
def test_a_learned_format_writes_the_sample_again_and_serves_a_new_day(desk, site, name):
    lesson = learn(desk, name, SHAPES[name], constants=CONSTANTS.get(name))
    sample = SHAPES[name][0] if isinstance(SHAPES[name], list) else SHAPES[name]
    assert (lesson.example.file, written(lesson)) == (name, sample)
    learning.apply(desk, lesson)
    ours = ship(desk, STAR, mode="classic").read_bytes()
    assert publish(desk, site).copied == [name]
    assert publish(desk, site).unchanged == 1
    result = verify(desk, site)
    assert (result.checked, result.faults) == (1, [])
    board = importing.read(desk, [site / name]).proposals[0].payload.model_dump()
    assert board["listed"] == json.loads(ours)["listed"] == puzzle(desk.workspace)["listed"]
    assert board["bonus"] == json.loads(ours)["bonus"]


def test_paths_may_be_rows_and_columns(desk):
    words = [{"word": "done", "path": [[2, 0], [2, 1], [1, 1], [1, 0]]}]
    sample = {"g": ROWS, "w": words, "x": BONUS}
    assert written(learn(desk, f"{DAY}.json", sample)) == sample


def test_one_file_shows_no_constant_until_a_person_says_so(desk):
    sample = {"g": ROWS, "w": [{"w": w, "votes": 9} for w in LISTED], "x": BONUS, "v": {"n": 2}}
    lesson = learn(desk, f"{DAY}.json", sample)
    assert [question.replies[-1].key for question in lesson.questions] == [
        "key:w[].votes",
        "key:v.n",
    ]
    with pytest.raises(Refused, match=r"Nothing was saved\. 0 of 1 file reproduced"):
        learning.apply(desk, lesson)
    lesson = learn(desk, f"{DAY}.json", sample, constants=["v.n"], drops=["w[].votes"])
    assert lesson.can_be_saved
    assert written(lesson) == sample | {"w": [{"w": word} for word in LISTED]}


def test_keys_that_happen_to_be_on_the_board_are_not_words(desk):
    sample = {"g": ROWS, "meta": {"no": 7, "on": True}, "w": {"star": LISTED, "lane": BONUS}}
    keys = table(learn(desk, f"{DAY}.json", sample))["keys"]
    assert keys == {"letters": "g", "listed": "w.star", "bonus": "w.lane"}


def test_an_id_that_holds_the_date_follows_the_day(desk, site):
    sample = {"slug": "daily-classic-20240305", "g": ROWS, "w": LISTED, "x": BONUS}
    lesson = learn(desk, "2024-03-05-classic.json", sample)
    assert written(lesson) == sample
    learning.apply(desk, lesson)
    ship(desk)
    [name] = publish(desk, site).copied
    assert read(site / name)["slug"] == f"daily-mini-{MONDAY:%Y%m%d}"
    assert verify(desk, site).faults == []


@pytest.mark.parametrize("as_keys", [True, False])
def test_a_numbered_tier_tells_the_lists_apart(desk, as_keys):
    tiers = dict(sorted((dict.fromkeys(LISTED, 1) | dict.fromkeys(BONUS, 2)).items()))
    words = tiers if as_keys else [{"s": word, "tier": tier} for word, tier in tiers.items()]
    sample = {"g": ROWS, "w": words}
    lesson = learning.learn(desk, save(f"old/{DAY}.json", sample), {})
    assert lesson.forms[0].list_format("accepted").verdicts == (1, 2)
    assert written(lesson) == sample


def test_a_score_by_length_is_no_tier(desk):
    sample = {"g": ROWS, "w": {"star": 1, "line": 1, "anile": 2, "elint": 2}}
    assert "listed" in learning.learn(desk, save(f"old/{DAY}.json", sample), {}).forms[0].keys


def test_of_three_lists_the_bonus_one_is_asked_for_too(desk):
    path = save(f"old/{DAY}.json", {"g": ROWS, "a": LISTED, "b": BONUS, "c": ["douce", "doum"]})
    with pytest.raises(Ambiguous) as doubt:
        learning.learn(desk, path, {"listed": "a"})
    assert (doubt.value.key, doubt.value.choices) == ("bonus", ["b", "c"])
    assert written(learning.learn(desk, path, {"listed": "a", "bonus": "b"}))["b"] == BONUS


def test_what_stands_beside_a_word_as_a_key_is_named_if_it_is_not_read(desk):
    sample = {"g": ROWS, "w": dict.fromkeys(LISTED, "A clue"), "x": dict.fromkeys(BONUS, True)}
    assert [*desk.reader.read(sample, BoardOrigin()).unread] == ["w[]"]


def test_a_folder_for_each_day_and_spaced_rows_are_learned(desk):
    sample = {"g": [*map(" ".join, ROWS)], "w": LISTED, "x": BONUS}
    lesson = learning.learn(desk, save("old/2024/03/05/puzzle.json", sample), {})
    assert (lesson.forms[0].file, written(lesson)) == ("{year}/{month}/{day}/puzzle.json", sample)


def test_a_person_settles_a_doubt(desk):
    path = save(f"old/{DAY}.json", {"g": ROWS, "a": ["star", "line"], "b": ["nail", "done"]})
    with pytest.raises(Ambiguous) as doubt:
        learning.learn(desk, path, {})
    assert (doubt.value.key, doubt.value.choices) == ("listed", ["a", "b"])
    keys = learning.learn(desk, path, {"listed": "b"}).forms[0].as_written()["keys"]
    assert (keys["listed"], keys["bonus"]) == ("b", "a")


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ('file = "{date}.json"', "gives mini and classic one name"),
        ('modes = { mini = "classic" }', "gives mini and classic one name"),
        ('file = "{mode}.json"', "two days one name"),
        ('file = "../{date}-{mode}.json"', "outside the folder"),
        ('modes = { mini = ".." }', "outside the folder"),
        ('keys = { listed = "a", bonus = "b" }', "no letters"),
        ('keys = { letters = "a", listed = "b" }', "no bonus"),
        ('keys = { letters = "a", listed = "b", bonus = "b.c" }', "one would be lost"),
        (f"{KEYS}\nconstants = {{ b = 1 }}", "one would be lost"),
        ('keys = { leters = "a" }', 'Did you mean "letters"'),
        ('letters = "columns"', 'letters must be "rows"'),
    ],
)
def test_a_format_that_would_do_harm_is_refused_by_name(desk, site, table, named):
    def attempt():
        configure(desk, f"[game_format]\n{table}")
        publish(desk, site)

    ship(desk)
    with pytest.raises(BadInput, match=named):
        attempt()
    assert not site.exists()


def test_a_long_tile_is_never_run_into_its_row(desk, site):
    tiles = '[grid.modes.classic]\ntiles = ["qu"]\n'
    configure(desk, f'{tiles}[game_format]\nletters = "rows"\n{KEYS}')
    ship(desk, "[QU]ITE/ENAL/DORS/MUCH", mode="classic")
    assert "would lose the QU tile" in publish(desk, site).withheld[0].message
    configure(desk, f'{tiles}[game_format]\nletters = "tiles"\n{KEYS}')
    assert read(site / publish(desk, site).copied[0])["b"][:2] == ["qu", "i"]


def test_a_served_file_that_has_gone_wrong_is_a_fault(desk, site):
    configure(desk, f"[game_format]\n{KEYS}")
    ship(desk)
    [name] = publish(desk, site).copied
    save(site / name, read(site / name) | {"more": ["zebra"]})
    assert verify(desk, site).faults[0].message.startswith("ZEBRA needs Z")


def test_an_amended_puzzle_keeps_the_games_shape_with_no_format(desk, site):
    name = f"{DAY}-classic.json"
    save(site / name, SHAPES[name])
    adopt(desk, site)
    revisions.amend(desk, MONDAY, "classic", "lane", Verdict.BONUS, "too odd")
    assert name in publish(desk, site).copied
    assert read(site / name) == SHAPES[name] | {
        "requiredWords": upper(word for word in LISTED if word != "lane"),
        "bonusWords": upper(sorted([*BONUS, "lane"])),
    }
    assert verify(desk, site).faults == []


def test_an_amendment_reaches_the_games_own_file_whatever_its_name(desk, site):
    original = save(site / f"{DAY}.json", {"g": ROWS, "w": LISTED, "x": BONUS})
    adopt(desk, site)
    revisions.amend(desk, MONDAY, "classic", "lane", Verdict.BONUS, "too odd")
    assert [each.state for each in compare(desk, Folder(site)).differences] == ["stale"]
    assert publish(desk, site).copied == [original.name]
    assert read(original)["x"] == sorted([*BONUS, "lane"])
    assert compare(desk, Folder(site)).differences == []


def test_taking_the_format_away_changes_no_served_file(desk, site):
    configure(desk, f"[game_format]\n{KEYS}")
    ship(desk)
    [name] = publish(desk, site).copied
    served = (site / name).read_bytes()
    configure(desk, "")
    publish(desk, site)
    assert (site / name).read_bytes() == served


def test_a_ladder_is_adopted_and_served_in_its_own_keys(desk, site):
    sample = save(f"old/ladder/{DAY}.json", {"from": "COLD", "to": "WARM", "meta": {"best": 4}})
    learning.apply(desk, learning.learn(desk, sample, {}))
    done = adopt(desk, sample.parent.parent)
    assert (done.adopted, done.verification.faults) == ([f"{DAY}-ladder.json"], [])
    assert publish(desk, site).copied == [f"ladder/{DAY}.json"]
    assert read(site / "ladder" / sample.name) == read(sample)
    assert verify(desk, site).faults == []


def test_a_bridge_takes_other_keys_too(desk, site, monkeypatch):
    install(monkeypatch)
    keys = 'keys = { start = "a", target = "z", words = "g.nodes", links = "g.edges" }'
    configure(desk, f'[bridge_format]\ncase = "upper"\n{keys}')
    drop_bridge(desk.workspace, date=DAY)
    desk.refresh()
    ours = approve(desk, "salt").puzzle
    done = publish(desk, site)
    assert done.withheld == []
    served = read(site / done.copied[-1])
    graph = {"nodes": upper(ours["words"]), "edges": ours["links"]}
    assert served == {"a": "SALT", "z": "MUSIC", "g": graph}
    assert verify(desk, site).faults == []
