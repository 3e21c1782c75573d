"""Publishing what is due, and comparing it with what players are served."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk.schedule import barred_words, comparing, publishing
from editor.exchange.site import Folder
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import label
from editor.ui.widgets.dialogs import Dialog, Offer, choose_folder, tell

_WHICH = "The folder that the web server reads"


def ask_to_publish(parent: QWidget, controller: Controller, why: str = "") -> None:
    """Asks before publishing to the folder in the settings, or else asks for a folder."""
    folder = controller.attempt(lambda session: publishing.publishing_folder(session.desk))

    def start() -> None:
        if folder:
            _publish(parent, controller, folder)
        else:
            choose_folder(parent, _WHICH, lambda chosen: _publish(parent, controller, chosen))

    if folder or why:
        effect = f"What is due will be copied to {folder or 'a folder that you choose'}."
        text = label(f"{why} {effect}".strip(), wrap=True)
        Dialog(parent, "Publish now?", text, accept="Publish", cancel="Not now").ask(start)
    else:
        start()


def _publish(parent: QWidget, controller: Controller, folder: Path) -> None:
    def report(done: publishing.PublishResult) -> None:
        *troubles, summary = done.describe()
        controller.published.emit()
        title = "Not everything could be published" if done.faults else "Published"
        lines = [*troubles, *(f"Copied {name}" for name in done.copied)]
        tell(parent, title, f"To {folder}: {summary}", lines, _amendment(controller, done))

    controller.in_background("Publishing", lambda desk, _: publishing.publish(desk, folder), report)


def _amendment(controller: Controller, done: publishing.PublishResult) -> Offer | None:
    """The offer to withdraw the first barred word that held a puzzle back."""
    if controller.session is None:
        return None
    for barred in done.barred:
        if barred_words.can_be_amended(controller.session.desk, barred):
            withdraw = partial(controller.withdrawal_wanted.emit, barred)
            return Offer(f"&Withdraw {barred.word.upper()}…", withdraw)
    return None


def compare(parent: QWidget, controller: Controller) -> None:
    """Compares with the site in the settings, or else with a folder that is asked for."""

    def start(site: Folder | None) -> None:
        controller.in_background(
            "Comparing with what is served",
            lambda desk, _: comparing.compare(desk, site).describe(desk),
            lambda lines: tell(parent, "What players have", lines[-1], lines[:-1]),
        )

    if controller.attempt(lambda session: session.desk.settings.published):
        start(None)
    else:
        choose_folder(parent, _WHICH, lambda chosen: start(Folder(chosen)))
