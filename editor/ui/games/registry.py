"""Each game's widgets, by the game's name.

They are imported when first asked for, so that a team waits only for the games that it plays.
"""

from editor.ui.games.base import Panel, PuzzleView


def panel_type(game: str) -> type[Panel]:
    """The panel in which a board of this game is reviewed."""
    match game:
        case "grid":
            from editor.ui.games.grid.panel import GridPanel

            return GridPanel
        case "ladder":
            from editor.ui.games.ladder.panel import LadderPanel

            return LadderPanel
        case "bridge":
            from editor.ui.games.bridge.panel import BridgePanel

            return BridgePanel
    raise KeyError(game)


def puzzle_view_type(game: str) -> type[PuzzleView]:
    """The widget on which an approved puzzle of this game is drawn and played."""
    match game:
        case "grid":
            from editor.ui.games.grid.puzzle_view import GridView

            return GridView
        case "ladder":
            from editor.ui.games.ladder.puzzle_view import LadderView

            return LadderView
        case "bridge":
            from editor.ui.games.bridge.puzzle_view import BridgeView

            return BridgeView
    raise KeyError(game)
