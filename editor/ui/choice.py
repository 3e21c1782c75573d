"""A drop-down of Python values."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox

from editor.ui.widgets import keeps_space, named

_STEPS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


class Choice(QComboBox):
    """Keeps its values beside it, since item data loses a Python value's type."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=6)
        named(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.is_grave = False  # if so, a key opens the list where it would have chosen
        self._choices: Mapping[Any, str] = {}
        self._values: Sequence[object] = ()

    def event(self, event: QEvent) -> bool:
        return keeps_space(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a choice must not make one.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_grave and (event.text().strip() or event.key() in _STEPS):
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def offer(self, choices: Mapping[Any, str], chosen: object) -> None:
        if choices != self._choices:
            self._choices, self._values = choices, list(choices)
            self.clear()
            self.addItems(list(choices.values()))
        self.setCurrentIndex(self._values.index(chosen) if chosen in self._values else 0)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None
