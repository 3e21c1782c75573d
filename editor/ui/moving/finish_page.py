"""The move's last step: what was adopted, and what the first publish would do."""

from PySide6.QtWidgets import QCheckBox, QWidget

from editor.desk.core.desk import Desk
from editor.desk.guided_move import Moved
from editor.desk.schedule.withholding import publishing_folder
from editor.ui.shell.publish_preview import PublishPreview
from editor.ui.widgets.basic import STRETCH, column, frame
from editor.ui.widgets.dialogs import ReportBox
from editor.ui.widgets.paragraph import Paragraph, scrolling
from editor.ui.widgets.tabs import TabbedPages

_AS_THEY_ARE = "Players may already have these puzzles, so they are adopted as they are."


class FinishPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = Paragraph(role="message")
        self.outlook = Paragraph(role="muted")
        self.preview = PublishPreview()
        self.publishes_there = QCheckBox("&Publish to this folder from now on")
        self.folder = Paragraph(role="small")
        offer = column(self.publishes_there, self.folder, spacing=2)
        self._publishing = frame(column(self.outlook, (self.preview, 1), offer))
        self.obstacle = Paragraph()
        self._no_preview = scrolling(column(self.obstacle, STRETCH), "Why there is no preview")
        self.findings = ReportBox("Faults and advisories", is_small=True)
        self._findings = frame(column(Paragraph(_AS_THEY_ARE, "muted"), (self.findings, 1)))
        self.remarks = ReportBox("How the files were read", is_small=True)
        pages = self._publishing, self._no_preview, self._findings, self.remarks
        self.tabs = TabbedPages("The move", *pages)
        self.setLayout(column(self.summary, (self.tabs, 1)))

    def show_move(self, desk: Desk, moved: Moved) -> None:
        self.summary.say(moved.summary)
        findings, remarks = moved.findings, moved.adoption.remarks
        self.findings.show_paragraphs(findings)
        self.remarks.show_lines(remarks)
        current = desk.settings.published
        is_another = bool(current) and publishing_folder(desk) != moved.folder
        self.publishes_there.setChecked(bool(moved.preview and moved.has_format and not is_another))
        self.folder.say(
            f"{moved.folder}, in place of {current}" if is_another else f"{moved.folder}"
        )
        if moved.preview:
            self.outlook.say(f"Nothing is published yet. {moved.preview.summary}")
            self.preview.show_result(desk, moved.preview)
        self.obstacle.say(
            f"{moved.obstacle}\n\nThe puzzles are adopted all the same. "
            "You can choose a folder in Settings, or when you first publish."
        )
        titles: dict[QWidget, str] = {
            self._publishing if moved.preview else self._no_preview: "First publish",
            self._findings: f"Faults and advisories {len(findings):,}" if findings else "",
            self.remarks: "How the files were read" if remarks else "",
        }
        self.tabs.offer(titles)
