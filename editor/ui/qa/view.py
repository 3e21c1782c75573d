"""The QA view: tabs to answer one report or a sheet of them, for their log, and to verify."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QTabBar

from editor.desk.qa.why import Answer
from editor.desk.session import EditorSession
from editor.ui.qa.log_page import LogPage
from editor.ui.qa.reports_page import ReportsPage
from editor.ui.qa.verify_page import VerifyPage
from editor.ui.qa.why_page import WhyPage
from editor.ui.shell.controller import Controller
from editor.ui.shell.view import View
from editor.ui.widgets.basic import STRETCH, Button, column, label, named, row


class QaView(View):
    def __init__(self, controller: Controller, actions: Mapping[str, QAction]) -> None:
        super().__init__(controller, actions)
        self.why = WhyPage(controller)
        self.reports = ReportsPage(controller)
        self.log = LogPage(controller)
        self.verify = VerifyPage(controller)
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "QA")
        self._pages = QStackedWidget()
        for title, page in (
            ("One report", self.why),
            ("A sheet of reports", self.reports),
            ("Log", self.log),
            ("Verify", self.verify),
        ):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self.why.look_again)
        self.tabs.currentChanged.connect(self.log.read_again)
        self.reports.answer_activated.connect(self.arrive)
        self.log.answer_activated.connect(self.arrive)
        move_game = Button.of(actions["move_game"], "Move a game onto Handcap…", "flat", hint=False)
        top = row(label("QA", "title"), self.tabs, STRETCH, move_game, spacing=24)
        self.setLayout(column(top, (self._pages, 1), spacing=10, margins=(18, 8, 18, 12)))

    def refresh(self, session: EditorSession) -> None:
        self.why.refresh()

    def arrive(self, subject: object) -> None:
        self.why.look_again()
        if isinstance(subject, Path):
            self.tabs.setCurrentIndex(self._pages.indexOf(self.reports))
            self.reports.load(subject)
        elif isinstance(subject, Answer):
            self.tabs.setCurrentIndex(self._pages.indexOf(self.why))
            self.why.ask(subject)
        self.log.read_again()
        if self._pages.currentWidget() is self.why:
            self.why.word.setFocus()
        else:
            self.tabs.setFocus()
