"""Each game's widgets, in a package named for it: `panel.PANEL` and `stage.STAGE`."""

from importlib import import_module

from editor.ui.panels.base import Panel, Stage


def panel_class(game: str) -> type[Panel]:
    found: type[Panel] = import_module(f"{__name__}.{game}.panel").PANEL
    return found


def stage_class(game: str) -> type[Stage]:
    found: type[Stage] = import_module(f"{__name__}.{game}.stage").STAGE
    return found
