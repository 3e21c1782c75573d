"""Helpers that build the files for the tests of sheets and word lists."""

import io

import openpyxl
import pytest

# Text that a spreadsheet or its file formats would take for something else.
AWKWARD = [*"=+-@'\"\t\r\n,; #_\x01\uffff", "TRUE", "NAN", "_x000D_", "_x005F", "x005F_", "007"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"]


def encoded(text, encoding):
    """The text as an editor saves it, which in UTF-16 is with a BOM."""
    return (f"\ufeff{text}" if encoding.startswith("utf-16") else text).encode(encoding)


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
