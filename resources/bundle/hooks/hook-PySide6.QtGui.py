"""Takes only the Qt plugins that a desk needs. Some of the rest are under the GPL alone."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

WANTED = re.compile(
    r"qwindows|qcocoa|qxcb\.|qoffscreen"  # screens; the PDF export uses the last
    r"|qwayland|xdg-shell|bradient"  # Wayland, with its title bars
    r"|compose|ibus|xdgdesktopportal"  # typing, and Linux's own file dialogs
    r"|qsvg"
)

hiddenimports, plugins, _translations = add_qt6_dependencies(__file__)
binaries = [plugin for plugin in plugins if WANTED.search(Path(plugin[0]).name)]
