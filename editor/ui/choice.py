"""A drop-down of Python values."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox

from editor.ui.widgets import keeps_space, named


class Choice(QComboBox):
    """Keeps its values beside it, since item data loses a Python value's type."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=6)
        named(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._choices: Mapping[Any, str] = {}
        self._values: Sequence[object] = ()

    def event(self, event: QEvent) -> bool:
        return keeps_space(event) or super().event(event)

    def offer(self, choices: Mapping[Any, str], chosen: object) -> None:
        if choices != self._choices:
            self._choices, self._values = choices, list(choices)
            self.clear()
            self.addItems(list(choices.values()))
        self.setCurrentIndex(self._values.index(chosen) if chosen in self._values else 0)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None
