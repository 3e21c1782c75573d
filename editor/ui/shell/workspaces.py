"""Choosing another workspace, and leaving one without losing work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from editor.desk.core.draft_writer import SaveState
from editor.messages.errors import HandcapError
from editor.store.preferences import load_preferences
from editor.store.workspace import named_workspace, new_workspace
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import Dialog, choose_folder


class Workspaces:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window = window
        self._controller = controller
        self.recent_menu = QMenu(window)
        self.recent_menu.aboutToShow.connect(self._list_recent)

    def choose(self, *, new: bool, then: Callable[[], object] | None = None) -> None:
        title = "Choose an empty folder for the new workspace" if new else "Open a workspace"
        choose_folder(self._window, title, partial(self.switch, new=new, then=then))

    def switch(
        self, folder: Path, *, new: bool = False, then: Callable[[], object] | None = None
    ) -> None:
        """Opens the workspace in a folder, or makes one there, and calls `then` once it is open."""
        try:
            workspace = new_workspace(folder) if new else named_workspace(folder)
        except HandcapError as error:
            self._controller.failed.emit(error.message)
            return
        open_workspace = partial(self._controller.open, workspace, then)
        if self.may_leave(open_workspace):
            open_workspace()

    def may_leave(self, if_work_is_given_up: Callable[[], object]) -> bool:
        """Tries to save every edit, and returns whether that worked.

        If it did not, this opens a dialog and returns False without waiting for the answer. Should
        the user then give up the unsaved edits, `if_work_is_given_up` is called.
        """
        session = self._controller.session
        if session is None:
            return True
        writer = session.desk.writer
        writer.retry()
        writer.wait()
        if writer.state is SaveState.SAVED:
            return True

        def give_up() -> None:
            writer.abandon_failed()
            if_work_is_given_up()

        cause = label(writer.failure.message if writer.failure else "", wrap=True)
        Dialog(
            self._window,
            "Some edits are not saved",
            cause,
            accept="&Leave without them",
            cancel="Stay",
            risky=True,
        ).ask(give_up)
        return False

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        others = [
            folder
            for folder in load_preferences().recent
            if Path(folder) != self._controller.workspace.root
        ]
        for folder in others:
            self.recent_menu.addAction(
                folder.replace("&", "&&"), partial(self.switch, Path(folder))
            )
        if not others:
            self.recent_menu.addAction("No other workspace yet").setEnabled(False)
