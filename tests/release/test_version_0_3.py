"""A workspace with each thing that 0.3.0 first stored. It must always open, so never edit it."""

import datetime as dt
import json
import shutil

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import slot_history
from editor.desk.schedule.publishing import publish
from editor.store import pins
from editor.store.workspace import Workspace
from editor.words.lexicon import load_enable
from tests.desk.shipping import faults
from tests.support import CHECKOUT

DAY = dt.date(2099, 1, 5)


@pytest.fixture
def desk(tmp_path):
    workspace = Workspace(
        shutil.copytree(CHECKOUT / "tests/fixtures/workspace-0.3.0", tmp_path / "w")
    )
    pins.publish(workspace, load_enable())  # It is left out for its size.
    return Desk(workspace, now=lambda: dt.datetime.combine(DAY, dt.time(), dt.UTC))


def test_notes_themes_and_house_lists_open_whole(desk):
    assert (desk.problems, desk.conflicts, faults(desk)) == ([], [], [])
    notes = {note.editor: note.text for note in desk.review("noted").draft.notes}
    assert notes == {"ada": "Not green.", "pat": "Not tree."}
    assert desk.review("themed").theme.words == ("cupid", "heart")
    assert [theme.title for theme in desk.plans.themes.values()] == ["Winter"]
    vocabulary = desk.context.vocabulary
    assert vocabulary.definition("lane").startswith("where we bowl")
    assert vocabulary.facts("knife").grade == "grim"


def test_settled_conflicts_stay_settled_and_in_the_history(desk):
    events = slot_history.history(desk, DAY, "mini")
    assert [event.editor for event in events if "overruled" in event.summary] == ["ada"]
    assert "boar" not in desk.archive.published(DAY, "mini").words
    [settled] = slot_history.history(desk, DAY + dt.timedelta(days=1), "mini")
    assert settled.action == "settle"


def test_a_teams_mode_is_published_in_its_format(desk, tmp_path):
    assert publish(desk, tmp_path / "www").withheld == []
    served = json.loads((tmp_path / "www/quick/2099-01-05.json").read_bytes())
    assert (served["board"]["tiles"][0], "quit" in served["required"]) == ("qu", True)
