"""Shows the conflicting versions of a file side by side, and keeps the one that is chosen."""

from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from editor.desk.core.conflicts import Conflict, Kind
from editor.desk.review import conflict_sides, settling
from editor.desk.session import EditorSession
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import ElidedLabel, column, label, row
from editor.ui.widgets.dialogs import ReportBox, show_report


def open_conflict(parent: QWidget, controller: Controller) -> None:
    """Opens the conflict that the selected board or row is about, or else the first."""

    def ask(session: EditorSession) -> None:
        conflict = settling.conflict_for_entry(session.desk, session.selected)
        if conflict.kind is Kind.MERGE:
            show_report(parent, "A merge is unfinished", conflict.message, [])
        else:
            ConflictDialog(parent, controller, session, conflict).ask()

    controller.attempt(ask)


class ConflictDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, session: EditorSession, conflict: Conflict
    ) -> None:
        self._conflict_id = conflict.id
        self.choices: dict[str, QRadioButton] = {}  # by the file that holds each version
        columns = []
        for side in conflict_sides.side_views(session.desk, conflict):
            choice = QRadioButton(side.title.replace("&", "&&"))
            choice.toggled.connect(lambda: self.accept_button.setEnabled(True))
            self.choices[side.file] = choice
            differences = ReportBox(f"Only in this version: {side.title}")
            differences.setMinimumWidth(380)
            differences.show_lines(side.differences or ["Nothing is only in this version."])
            file_name = ElidedLabel("muted")
            file_name.setText(side.file)
            columns.append((column(choice, (differences, 1), file_name, spacing=6), 1))
        self.both = QCheckBox(
            "Keep &both editors' moves. Where they disagree, the chosen version wins"
        )
        super().__init__(
            parent,
            controller,
            "Which version do you want to keep?",
            label(conflict.message, wrap=True),
            (row(*columns, spacing=16), 1),
            self.both,
            accept="Keep this version",
        )
        self.both.setVisible(settling.can_merge(session.desk, conflict))
        self.say("The other version stays in the history.", blocks=True, is_error=False)

    def act(self, session: EditorSession) -> str:
        keep = next(file for file, choice in self.choices.items() if choice.isChecked())
        return session.settle(self._conflict_id, keep, both=self.both.isChecked())
