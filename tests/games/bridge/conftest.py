"""Fixtures for the bridge's tests."""

import json

import pytest

from editor.cli.main import run
from tests.games.bridge.fakes import drop_bridge, install
from tests.support import approve


@pytest.fixture
def fake(monkeypatch):
    install(monkeypatch)


@pytest.fixture
def handcap(workspace, capsys):
    def call(*arguments, code=0, as_json=True):
        json_flag = ["--json"] if as_json else []
        exit_code = run([*arguments, "--workspace", str(workspace.root), *json_flag])
        out, err = capsys.readouterr()
        assert exit_code == code, out + err
        return json.loads(out) if as_json else out + err

    return call


@pytest.fixture
def salt(fake, desk):
    """Queues SALT to MUSIC. Gives a function that applies any edits and evaluates the board."""
    drop_bridge(desk.workspace)
    desk.refresh()

    def board(*edits):
        for edit in edits:
            desk.edit_and_save("salt", edit)
        return desk.evaluate(desk.review("salt"))

    return board


@pytest.fixture
def published(salt, desk):
    record = approve(desk, "salt")
    return desk.archive.published(record.date, "bridge")
