"""The two questions that a decision can need."""

from PySide6.QtWidgets import QLineEdit, QWidget

from editor.desk.review import Assessment
from editor.games.protocol import Level
from editor.phrases import counted
from editor.ui.checks_list import ChecksList
from editor.ui.dialogs.base import Dialog
from editor.ui.widgets import label, named


class WarningsDialog(Dialog):
    def __init__(self, parent: QWidget, shown: Assessment) -> None:
        warnings = shown.at_level(Level.WARNING)
        self.warnings = ChecksList()
        self.warnings.show_checks(warnings)
        self.warnings.setFixedHeight(min(20 + 36 * len(warnings), 280))
        title = f"Approve with {counted(len(warnings), 'warning')}?"
        super().__init__(
            parent, title, self.warnings, accept="&Approve anyway", cancel="Go back", risky=True
        )
        self.setMinimumWidth(520)


class ReasonDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, question: str, accept: str) -> None:
        self.field = named(QLineEdit(maxLength=500), "Reason")
        super().__init__(
            parent, title, label(question, "muted", wrap=True), self.field, accept=accept
        )
        self.accept_button.setEnabled(False)
        self.field.textChanged.connect(lambda: self.accept_button.setEnabled(bool(self.reason)))

    @property
    def reason(self) -> str:
        return self.field.text().strip()
