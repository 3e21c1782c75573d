"""Helpers that build the files for the tests of sheets and word lists."""

import io

import openpyxl
import pytest

# Text that a spreadsheet or its file formats would take for something else.
AWKWARD = [*"=+-@'\"\t\r\n,; #_\x01\uffff", "TRUE", "NAN", "_x000D_", "_x005F", "x005F_", "007"]


def book(*worksheets, merge=None):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for number, rows in enumerate(worksheets, 1):
        sheet = made.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    content = io.BytesIO()
    made.save(content)
    return content.getvalue()


def cases(table):
    return pytest.mark.parametrize(("content", "expected"), table.values(), ids=table)
