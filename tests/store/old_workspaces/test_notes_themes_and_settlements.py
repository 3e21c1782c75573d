"""A workspace with signed notes, themes, settled conflicts and a team's mode opens whole."""

import datetime as dt
import json

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import slot_history
from editor.desk.schedule.publishing import publish
from tests.desk.shipping import faults
from tests.store.old_workspaces.frozen import copy_of, restore_word_lists

DAY = dt.date(2099, 1, 5)


@pytest.fixture
def desk(tmp_path):
    workspace = copy_of("workspace-0.3.0", tmp_path)
    restore_word_lists(workspace)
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
