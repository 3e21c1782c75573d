"""The cap's slider, with the words on each side of its cut."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from editor.games.grid.state import BoardState
from editor.ui.widgets.basic import Button, ElidedLabel, column, label, named, row
from editor.ui.widgets.theme import RIGHT


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The cap never acts unasked, and scrolling past it is not asking.


class CapControl(QWidget):
    slid = Signal(int, bool)  # the position, and whether it continues a drag

    def __init__(self, trim: QAction) -> None:
        super().__init__()
        self._dragged = False
        self.count = ElidedLabel("caption")
        self.count.hold_room_for("0,000 listed · band 00–000")
        self.slider = named(_Slider(Qt.Orientation.Horizontal), "Cap")
        self.slider.setPageStep(5)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._release)
        self.inside, self.outside = (
            ElidedLabel("small", RIGHT, Qt.TextElideMode.ElideLeft),
            ElidedLabel("small"),
        )
        top = row(
            self.count,
            label("Cap", "muted"),
            (self.slider, 1),
            Button.of(trim, "Trim to band", "flat"),
        )
        cut = row(
            (self.inside, 1),
            label("← listed  |  bonus →", "cut"),
            (self.outside, 1),
            spacing=10,
        )
        self.setLayout(column(top, cut, spacing=1, margins=(0, 0, 0, 4)))

    def show_cap(self, board: BoardState) -> None:
        cap, (low, high), listed = board.cap, board.band, board.listed_count
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, cap.last)
            self.slider.setValue(cap.position)
        self.count.setText(f"{listed:,} listed · band {low}–{high}")
        inside, outside = (", ".join(words).upper() or "nothing" for words in cap.around_the_cut())
        self.inside.setText(inside)
        self.outside.setText(outside)
        self.slider.setAccessibleDescription(
            f"{listed} listed. Last in: {inside}. First out: {outside}."
        )

    def _slide(self, position: int) -> None:
        continues, self._dragged = self._dragged, self.slider.isSliderDown()
        self.slid.emit(position, continues)

    def _release(self) -> None:
        self._dragged = False
