"""Makes letter shortcuts work on a keyboard layout that has no Latin letters."""

import sys
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

# What each key is on a US keyboard, by the code that the system gives its position.
_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM,./"}
_WINDOWS = {first + at: key for first, keys in _ROWS.items() for at, key in enumerate(keys)}
_LINUX = {code + 8: key for code, key in _WINDOWS.items()}
_MAC = dict(enumerate("ASDFHGZXCV BQWERYT            ]OU[IP LJ K  ,/NM."))
_LAST_LATIN = 0x24F


def _latin_key(event: QKeyEvent) -> Qt.Key | None:
    """The Latin key in the place of the one pressed, if that gave a letter of another script."""
    if not _LAST_LATIN < event.key() < Qt.Key.Key_Escape:
        return None
    if sys.platform == "darwin":
        letter = _MAC.get(event.nativeVirtualKey())
    else:
        letter = (_WINDOWS if sys.platform == "win32" else _LINUX).get(event.nativeScanCode())
    return Qt.Key(ord(letter)) if letter and letter != " " else None


class LatinKeys(QObject):
    """A filter for a native window, which triggers the action that such a key stands for."""

    def __init__(self, parent: QObject, actions: Callable[[], Iterable[QAction]]) -> None:
        super().__init__(parent)
        self._actions = actions

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key = _latin_key(event)
        if key is None or QApplication.activePopupWidget() or _is_typing(key, event):
            return False
        keys = QKeySequence(QKeyCombination(event.modifiers(), key))
        for action in self._actions():
            if action.isEnabled() and keys in action.shortcuts():
                if action.autoRepeat() or not event.isAutoRepeat():
                    action.trigger()
                return True
        return False


def _is_typing(key: Qt.Key, event: QKeyEvent) -> bool:
    """Whether the focused widget wants the key for itself, as a text field does."""
    offer = QKeyEvent(QEvent.Type.ShortcutOverride, key, event.modifiers(), chr(key).lower())
    offer.ignore()
    if focus := QApplication.focusWidget():
        QApplication.sendEvent(focus, offer)
    return offer.isAccepted()
