"""Finds what a person has added to a workbook besides its cells' values.

Import it only when needed: openpyxl is slow to load.
"""

import warnings
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.cell.cell import Cell, MergedCell

_PLAIN_INKS = (None, 1, "FF000000", "00000000")  # none, the theme's own for text, and black


def annotation_in(path: Path) -> str:
    """Names one such thing, if there is any. The workbook must be known to be within the limits."""
    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            book = load_workbook(file)
    except Exception:  # Damage surfaces from zip, XML and openpyxl as almost any type.
        return "parts that cannot be read"
    if len(book.sheetnames) > 1:
        return "more than one worksheet"
    # Only the cells that exist: the rectangle around them may be vast.
    for (row, _), cell in book.worksheets[0]._cells.items():
        if cell.comment:
            return f"a comment on cell {cell.coordinate}"
        if row > 1 and _is_highlighted(cell):
            return f"colour or emphasis in cell {cell.coordinate}"
    return ""


def _is_highlighted(cell: Cell | MergedCell) -> bool:
    font = cell.font
    ink = font.color.value if font.color else None
    has_emphasis = font.bold or font.italic or font.strike or font.underline
    return bool(cell.fill.fill_type or has_emphasis or ink not in _PLAIN_INKS)
