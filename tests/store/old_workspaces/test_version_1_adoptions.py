"""A workspace made by 0.6.0, which adopted a numbered game, a file of several days and an index."""

import datetime as dt
import json

import pytest

from editor.desk.core.desk import Desk
from editor.desk.schedule.publishing import publish
from editor.messages.errors import BadInput
from tests.desk.shipping import read
from tests.store.old_workspaces.frozen import copy_of, restore_word_lists
from tests.support import CHECKOUT

NUMBERED = CHECKOUT / "tests/cases/sites/numbered"


@pytest.fixture
def desk(tmp_path):
    workspace = copy_of("workspace-0.6.0", tmp_path)
    restore_word_lists(workspace)
    return Desk(workspace, now=lambda: dt.datetime(2027, 1, 1, tzinfo=dt.UTC))


def test_its_site_is_served_whole_from_the_workspace_alone(desk, tmp_path):
    site = tmp_path / "site"
    assert publish(desk, site).faults == []
    assert (site / "round-72.json").read_bytes() == (NUMBERED / "round-72.json").read_bytes()
    assert json.loads((site / "round-71.json").read_text("utf-16")) == read(
        NUMBERED / "round-71.json"
    )
    assert read(site / "contents.json") == read(NUMBERED / "contents.json")
    assert (site / "minis.json").read_text().splitlines()[1] == (
        ' {"on": "2026-12-30", "face": "GRESTEALN", "find": ["GREEN", "TREE"], '
        '"spare": ["ERG", "SALT"]},'
    )


def test_nothing_is_published_while_an_adoption_is_damaged(desk, tmp_path):
    [path] = desk.workspace.adopted.iterdir()
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(BadInput, match=path.name):
        publish(desk, tmp_path / "site")
    assert not (tmp_path / "site").exists()
