"""Finds the second copies that a sync tool leaves of the settings and of theme plans.

These files are changed in place. So if two people each change one before they sync, the tool keeps
one version under the file's own name, and the other under a longer one, such as "handcap 2.toml".
"""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from editor.store.puzzles import DATE_PATTERN, Slot, slot_of
from editor.store.workspace import Workspace, names_in, puzzle_name

_SETTINGS = re.compile(r"handcap.*\.toml", re.IGNORECASE)
# Backups that text editors and git's merge tools leave. They are not a colleague's work.
_BACKUP = re.compile(r"(~|#|\.bak|\.orig)$", re.IGNORECASE)


def of_the_settings(workspace: Workspace) -> list[Path]:
    names = sorted(names_in(workspace.root) - {workspace.settings_file.name})
    return [
        workspace.root / name
        for name in names
        if _SETTINGS.search(name) and not _BACKUP.search(name)
    ]


def of_plans(workspace: Workspace, modes: Collection[str]) -> dict[Slot, list[Path]]:
    # The longest first, so that a plan for classic-xl is not taken for a copy of classic's.
    any_mode = "|".join(map(re.escape, sorted(modes, key=len, reverse=True)))
    plan_name = re.compile(f"{DATE_PATTERN}-(?:{any_mode})")
    copies = defaultdict(list)
    for name in sorted(names_in(workspace.themes)):
        match = plan_name.search(name)
        slot = slot_of(f"{match[0]}.json") if match else None
        if slot and name != puzzle_name(*slot) and not _BACKUP.search(name):
            copies[slot].append(workspace.themes / name)
    return dict(copies)
