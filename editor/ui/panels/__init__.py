"""Each game's review panel, by the game's name."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAction

from editor.ui.controller import Controller
from editor.ui.panels.base import Panel
from editor.ui.panels.grid.panel import GridPanel

PANELS: dict[str, Callable[[Controller, Mapping[str, QAction]], Panel]] = {"grid": GridPanel}
