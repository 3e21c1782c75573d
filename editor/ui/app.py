"""Starts Qt and the window."""

import gc
import os
import signal
import sys
from types import TracebackType

from PySide6.QtCore import Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from editor import __version__
from editor.store.preferences import load_preferences
from editor.store.workspace import Workspace
from editor.system.crash_log import log_unexpected
from editor.system.locations import bundled
from editor.ui import display
from editor.ui.widgets import theme
from editor.ui.window import MainWindow

_FULL_COLLECTION_EVERY = 300
_SWITCH_SECONDS = 0.0002
_USUAL_OPENING = 0.25  # seconds; within this, the window comes up with its board already in it


def _start_qt() -> QApplication:
    """Makes the application. If Qt cannot start, this prints a plain reason and exits."""
    complaints: list[str] = []

    def note(kind: QtMsgType, _context: object, message: str) -> None:
        complaints.append(message)
        if kind is QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns.
            error = display.cannot_start("\n".join(complaints))
            print(error.message, file=sys.__stderr__, flush=True)
            os._exit(error.exit_code)

    qInstallMessageHandler(note)
    app = QApplication(["handcap"])
    qInstallMessageHandler(None)
    return app


def tune_interpreter(app: QApplication) -> None:
    """Has a timer collect garbage on the main thread, and lets threads take turns quickly."""
    # A collection on a worker thread could destroy Qt objects there, and crash.
    gc.disable()
    gc.freeze()
    # A repaint takes the interpreter lock hundreds of times, and may wait this long each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    timer = QTimer(app, interval=1000)
    timer.timeout.connect(_collect_garbage)
    timer.start()


def _collect_garbage() -> None:
    # A full collection can be felt in a large workspace, so most look only at young objects.
    partial_collections = gc.get_count()[2]
    gc.collect(2 if partial_collections >= _FULL_COLLECTION_EVERY else 1)


def apply_style(app: QApplication) -> None:
    """Gives an application Handcap's name, icon, fonts and theme."""
    app.setStyle(theme.STYLE)
    app.setApplicationName("Handcap")
    app.setDesktopFileName("handcap")  # Wayland finds the icon through the menu's entry.
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(bundled("resources/icons/handcap.svg"))))
    # By default, Tab on macOS passes over buttons, and no Alt key reaches them there.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    theme.install(app)
    theme.choose(load_preferences().theme)
    # The first style sheet brings back the fonts that Windows and macOS give lists and menus.
    app.setFont(app.font())


def run_failure_dialog(message: str) -> None:
    running = QApplication.instance()
    apply_style(running if isinstance(running, QApplication) else _start_qt())
    dialog = QMessageBox(QMessageBox.Icon.Warning, "Handcap could not open", message)
    dialog.setTextFormat(Qt.TextFormat.PlainText)
    dialog.exec()


def run_window(workspace: Workspace, editor: str | None, *, welcomes: bool = False) -> int:
    app = _start_qt()
    tune_interpreter(app)
    apply_style(app)
    window = MainWindow(workspace, editor)

    def show_fault(
        _kind: type[BaseException], error: BaseException, _trace: TracebackType | None
    ) -> None:
        window.controller.failed.emit(log_unexpected(error))

    sys.excepthook = show_fault
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    if not welcomes:  # The welcome must be up before the workspace opens, or boards are generated.
        window.controller.wait_for_task(_USUAL_OPENING)
    window.show()
    if welcomes:
        window.welcome()
    return app.exec()
