"""Handcap's entry in Linux's applications menu, by the freedesktop.org Desktop Entry rules."""

import re
import sys
from pathlib import Path

import platformdirs

from editor.messages.errors import Refused
from editor.system.locations import IS_BUNDLE, bundled

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Handcap
Comment=Review daily word puzzles
Exec={command}
TryExec={program}
Icon={icon}
Categories=Office;
StartupWMClass=Handcap
"""


def entry_file() -> Path:
    if sys.platform != "linux":
        message = "Only Linux has this menu. Make a shortcut to handcap-window instead."
        raise Refused("not_linux", message)
    return platformdirs.user_data_path("applications") / "handcap.desktop"


def entry_text(program: Path) -> str:
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", str(program)).replace("%", "%%")
    icon = bundled("resources/icons/handcap.svg")
    values = {"command": f'"{quoted}"', "program": str(program), "icon": str(icon)}
    return _ENTRY.format_map({key: text.replace("\\", "\\\\") for key, text in values.items()})


def window_program() -> Path:
    """`handcap-window`, which is installed beside the command that is running."""
    command = sys.executable if IS_BUNDLE else sys.argv[0]
    return Path(command).resolve().with_name("handcap-window")
