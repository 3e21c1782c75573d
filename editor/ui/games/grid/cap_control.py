"""The cap's slider, which is shown only while it is needed."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtWidgets import QFrame, QSlider

from editor.games.grid.state import BoardState
from editor.ui.games.grid import meanings
from editor.ui.widgets.basic import (
    Button,
    ElidedLabel,
    column,
    explained,
    label,
    named,
    row,
    styled,
)
from editor.ui.widgets.theme import RIGHT


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past the slider must not move the cap.


class CapControl(QFrame):
    """The cap's slider and the count of listed words.

    Under the slider are the next words that it would move: listed ones `inside` the cap, and bonus
    ones `outside` it.
    """

    # The new position, and whether this continues a drag. A whole drag is one step to undo.
    cap_moved = Signal(int, bool)

    def __init__(self, trim: QAction) -> None:
        super().__init__()
        styled(self, "card")
        self._is_dragging = False
        self.count = explained(ElidedLabel("caption"), meanings.BAND)
        self.count.hold_room_for("0,000 listed · band 00–000")
        self.slider = explained(named(_Slider(Qt.Orientation.Horizontal), "Cap"), meanings.CAP)
        self.slider.setPageStep(5)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._value_changed)
        self.slider.sliderReleased.connect(self._release)
        self.inside = ElidedLabel("small", RIGHT, Qt.TextElideMode.ElideLeft)
        self.outside = ElidedLabel("small")
        top = row(
            self.count,
            explained(label("Cap", "muted"), meanings.CAP),
            (self.slider, 1),
            Button.of(trim, "Trim to band", "flat"),
        )
        cut = row(
            (self.inside, 1),
            label("← listed  |  bonus →", "cut"),
            (self.outside, 1),
            spacing=10,
        )
        self.setLayout(column(top, cut, spacing=1, margins=(12, 6, 8, 8)))

    def show_cap(self, board: BoardState) -> None:
        cap = board.cap
        low, high = board.band
        listed = board.listed_count
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, cap.last)
            self.slider.setValue(cap.position)
        self.count.setText(f"{listed:,} listed · band {low}–{high}")
        inside, outside = (", ".join(words).upper() or "nothing" for words in cap.around_the_cut())
        self.inside.setText(inside)
        self.outside.setText(outside)
        self.slider.setAccessibleDescription(
            f"{listed} listed. Next to become bonus: {inside}. Next to become listed: {outside}."
        )

    def _value_changed(self, position: int) -> None:
        continues = self._is_dragging
        self._is_dragging = self.slider.isSliderDown()
        self.cap_moved.emit(position, continues)

    def _release(self) -> None:
        self._is_dragging = False
