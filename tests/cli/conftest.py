import json

import pytest

from editor.cli.main import run


@pytest.fixture
def handcap(workspace, capsys):
    def call(*arguments, code=0, as_json=True):
        shared = ["--workspace", str(workspace.root)]
        if as_json:
            shared.append("--json")
        exit_code = run([*arguments, *shared])
        out, err = capsys.readouterr()
        assert exit_code == code, err
        assert bool(err) is bool(code)
        return json.loads(out) if as_json else out + err

    return call
