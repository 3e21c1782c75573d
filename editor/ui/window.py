"""The main window: menus, notices and the Review view."""

import contextlib
from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices
from PySide6.QtWidgets import QMainWindow, QSplitter

from editor.desk.sitting import Sitting
from editor.errors import HandcapError
from editor.store.preferences import load_preferences, update_preferences
from editor.store.workspace import Workspace
from editor.ui.commands import MENUS, WINDOW_COMMANDS, make_actions
from editor.ui.controller import Controller
from editor.ui.deciding import Deciding
from editor.ui.dialogs.boards import AddDialog, DateDialog, GenerateDialog
from editor.ui.dialogs.help import AboutDialog, ShortcutsDialog
from editor.ui.dialogs.settings import SettingsDialog
from editor.ui.notices import Banner, StatusBar, Toast
from editor.ui.review_view import ReviewView
from editor.ui.widgets import Button, column, frame
from editor.ui.workspaces import Workspaces

_TRIAL = "This is Handcap's own folder, for trying things out: git ignores the boards made here."

_FIRST_SIZE, _FRAME = QSize(1440, 900), QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, editor: str | None = None) -> None:
        super().__init__()
        self.controller = controller = Controller(self, workspace, editor)
        self.workspaces = Workspaces(self, controller)
        self._deciding = Deciding(self, controller)
        self.commands = list(WINDOW_COMMANDS)
        self.action = make_actions(self, WINDOW_COMMANDS, self._handlers())
        self.action["recent"].setMenu(self.workspaces.recent_menu)
        self.review = ReviewView(controller, self.action)
        for panel in self.review.panels.values():
            self.commands += panel.commands
            self.action |= panel.action
        self._build_menus()

        self._trial_dismissed = False
        make_real = Button("Make a real workspace…", self.action["new_workspace"].trigger, "flat")
        self.trial_banner = Banner(
            "banner", make_real, Button("Dismiss", self._dismiss_trial, "flat")
        )
        self.trouble_banner = Banner("alarm")
        self.retry_save = Button(
            "Try again", lambda: controller.run(lambda s: s.desk.writer.retry())
        )
        self.drop_unsaved = Button(
            "Give up my unsaved edits", lambda: controller.run(Sitting.drop_unsaved)
        )
        self.save_banner = Banner("alarm", self.retry_save, self.drop_unsaved)
        banners = (self.trial_banner, self.trouble_banner, self.save_banner)
        self.setCentralWidget(frame(column(*banners, (self.review, 1), spacing=0)))
        self.status = StatusBar(controller)
        self.setStatusBar(self.status)
        self.toast = Toast(self)

        controller.failed.connect(self.toast.say)
        controller.said.connect(self.toast.hide)
        controller.changed.connect(self._refresh)
        controller.pulsed.connect(self._show_save_failure)
        self._restore_layout()
        controller.open(workspace)

    def _handlers(self) -> dict[str, Callable[[], object]]:
        controller = self.controller
        run = controller.run
        return {
            "generate": lambda: run(lambda s: GenerateDialog(self, controller, s).ask()),
            "add": lambda: run(lambda s: AddDialog(self, controller, s).ask()),
            "new_workspace": lambda: self.workspaces.choose(new=True),
            "open_workspace": lambda: self.workspaces.choose(new=False),
            "recent": lambda: None,
            "show_folder": lambda: QDesktopServices.openUrl(
                QUrl.fromLocalFile(controller.workspace.approved)
            ),
            "settings": lambda: run(lambda s: SettingsDialog(self, controller, s).ask()),
            "quit": self.close,
            "undo": lambda: run(lambda s: f"Undone: {s.undo()}"),
            "redo": lambda: run(lambda s: f"Redone: {s.redo()}"),
            "approve": self._deciding.approve,
            "reject": lambda: self._deciding.reject(self.review.reject),
            "skip": lambda: run(Sitting.skip, picks=True),
            "back": lambda: run(lambda s: s.skip(-1), picks=True),
            "hold": lambda: run(Sitting.toggle_hold),
            "date": lambda: run(lambda s: DateDialog(self, controller, s).ask()),
            "note": lambda: self.review.note.setFocus(),
            "focus_queue": lambda: self.review.queue.list.setFocus(),
            "shortcuts": lambda: ShortcutsDialog(self, self.commands).ask(),
            "about": lambda: AboutDialog(self).ask(),
        }

    def _build_menus(self) -> None:
        for title in MENUS:
            menu = self.menuBar().addMenu(title)
            for command in (command for command in self.commands if command.menu == title):
                if command.starts_group:
                    menu.addSeparator()
                menu.addAction(self.action[command.id])

    def _refresh(self) -> None:
        controller, sitting = self.controller, self.controller.sitting
        self.setWindowTitle(f"{controller.workspace.root.name} — Handcap")
        on_trial = controller.workspace.is_checkout and not self._trial_dismissed
        self.trial_banner.say(_TRIAL if on_trial else "")
        self.trouble_banner.say(controller.trouble if sitting else "")
        for name in ("add", "settings", "skip", "back", "focus_queue", "show_folder"):
            self.action[name].setEnabled(sitting is not None)
        self.action["generate"].setEnabled(sitting is not None and controller.job is None)
        for name in ("approve", "reject", "hold", "date", "note"):
            self.action[name].setEnabled(sitting is not None and sitting.shown is not None)
        for name, step in (
            ("undo", sitting and sitting.undo_name),
            ("redo", sitting and sitting.redo_name),
        ):
            self.action[name].setEnabled(bool(step))
            self.action[name].setText(f"&{name.title()} {step or ''}".strip())

    def _show_save_failure(self) -> None:
        sitting = self.controller.sitting
        failure = sitting.desk.writer.failure if sitting else None
        self.save_banner.say(f"Not saved. {failure.message}" if failure else "")

    def _dismiss_trial(self) -> None:
        self._trial_dismissed = True
        self.trial_banner.hide()

    def _splitters(self) -> dict[str, QSplitter]:
        return {
            each.objectName(): each
            for each in self.findChildren(QSplitter)
            if each.window() is self
        }

    def _restore_layout(self) -> None:
        saved = {
            key: QByteArray.fromBase64(value.encode())
            for key, value in load_preferences().layout.items()
        }
        if not self.restoreGeometry(saved.get("window", QByteArray())):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room - _FRAME))
            if room.height() < _FIRST_SIZE.height() + _FRAME.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        for name, splitter in self._splitters().items():
            if name in saved:
                splitter.restoreState(saved[name])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.workspaces.may_leave(self.close):
            event.ignore()
            return
        self.controller.close()
        states = {
            "window": self.saveGeometry(),
            **{name: each.saveState() for name, each in self._splitters().items()},
        }
        with contextlib.suppress(HandcapError):
            update_preferences(
                layout={
                    name: bytes(state.toBase64().data()).decode() for name, state in states.items()
                }
            )
        event.accept()
