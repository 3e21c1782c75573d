"""What has been learned of the team's taste, with a chart of its moves on each board."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from editor.desk.words.style import Style
from editor.ui.widgets import theme
from editor.ui.widgets.basic import STRETCH, column, label, named, styled
from editor.ui.widgets.painting import draw_text, fill_rounded
from editor.ui.widgets.theme import RIGHT

_MOST_BARS = 60
# Sizes in pixels.
_WIDEST_BAR = 22
_AXIS = 28  # the room to the left of the bars
_CAPTION = 18  # the room below them


class MovesChart(QWidget):
    """A bar chart of how many words were moved on each approved board, the latest on the right."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "Moves on each board").setFixedHeight(150)
        self.moves: Sequence[int] = ()

    def show_moves(self, moves: Sequence[int]) -> None:
        self.moves = moves[-_MOST_BARS:]
        self.setAccessibleDescription(", ".join(map(str, self.moves)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        colours = theme.colours()
        plot = self.rect().adjusted(_AXIS, 8, 0, -_CAPTION)
        most = max([*self.moves, 1])
        for count, y in ((most, plot.top()), (0, plot.bottom())):
            painter.fillRect(plot.left(), y, plot.width(), 1, colours.line)
            draw_text(painter, QRect(0, y - 8, _AXIS - 6, 16), str(count), colours.muted, 11, RIGHT)
        step = min(plot.width() / max(len(self.moves), 1), _WIDEST_BAR)
        for place, count in enumerate(self.moves):
            height = max(round(plot.height() * count / most), 2)
            left = plot.left() + round(place * step)
            top = plot.bottom() + 1 - height
            fill_rounded(painter, QRect(left, top, round(step * 0.75), height), colours.accent, 1)
        below = QRect(plot.left(), plot.bottom() + 2, plot.width(), _CAPTION - 2)
        caption = "Words moved on each approved board, the oldest first"
        draw_text(painter, below, caption, colours.muted, 11)


class TastePage(QFrame):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "card", "The team's taste")
        self.summary = label(wrap=True)
        self.habits = label(role="muted", wrap=True)
        self.trend = label(role="caption", wrap=True)
        self.chart = MovesChart()
        parts = self.summary, self.habits, self.trend, self.chart, STRETCH
        self.setLayout(column(*parts, spacing=10, margins=(16, 14, 16, 12)))

    def show_style(self, style: Style) -> None:
        self.summary.setText(style.summary)
        self.habits.setText("\n".join(style.habits))
        self.trend.setText(style.trend)
        self.chart.show_moves([moves for _, moves in style.reviewed])
        self.chart.setVisible(bool(style.reviewed))
