"""Keeps what a widget has drawn, so that a repaint can copy it."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from editor.ui.widgets import theme


class Pictures:
    def __init__(self, widget: QWidget, most: int = 80) -> None:
        self._widget, self._most = widget, most
        self._kept: dict[Hashable, QPixmap] = {}

    def get(self, key: Hashable, size: QSize, draw: Callable[[QPainter], None]) -> QPixmap:
        """`key` must tell apart all that `draw` depends on, but for the size, screen and theme."""
        ratio, whole_key = self._widget.devicePixelRatioF(), self._whole(key, size)
        picture = self._kept.pop(whole_key, None)
        if picture is None:
            picture = QPixmap(size * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                draw(painter)
            if len(self._kept) >= self._most:
                del self._kept[next(iter(self._kept))]
        self._kept[whole_key] = picture
        return picture

    def if_kept(self, key: Hashable, size: QSize) -> QPixmap | None:
        return self._kept.get(self._whole(key, size))

    def _whole(self, key: Hashable, size: QSize) -> Hashable:
        return key, size.toTuple(), self._widget.devicePixelRatioF(), theme.colours().window
