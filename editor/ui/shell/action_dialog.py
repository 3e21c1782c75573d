"""A dialog that runs a desk operation when it is accepted."""

from PySide6.QtWidgets import QWidget

from editor.desk.session import EditorSession
from editor.messages.errors import HandcapError
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import Item, styled
from editor.ui.widgets.dialogs import Dialog


class ActionDialog(Dialog):
    """A dialog that runs `act` when accepted. If that is refused, it stays open and says why."""

    def __init__(
        self, parent: QWidget, controller: Controller, title: str, *body: Item, accept: str
    ) -> None:
        super().__init__(parent, title, *body, accept=accept)
        self._controller = controller

    def act(self, session: EditorSession) -> str | None:
        """Does the dialog's work, and returns any message for the status bar."""
        raise NotImplementedError

    def accept(self) -> None:
        refusals = []

        def operation(session: EditorSession) -> str | None:
            try:
                return self.act(session)
            except HandcapError as error:
                refusals.append(error.message)
                return None

        self._controller.run(operation)
        if refusals:
            self.say(refusals[0])
            styled(self.remark, "error")
        else:
            super().accept()
