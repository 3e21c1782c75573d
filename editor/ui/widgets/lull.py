"""Work for the pause between two keys."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_QUIET_MILLISECONDS = 8  # well before a held key repeats


class Lull:
    def __init__(self, parent: QObject, work: Callable[[], object]) -> None:
        self._repainted = QTimer(parent, singleShot=True, interval=0)
        self._quiet = QTimer(parent, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._repainted.timeout.connect(self._quiet.start)
        self._quiet.timeout.connect(work)

    def start(self) -> None:
        """The work is done once, a moment after the next repaint, however long that takes."""
        self._quiet.stop()
        self._repainted.start()
