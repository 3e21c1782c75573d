"""The main window: menus, notices and the five views."""

import contextlib
import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import QAction, QCloseEvent, QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar, QSizePolicy, QSplitter

from editor.desk.schedule import local_now
from editor.desk.sitting import Sitting
from editor.errors import HandcapError
from editor.store.preferences import load_preferences, update_preferences
from editor.store.workspace import Workspace
from editor.ui.commands import MENUS, VIEWS, WINDOW_COMMANDS, Command, make_actions
from editor.ui.controller import Controller
from editor.ui.deciding import Deciding
from editor.ui.files import Files
from editor.ui.notices import Banner, StatusBar, Toast
from editor.ui.panels.base import Panel
from editor.ui.review_view import ReviewView
from editor.ui.views import Views
from editor.ui.widgets import STRETCH, Button, column, frame, row
from editor.ui.workspaces import Workspaces

_TRIAL = "This is Handcap's own folder, for trying things out: git ignores the boards made here."

_OF_THE_OPEN_BOARD = ("approve", "reject", "hold", "date", "note", "play")
_MARKS = ("fine", "too_hard", "unsuitable", "none")
_FIRST_SIZE, _FRAME = QSize(1440, 900), QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(
        self,
        workspace: Workspace,
        editor: str | None = None,
        now: Callable[[], dt.datetime] = local_now,
    ) -> None:
        super().__init__()
        self.controller = controller = Controller(self, workspace, editor, now)
        controller.open(workspace)  # First, so that the files are read while the window is built.
        self.workspaces = Workspaces(self, controller)
        self.files = Files(self, controller)
        self._deciding = Deciding(self, controller)
        self.commands: list[Command] = []
        self.action = make_actions(self, WINDOW_COMMANDS, self._handlers())
        self.action["recent"].setMenu(self.workspaces.recent_menu)
        self.review = ReviewView(controller, self.action)
        self.views = Views(controller, self.review, self.action)
        bar = QMenuBar()
        bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.menus = {title: bar.addMenu(title) for title in MENUS}
        self.menus["&Edit"].aboutToShow.connect(self._name_the_steps)
        self._offers: object = None  # which of the window's commands are enabled
        self.setMenuWidget(frame(row(self.views.tabs, STRETCH, bar, margins=(8, 0, 4, 0)), "top"))
        self._add_commands(WINDOW_COMMANDS, self.action)
        self.review.panel_made.connect(self._add_panel)
        self.review.panel("grid")
        self.setAcceptDrops(True)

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
        self.setCentralWidget(frame(column(*banners, (self.views, 1), spacing=0)))
        self.status = StatusBar(controller)
        self.setStatusBar(self.status)
        self.toast = Toast(self)

        controller.failed.connect(self.toast.say)
        controller.said.connect(self.toast.hide)
        controller.changed.connect(self._refresh)
        self.views.switched.connect(self._refresh)
        controller.pulsed.connect(self._show_save_failure)
        self._restore_layout()
        controller.changed.emit()
        controller.pulsed.emit()

    def _handlers(self) -> dict[str, Callable[[], object]]:
        controller = self.controller
        run = controller.run
        return {
            "generate": lambda: run(self._generate),
            "add": lambda: run(self._add),
            "import": self.files.choose_import,
            "adopt": self.files.choose_archive,
            "publish": self.files.choose_publishing_folder,
            "play": lambda: run(self._play),
            **{f"view_{name}": partial(controller.went.emit, name, None) for name in VIEWS},
            **{f"mark_{name}": partial(self._mark, name) for name in _MARKS},
            "new_workspace": lambda: self.workspaces.choose(new=True),
            "open_workspace": lambda: self.workspaces.choose(new=False),
            "recent": lambda: None,
            "show_folder": lambda: QDesktopServices.openUrl(
                QUrl.fromLocalFile(controller.workspace.approved)
            ),
            "settings": lambda: run(self._settings),
            "quit": self.close,
            "undo": partial(self._replay, forward=False),
            "redo": partial(self._replay, forward=True),
            "approve": self._deciding.approve,
            "reject": lambda: self._deciding.reject(self.review.reject),
            "skip": lambda: run(Sitting.skip, picks=True),
            "back": lambda: run(lambda s: s.skip(-1), picks=True),
            "hold": lambda: run(Sitting.toggle_hold),
            "date": lambda: run(self._date),
            "note": lambda: self.review.note.setFocus(),
            "focus_queue": lambda: self.review.queue.list.setFocus(),
            "shortcuts": self._shortcuts,
            "about": self._about,
        }

    def _replay(self, *, forward: bool) -> None:
        controller, sitting = self.controller, self.controller.sitting
        if (
            sitting
            and self.views.name != "review"
            and sitting.steps.next_is_on_a_board(forward=forward)
        ):
            # Nothing is taken back out of sight, least of all an approval.
            controller.went.emit("review", None)
            self._name_the_steps()
            step = self.action["redo" if forward else "undo"].iconText()
            controller.said.emit(f"The next step is here in Review. Once more to: {step}.")
        else:
            controller.run(lambda s: f"Redone: {s.redo()}" if forward else f"Undone: {s.undo()}")

    # Dialogs are imported late, since each Qt class that they use adds to the launch.

    def _generate(self, sitting: Sitting) -> None:
        from editor.ui.dialogs.boards import GenerateDialog

        GenerateDialog(self, self.controller, sitting).ask()

    def _add(self, sitting: Sitting) -> None:
        from editor.ui.dialogs.boards import AddDialog

        AddDialog(self, self.controller, sitting).ask()

    def _date(self, sitting: Sitting) -> None:
        from editor.ui.dialogs.boards import DateDialog

        DateDialog(self, self.controller, sitting).ask()

    def _settings(self, sitting: Sitting) -> None:
        from editor.ui.dialogs.settings import SettingsDialog

        SettingsDialog(self, self.controller, sitting).ask()

    def _play(self, sitting: Sitting) -> None:
        from editor.ui.dialogs.play import play_test

        play_test(self, sitting.desk, sitting.open_board)

    def _shortcuts(self) -> None:
        from editor.ui.dialogs.help import ShortcutsDialog

        ShortcutsDialog(self, [c for c in self.commands if self.action[c.id].isVisible()]).ask()

    def _about(self) -> None:
        from editor.ui.dialogs.help import AboutDialog

        AboutDialog(self).ask()

    def _mark(self, name: str) -> None:
        self.views.view("kids").act(name)

    def _add_panel(self, panel: Panel) -> None:
        self.action |= panel.action
        self._add_commands(panel.commands, panel.action)

    def _add_commands(self, commands: Sequence[Command], actions: Mapping[str, QAction]) -> None:
        for command in commands:
            if command.starts_group:
                self.menus[command.menu].addSeparator()
            self.menus[command.menu].addAction(actions[command.id])
        # Keys must work wherever the menu bar is, and on macOS it is not in the window.
        self.addActions([actions[command.id] for command in commands])
        self.commands += commands

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if self.controller.sitting and urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.files.take(
            [Path(url.toLocalFile()) for url in event.mimeData().urls()], self.views.name
        )

    def _refresh(self) -> None:
        controller, sitting = self.controller, self.controller.sitting
        self.setWindowTitle(f"{controller.workspace.root.name} — Handcap")
        on_trial = controller.workspace.is_checkout and not self._trial_dismissed
        self.trial_banner.say(_TRIAL if on_trial else "")
        self.trouble_banner.say(controller.trouble if sitting else "")
        self.views.refresh()
        in_review, is_seated = self.views.name == "review", sitting is not None
        offers = (
            (("undo",), bool(sitting and sitting.steps.undo_name)),
            (("redo",), bool(sitting and sitting.steps.redo_name)),
            (("add", "import", "settings", "show_folder"), is_seated),
            ([f"view_{name}" for name in VIEWS], is_seated),
            (("generate", "adopt", "publish"), is_seated and controller.job is None),
            (("skip", "back", "focus_queue"), is_seated and in_review),
            (_OF_THE_OPEN_BOARD, in_review and bool(sitting and sitting.shown)),
            ([f"mark_{name}" for name in _MARKS], is_seated and self.views.name == "kids"),
        )
        if offers != self._offers:
            self._offers = offers
            for names, is_enabled in offers:
                for name in names:
                    self.action[name].setEnabled(is_enabled)

    def _name_the_steps(self) -> None:
        """Only when they are about to be read, since renaming a command is slow."""
        sitting = self.controller.sitting
        for name, step in (
            ("undo", sitting and sitting.steps.undo_name),
            ("redo", sitting and sitting.steps.redo_name),
        ):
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
