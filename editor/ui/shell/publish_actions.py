"""Publishing what is due, and comparing it with what players are served."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.schedule import barred_words, comparing, publishing, withholding
from editor.desk.schedule.publish_result import PublishResult
from editor.exchange.site import Folder
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import Dialog, Offer, choose_folder, show_report

_CHOOSE_FOLDER = "Choose the folder that your web server reads"


def ask_to_publish(parent: QWidget, controller: Controller, why: str = "") -> None:
    """Asks before publishing to the folder in the settings. If they name none, asks for a folder.

    `why` is a sentence that opens the question, for when the user did not ask to publish.
    """
    folder = controller.attempt(lambda session: withholding.publishing_folder(session.desk))

    def start() -> None:
        if folder:
            _publish(parent, controller, folder)
        else:
            choose_folder(
                parent, _CHOOSE_FOLDER, lambda chosen: _publish(parent, controller, chosen)
            )

    if folder or why:
        effect = f"The puzzles that are due will be copied to {folder or 'a folder you choose'}."
        text = label(f"{why} {effect}".strip(), wrap=True)
        Dialog(parent, "Publish now?", text, accept="Publish", cancel="Not now").ask(start)
    else:
        start()


def _publish(parent: QWidget, controller: Controller, folder: Path) -> None:
    def report(result: PublishResult) -> None:
        *problems, summary = result.describe()
        controller.published.emit()
        title = "Not everything could be published" if result.faults else "Published"
        lines = [*problems, *(f"Copied {name}" for name in result.copied)]
        offer = _withdrawal_offer(controller, result)
        show_report(parent, title, f"To {folder}: {summary}", lines, offer)

    controller.in_background("Publishing", lambda desk, _: publishing.publish(desk, folder), report)


def _withdrawal_offer(controller: Controller, result: PublishResult) -> Offer | None:
    """Returns an offer to withdraw the first barred word that kept a puzzle unpublished, if any."""
    if controller.session is None:
        return None
    for barred in result.barred:
        if barred_words.can_be_amended(controller.session.desk, barred):
            withdraw = partial(controller.withdrawal_wanted.emit, barred)
            return Offer(f"&Withdraw {barred.word.upper()}…", withdraw)
    return None


def compare(parent: QWidget, controller: Controller) -> None:
    """Compares with the site in the settings, or else with a folder that is asked for."""

    def start(site: Folder | None) -> None:
        controller.in_background(
            "Comparing with what players have",
            lambda desk, _: comparing.compare(desk, site).describe(desk),
            lambda lines: show_report(parent, "What players have", lines[-1], lines[:-1]),
        )

    if controller.attempt(lambda session: session.desk.settings.published):
        start(None)
    else:
        choose_folder(parent, _CHOOSE_FOLDER, lambda chosen: start(Folder(chosen)))
