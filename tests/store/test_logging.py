"""What the store logs for --verbose: what was chosen, read and written."""

import logging

import pytest

from editor.desk.core.desk import Desk
from editor.messages.errors import Refused
from editor.store.lock import Lock
from editor.store.workspace import find_workspace
from tests.support import approve, drop


@pytest.fixture(autouse=True)
def verbose(caplog):
    caplog.set_level(logging.INFO, "editor")


def test_it_says_what_was_chosen_read_and_written_but_never_the_seed(workspace, caplog):
    workspace.settings_file.write_text("seed = 987654321")
    drop(workspace)
    approve(Desk(find_workspace(workspace.root)))
    assert {
        f"Using the workspace {workspace.root}, because it was asked for.",
        f"Reading the settings from {workspace.settings_file}.",
        "Read the proposals: 1 in all, 1 new or changed.",
        f"Created {workspace.approved / '2027-01-04-classic.json'}.",
        f"Removed {workspace.proposal_file('star')}.",
        "Read the records: 1 in all, and 0 unreadable.",
    } <= set(caplog.messages)
    assert "987654321" not in caplog.text


def test_a_refresh_that_finds_nothing_new_logs_nothing(workspace, caplog):
    drop(workspace)
    desk = Desk(workspace)
    caplog.clear()
    desk.refresh()
    assert caplog.messages == []


def test_only_a_lock_that_is_taken_is_waited_for(tmp_path, caplog):
    with Lock(tmp_path / "lock", 0).held():
        assert caplog.messages == []
        with pytest.raises(Refused), Lock(tmp_path / "lock", 0).held():
            pass
    assert caplog.messages == [f"Waiting up to 0 seconds for the lock, {tmp_path / 'lock'}."]
