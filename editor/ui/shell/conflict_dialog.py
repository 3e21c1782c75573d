"""Shows the sides of a conflict beside one another, and keeps the one that a person chooses."""

from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from editor.desk.core.conflicts import Conflict, Kind
from editor.desk.review import conflict_sides, settling
from editor.desk.session import EditorSession
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import ElidedLabel, column, label, row
from editor.ui.widgets.dialogs import Lines, tell


def offer_settling(parent: QWidget, controller: Controller) -> None:
    """Opens the conflict that the selected board or row is about, or else the first."""

    def ask(session: EditorSession) -> None:
        conflict = settling.at_hand(session.desk, session.selected)
        if conflict.kind is Kind.MERGE:
            tell(parent, "A merge is unfinished", conflict.message, [])
        else:
            ConflictDialog(parent, controller, session, conflict).ask()

    controller.attempt(ask)


class ConflictDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, session: EditorSession, conflict: Conflict
    ) -> None:
        self._id, self.choices, sides = conflict.id, {}, []
        for view in conflict_sides.side_views(session.desk, conflict):
            choice = self.choices[view.file] = QRadioButton(view.title.replace("&", "&&"))
            choice.toggled.connect(lambda: self.accept_button.setEnabled(True))
            differences, name = Lines(f"Only in: {view.title}"), ElidedLabel("muted")
            differences.setMinimumWidth(380)
            differences.show_lines(view.differences or ["Nothing that the other side lacks."])
            name.setText(view.file)
            sides.append((column(choice, (differences, 1), name, spacing=6), 1))
        self.both = QCheckBox("Keep &both editors' moves. Where they clash, the chosen side wins")
        body = label(conflict.message, wrap=True), (row(*sides, spacing=16), 1), self.both
        super().__init__(parent, controller, "Which side stands?", *body, accept="Keep this side")
        self.both.setVisible(settling.can_merge(session.desk, conflict))
        self.say("The other side stays in the history.", blocks=True, is_fault=False)

    def act(self, session: EditorSession) -> str:
        keep = next(file for file, choice in self.choices.items() if choice.isChecked())
        return session.settle(self._id, keep, both=self.both.isChecked())
