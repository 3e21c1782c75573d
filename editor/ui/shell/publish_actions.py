"""Publishing what is due, and comparing it with what players are served."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.schedule import comparing, withholding
from editor.exchange.site import Folder
from editor.ui.shell.controller import Controller
from editor.ui.shell.publish_dialog import PublishDialog
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import Dialog, choose_folder, show_report

_CHOOSE_FOLDER = "Choose the folder that your web server reads"


def ask_to_publish(parent: QWidget, controller: Controller, why: str = "") -> None:
    """Previews publishing to the folder in the settings. If they name none, asks for a folder.

    `why` is a sentence that opens the question, for when the user did not ask to publish.
    """
    folder = controller.attempt(lambda session: withholding.publishing_folder(session.desk))

    def preview(chosen: Path) -> None:
        PublishDialog(parent, controller, chosen, why).ask()

    def choose() -> None:
        choose_folder(parent, _CHOOSE_FOLDER, preview)

    if folder:
        preview(folder)
    elif why:
        text = label(f"{why} Choose a folder, to see what would be copied there.", wrap=True)
        Dialog(parent, "Publish now?", text, accept="Choose a folder…", cancel="Not now").ask(
            choose
        )
    else:
        choose()


def compare(parent: QWidget, controller: Controller) -> None:
    """Compares with the site in the settings, or else with a folder that is asked for."""

    def start(site: Folder | None) -> None:
        controller.in_background(
            "Comparing with what players have",
            lambda desk, task: comparing.compare(desk, site, progress=task.report_or_stop).describe(
                desk
            ),
            lambda lines: show_report(parent, "What players have", lines[-1], lines[:-1]),
        )

    if controller.attempt(lambda session: session.desk.settings.published):
        start(None)
    else:
        choose_folder(parent, _CHOOSE_FOLDER, lambda chosen: start(Folder(chosen)))
