import contextlib
import io
import os
from importlib.util import find_spec

import pytest

from editor.cli.main import run
from tests.release.running import LEFT_OUT, Scratch, find_model, remake_word_lists


def in_process(arguments, folder, variables):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with (
        pytest.MonkeyPatch.context() as patch,
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        patch.chdir(folder)
        for name, value in variables.items():
            if value is None:
                patch.delenv(name, raising=False)
            else:
                patch.setenv(name, value)
        exit_code = run(arguments)
    out.flush()
    return exit_code, out.buffer.getvalue().decode(), err.getvalue()


@pytest.fixture(scope="session")
def word_lists(private_cache, tmp_path_factory):
    return remake_word_lists(in_process, tmp_path_factory.mktemp("lists"))


@pytest.fixture(scope="session")
def model_folder(private_cache, tmp_path_factory):
    found = find_model(in_process, tmp_path_factory.mktemp("model"))
    if isinstance(found, str):
        has_extra = all(map(find_spec, ("numpy", "onnxruntime")))
        if os.environ.get("HANDCAP_REQUIRE_MODEL") or (os.environ.get("CI") and has_extra):
            pytest.fail(found)
        pytest.skip(found)
    return found


@pytest.fixture
def scratch(request, word_lists, tmp_path):
    needs_model = request.node.get_closest_marker("real_model")
    model = request.getfixturevalue("model_folder") if needs_model else None
    yield Scratch(in_process, tmp_path, word_lists, model)
    # Pytest keeps its folders, and these would come to over a gigabyte a run.
    for name in LEFT_OUT:
        for path in list(tmp_path.rglob(name)):
            path.unlink()
