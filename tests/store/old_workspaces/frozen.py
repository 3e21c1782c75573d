"""The workspaces in tests/fixtures/, which earlier releases made. Never edit one.

They lack the large word lists in approved/lexicons/, which `restore_word_lists` makes again.
"""

import shutil

from editor.store import pins
from editor.store.workspace import Workspace
from editor.words.lexicon import ENABLE_VERSION
from tests.support import CHECKOUT

FIXTURES = CHECKOUT / "tests/fixtures"


def copy_of(name, folder):
    return Workspace(shutil.copytree(FIXTURES / name, folder / name))


def restore_word_lists(workspace, *house_versions):
    """Publishes ENABLE, and these versions from their files in lexicons/house/versions/."""
    versions = pins.Pins(workspace.approved, workspace)
    for version in (ENABLE_VERSION, *house_versions):
        pins.publish(workspace, versions.get(version))
