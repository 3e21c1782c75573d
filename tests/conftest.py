import os
import sys

import pytest
from hypothesis import settings

from editor.desk.core.desk import Desk
from editor.games.context import Context
from editor.store.settings import new_seed
from editor.store.workspace import Workspace
from editor.system.locations import bundled
from editor.ui.display import missing_packages
from editor.words.vocabulary import load_vocabulary
from tests.support import Clock

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # With no screen, Qt does not ask Windows for its fonts.
    os.environ["QT_QPA_FONTDIR"] = str(bundled("resources/fonts"))
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError:
    if os.environ.get("CI"):
        raise
    collect_ignore = ["ui"]

    def pytest_terminal_summary(terminalreporter):
        packages = " ".join(missing_packages())
        terminalreporter.write_line(f"The window's tests did not run: Qt needs {packages}")
else:
    pytest_plugins = ["pytestqt.plugin"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "own_seed: workspaces get random seeds, as users' do")


@pytest.fixture(scope="session", autouse=True)
def private_cache(pytestconfig):
    """In pytest's own cache folder, so that a second run need not rebuild the word tables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDCAP_CACHE_DIR", str(pytestconfig.cache.mkdir("handcap")))
        yield


@pytest.fixture(autouse=True)
def private_user(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDCAP_USER_DIR", str(tmp_path / "user"))
    monkeypatch.delenv("HANDCAP_WORKSPACE", raising=False)
    monkeypatch.delenv("HANDCAP_EDITOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def same_seed():
    """Gives every workspace one seed, so that a test meets the same boards each time.

    It lasts for the whole run, so that it also holds in fixtures that several tests share.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("editor.store.settings.new_seed", lambda: 0)
        yield


@pytest.fixture(autouse=True)
def own_seed(request, monkeypatch):
    if request.node.get_closest_marker("own_seed"):
        monkeypatch.setattr("editor.store.settings.new_seed", new_seed)


@pytest.fixture(scope="session")
def vocabulary(private_cache):
    return load_vocabulary()


@pytest.fixture(scope="session")
def context(vocabulary):
    return Context(vocabulary)


@pytest.fixture
def workspace(tmp_path):
    made = Workspace(tmp_path / "workspace")
    made.initialise()
    return made


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def desk(workspace, clock):
    made = Desk(workspace, "ada", now=clock)
    yield made
    made.writer.wait()
