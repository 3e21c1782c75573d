"""Each game's widgets, by the game's name."""

from collections.abc import Mapping

from editor.ui.games.base import Panel, PuzzleView
from editor.ui.games.bridge.panel import BridgePanel
from editor.ui.games.bridge.puzzle_view import BridgeView
from editor.ui.games.grid.panel import GridPanel
from editor.ui.games.grid.puzzle_view import GridView
from editor.ui.games.ladder.panel import LadderPanel
from editor.ui.games.ladder.puzzle_view import LadderView

PANELS: Mapping[str, type[Panel]] = {
    "grid": GridPanel,
    "ladder": LadderPanel,
    "bridge": BridgePanel,
}
PUZZLE_VIEWS: Mapping[str, type[PuzzleView]] = {
    "grid": GridView,
    "ladder": LadderView,
    "bridge": BridgeView,
}
