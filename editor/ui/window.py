"""The main window: menus, notices and the five views."""

import contextlib
import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDesktopServices,
    QDragEnterEvent,
    QDropEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenuBar, QSizePolicy, QSplitter

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.days import local_now
from editor.desk.session import EditorSession
from editor.games.catalog import GAMES
from editor.messages.errors import HandcapError
from editor.messages.phrases import counted
from editor.store.preferences import load_preferences, update_preferences
from editor.store.workspace import Workspace
from editor.system.locations import user_folder
from editor.ui.file_actions import FileActions
from editor.ui.games.base import Panel
from editor.ui.puzzles.play_dialog import play_test
from editor.ui.review.clean_dialog import CleanBoardsDialog
from editor.ui.review.decisions import DecisionActions
from editor.ui.review.view import ReviewView
from editor.ui.settings.dialog import SettingsDialog
from editor.ui.shell.board_dialogs import AddDialog, DateDialog, GenerateDialog
from editor.ui.shell.commands import (
    MANUAL_PAGES,
    MARKS,
    MENUS,
    VIEWS,
    WINDOW_COMMANDS,
    Command,
    enabled_commands,
    make_actions,
)
from editor.ui.shell.conflict_dialog import open_conflict
from editor.ui.shell.controller import Controller
from editor.ui.shell.help_dialogs import AboutDialog, ShortcutsDialog
from editor.ui.shell.latin_keys import LatinKeys
from editor.ui.shell.manual import Manual
from editor.ui.shell.status_bar import StatusBar
from editor.ui.shell.welcome import WelcomeActions, WelcomeDialog
from editor.ui.shell.workspaces import Workspaces
from editor.ui.view_stack import ViewStack
from editor.ui.widgets.basic import STRETCH, Button, column, frame, row
from editor.ui.widgets.notices import Banner, Toast

_TRIAL = "This folder is only for trying Handcap out. Git does not keep the boards made here."
_CONFLICTS = "{} between copies of this workspace. Choose which version to keep."

_FIRST_SIZE = QSize(1440, 900)
_FRAME = QSize(16, 48)  # about what the system adds round a window


class MainWindow(QMainWindow):
    """The window. It wires the commands to their handlers, and holds the views and the banners."""

    def __init__(
        self,
        workspace: Workspace,
        editor: str | None = None,
        now: Callable[[], dt.datetime] = local_now,
    ) -> None:
        super().__init__()
        self.controller = controller = Controller(self, workspace, editor, now)
        self.workspaces = Workspaces(self, controller)
        self.files = FileActions(self, controller, self._move_game)
        self._decisions = DecisionActions(self, controller, lambda: self.review.open_panel)
        controller.withdrawal_wanted.connect(self._offer_withdrawal)
        self.commands: list[Command] = []
        self.action = make_actions(self, WINDOW_COMMANDS, self._handlers())
        self.action["recent"].setMenu(self.workspaces.recent_menu)
        self.review: ReviewView = ReviewView(controller, self.action)
        self.views = ViewStack(controller, self.review, self.action)
        bar = QMenuBar()
        bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.menus = {title: bar.addMenu(title) for title in MENUS}
        self.setMenuWidget(frame(row(self.views.tabs, STRETCH, bar, margins=(8, 0, 4, 0)), "top"))
        self._add_commands(WINDOW_COMMANDS, self.action)
        self.review.panel_made.connect(self._add_panel)
        self.review.panel(GAMES[0].name)  # so that its menus are there from the start
        self._latin_keys = LatinKeys(self, self.action.values)
        self.setAcceptDrops(True)

        self._trial_dismissed = False
        self._is_welcoming = False
        make_real = Button("Make a real workspace…", self.action["new_workspace"].trigger, "flat")
        self.trial_banner = Banner(
            "banner", make_real, Button("Dismiss", self._dismiss_trial, "flat")
        )
        self.error_banner = Banner("alarm")
        self.retry_save = Button(
            "Try again", lambda: controller.run(lambda s: s.desk.writer.retry())
        )
        self.drop_unsaved = Button(
            "Give up my unsaved edits", lambda: controller.run(EditorSession.drop_unsaved)
        )
        self.save_banner = Banner("alarm", self.retry_save, self.drop_unsaved)
        self.settle = Button.of(self.action["conflicts"], "See both versions…", hint=False)
        self.conflict_banner = Banner("alarm", self.settle)
        self._banners = self.trial_banner, self.error_banner, self.save_banner, self.conflict_banner
        self.setCentralWidget(frame(column(*self._banners, (self.views, 1), spacing=0)))
        self.status = StatusBar(controller)
        self.setStatusBar(self.status)
        self.toast = Toast(self)

        controller.command_wanted.connect(lambda name: self.action[name].trigger())
        controller.failed.connect(self.toast.say)
        controller.status_message.connect(self.toast.hide)
        controller.changed.connect(self._refresh)
        self.views.switched.connect(self._refresh)
        controller.save_state_changed.connect(self._show_save_failure)
        self._restore_layout()
        controller.open(workspace)

    def _handlers(self) -> dict[str, Callable[[], object]]:
        controller = self.controller
        run = controller.run
        return {
            "generate": lambda: run(self._generate),
            "add": lambda: run(self._add),
            "import": self.files.choose_import,
            "move_game": self._move_game,
            "read_through": lambda: run(self.files.read_through),
            "export_for_testers": lambda: run(self.files.export_for_testers),
            "import_finds": self.files.import_finds,
            "publish": self._publish,
            "compare": self._compare,
            "conflicts": lambda: open_conflict(self, controller),
            "play": lambda: run(self._play),
            **{f"view_{name}": partial(controller.navigated.emit, name, None) for name in VIEWS},
            **{f"mark_{name}": partial(self._mark, name) for name in MARKS},
            "new_workspace": lambda: self.workspaces.choose(new=True),
            "open_workspace": lambda: self.workspaces.choose(new=False),
            "recent": lambda: None,
            "show_folder": lambda: QDesktopServices.openUrl(
                QUrl.fromLocalFile(controller.workspace.approved)
            ),
            "settings": lambda: run(self._settings),
            "quit": self.close,
            "undo": partial(self._undo_or_redo, forward=False),
            "redo": partial(self._undo_or_redo, forward=True),
            "approve": self._decisions.approve,
            "approve_clean": lambda: run(
                lambda s: CleanBoardsDialog(self, controller, s.desk).ask()
            ),
            "reject": lambda: self._decisions.reject(self.review.reject),
            "skip": lambda: run(EditorSession.skip, opens_another_board=True),
            "back": lambda: run(lambda s: s.skip(-1), opens_another_board=True),
            "hold": lambda: run(EditorSession.toggle_hold),
            "date": lambda: run(self._date),
            "note": lambda: self.review.note.setFocus(),
            "focus_queue": lambda: self.review.queue.list.setFocus(),
            "manual": self._open_manual,
            "shortcuts": self._shortcuts,
            "about": self._about,
        }

    def _undo_or_redo(self, *, forward: bool) -> None:
        controller = self.controller
        session = controller.session
        if (
            session
            and self.views.name != "review"
            and session.undo_stack.next_is_on_a_board(forward=forward)
        ):
            # Nothing is taken back out of sight, least of all an approval.
            controller.navigated.emit("review", None)
            step = self.action["redo" if forward else "undo"].iconText()
            controller.status_message.emit(f"That step was made here. Press again to: {step}.")
        else:
            controller.run(lambda s: f"Redone: {s.redo()}" if forward else f"Undone: {s.undo()}")

    def _generate(self, session: EditorSession) -> None:
        GenerateDialog(self, self.controller, session).ask()

    def _add(self, session: EditorSession) -> None:
        AddDialog(self, self.controller, session).ask()

    def _date(self, session: EditorSession) -> None:
        DateDialog(self, self.controller, session).ask()

    def _settings(self, session: EditorSession) -> None:
        SettingsDialog(self, self.controller, session).ask()

    # These four import their modules only when they are used, so that the window opens sooner.

    def _publish(self) -> None:
        from editor.ui.shell.publish_actions import ask_to_publish

        ask_to_publish(self, self.controller)

    def _compare(self) -> None:
        from editor.ui.shell.publish_actions import compare

        compare(self, self.controller)

    def _offer_withdrawal(self, word: PuzzleWord) -> None:
        from editor.ui.puzzles.amend_dialog import offer_withdrawal

        offer_withdrawal(self, self.controller, word)

    def _move_game(self, folder: Path | None = None) -> None:
        """Opens the guided move, at its second step if it is given the game's folder."""
        from editor.ui.moving.dialog import MoveDialog

        self.controller.stop_first_week()
        if self.controller.task:
            self.controller.failed.emit(self.controller.why_busy)
            return
        dialog = MoveDialog(self, self.controller)
        dialog.ask()
        if folder:
            dialog.take(folder)

    def _play(self, session: EditorSession) -> None:
        play_test(self, self.controller, session).ask_hiding(self.review)

    def _shortcuts(self) -> None:
        ShortcutsDialog(self, [c for c in self.commands if self.action[c.id].isVisible()]).ask()

    def _open_manual(self) -> None:
        """Opens the manual at the page for the view, or for the game that is being reviewed."""
        session = self.controller.session
        page = MANUAL_PAGES[self.views.name]
        if self.views.name == "review" and session and session.shown:
            page = MANUAL_PAGES.get(session.shown.review.game.name, page)
        self.manual.open_at(page)

    @cached_property
    def manual(self) -> Manual:
        return Manual(self)

    def welcome(self) -> None:
        choose = self.workspaces.choose
        bring_in = partial(choose, new=True, then=self._move_game)
        try_out = self.controller.start_first_week
        make, open_one = partial(choose, new=True), partial(choose, new=False)
        self.controller.holds_first_week = True
        self._set_welcoming(True)
        dialog = WelcomeDialog(self, WelcomeActions(try_out, make, open_one, bring_in))
        dialog.finished.connect(lambda: self._set_welcoming(False))
        dialog.ask()

    def _set_welcoming(self, is_welcoming: bool) -> None:
        self._is_welcoming = is_welcoming
        self._show_advice()

    def _about(self) -> None:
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

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.windowHandle().installEventFilter(self._latin_keys)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if self.controller.session and urls and all(url.isLocalFile() for url in urls):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.files.open_paths(
            [Path(url.toLocalFile()) for url in event.mimeData().urls()], self.views.name
        )

    def _refresh(self) -> None:
        controller = self.controller
        session = controller.session
        root = controller.workspace.root
        name = "Try-out workspace" if root.parent == user_folder().resolve() else root.name
        self.setWindowTitle(f"{name} — Handcap")
        self.error_banner.say(controller.error_message if session else "")
        conflicts = len(session.desk.conflicts) if session else 0
        notice = _CONFLICTS.format(counted(conflicts, "conflict")) if conflicts else ""
        self.conflict_banner.say(notice)
        self._show_advice()
        self.views.refresh()
        is_busy = controller.task is not None
        for name, is_enabled in enabled_commands(session, self.views.name, is_busy).items():
            self.action[name].setEnabled(is_enabled)
        to_undo = session.undo_stack.undo_name if session else None
        to_redo = session.undo_stack.redo_name if session else None
        self.action["undo"].setText(f"&Undo {to_undo}" if to_undo else "&Undo")
        self.action["redo"].setText(f"&Redo {to_redo}" if to_redo else "&Redo")

    def _show_save_failure(self) -> None:
        session = self.controller.session
        failure = session.desk.writer.failure if session else None
        self.save_banner.say(f"Not saved. {failure.message}" if failure else "")

    def _dismiss_trial(self) -> None:
        self._trial_dismissed = True
        self._show_advice()

    def _show_advice(self) -> None:
        """A newcomer is told one thing at a time: the welcome, then any banner, then the hints."""
        on_trial = self.controller.workspace.is_checkout and not self._trial_dismissed
        self.trial_banner.say(_TRIAL if on_trial and not self._is_welcoming else "")
        has_a_banner = any(not banner.isHidden() for banner in self._banners)
        self.review.hints.wait_while(self._is_welcoming or has_a_banner)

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
