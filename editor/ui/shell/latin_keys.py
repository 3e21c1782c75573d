"""Makes letter shortcuts work on a keyboard layout that has no Latin letters.

On a Russian layout, say, no key types B, so Qt never triggers that shortcut. Here such a key is
identified by its position, and treated as the key in that position on a US keyboard.
"""

import sys
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

# What each key is on a US keyboard, by the code that the system gives its position. Windows
# numbers the keys along each row, so `_ROWS` gives the code of each row's first key.
_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL", 44: "ZXCVBNM,./"}
_WINDOWS = {code: key for first, keys in _ROWS.items() for code, key in enumerate(keys, first)}
_LINUX = {code + 8: key for code, key in _WINDOWS.items()}
_MAC = dict(enumerate("ASDFHGZXCV BQWERYT            ]OU[IP LJ K  ,/NM."))  # A space is unused.
# Qt's code for a character key is its code point. Escape is the first of the other keys.
_LAST_LATIN = 0x24F


def _latin_key(event: QKeyEvent) -> Qt.Key | None:
    """Returns the US key in the pressed key's position, or None unless it typed another script."""
    if not _LAST_LATIN < event.key() < Qt.Key.Key_Escape:
        return None
    if sys.platform == "darwin":
        letter = _MAC.get(event.nativeVirtualKey())
    elif sys.platform == "win32":
        letter = _WINDOWS.get(event.nativeScanCode())
    else:
        letter = _LINUX.get(event.nativeScanCode())
    return Qt.Key(ord(letter)) if letter and letter != " " else None


class LatinKeys(QObject):
    """An event filter for the window's `QWindow`. It triggers the action of the US key."""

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
