"""Widgets that any view may use, and the theme. They know nothing of the controller or the desk.

Start at `basic.py`: every view is built from its labels and buttons, and its `row` and `column`
layouts. `theme.py` has the colours and fonts, and applies the style sheet, resources/style.qss.

The other modules are larger parts: `dialogs.py`, input `fields.py`, a sortable `table.py`,
`notices.py` (banners and toasts), `tabs.py`, `question_box.py`, `checks_list.py` and
`definition_view.py`. `paragraph.py` wraps text of any length, and `painting.py` has helpers for the
few widgets that draw themselves.
"""
