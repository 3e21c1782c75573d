"""The Kids view's filters: by text, verdict and mark, and whether forms share a row."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.desk.kids.kids_words import KidsWord
from editor.desk.kids.word_survey import Survey
from editor.ui.widgets.basic import named, row
from editor.ui.widgets.fields import Choice
from editor.words.facts import Mark
from editor.words.verdict import Verdict

_ACCEPTED = (Verdict.LISTED, Verdict.BONUS)
_VERDICTS: dict[tuple[Verdict, ...], str] = {
    _ACCEPTED: "Listed and bonus",
    **{(verdict,): verdict.title() for verdict in Verdict},
    tuple(Verdict): "Any verdict",
}
_UNVETTED = "unvetted"
_MARKS: dict[str | None, str] = {None: "Any mark", _UNVETTED: "Needs a mark"}
_MARKS |= {mark: mark.capitalize() for mark in Mark}


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = named(QLineEdit(placeholderText="Filter", maxLength=25), "Filter the words")
        self.verdict = Choice("Show this verdict")
        self.mark = Choice("Show this mark")
        self.verdict.offer(_VERDICTS, _ACCEPTED)
        self.mark.offer(_MARKS, None)
        self.families = QCheckBox("One row per famil&y")
        self.families.setChecked(True)
        for field in (self.text, self.verdict, self.mark):
            field.setFixedWidth(150)
        for signal in (
            self.text.textChanged,
            self.verdict.currentIndexChanged,
            self.mark.currentIndexChanged,
            self.families.toggled,
        ):
            signal.connect(lambda: self.changed.emit())
        self.setLayout(row(self.text, self.verdict, self.mark, self.families))

    @property
    def _verdicts(self) -> tuple[Verdict, ...]:
        # Words with these marks are always discards, which the default choice would hide.
        is_refusing = self.mark.value in (Mark.LEAVE_OUT, Mark.UNSUITABLE)
        if is_refusing and self.verdict.value == _ACCEPTED:
            return tuple(Verdict)
        return tuple(self.verdict.value)

    @property
    def wants_discards(self) -> bool:
        return Verdict.DISCARD in self._verdicts

    def rows_of(self, survey: Survey) -> list[KidsWord]:
        """Returns the survey's rows that pass every filter."""
        text = self.text.text().strip().lower()
        verdicts = self._verdicts
        mark = self.mark.value
        rows = survey.families if self.families.isChecked() else survey.words
        rows = [word for word in rows if word.verdict in verdicts]
        if mark == _UNVETTED:
            rows = [word for word in rows if word.awaits_vetting]
        elif mark is not None:
            rows = [word for word in rows if word.mark == mark]
        if text:
            rows = [word for word in rows if any(text in form for form in word.covered)]
            rows.sort(key=lambda word: text not in word.covered)  # The very word comes first.
        return rows
