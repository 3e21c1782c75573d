"""How much an imported file may hold, and the refusal for each limit."""

from editor.exchange.reading import MEGABYTE
from editor.messages.errors import BadInput

MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 100 * MEGABYTE
MOST_ROWS = 100_000
MOST_COLUMNS = 200
# A word list in a text file may be a whole lexicon, and ENABLE alone has over 170,000 words.
MOST_WORDS = 500_000
# The header is looked for among this many filled rows.
HEADER_WITHIN = 100
EXCELS_LAST_ROW = 1_048_576


def too_many_rows(most: int = MOST_ROWS) -> BadInput:
    message = f"It has too many rows: the limit is {most:,}. Split it into smaller files."
    return BadInput("too_large", message)


def too_many_columns(row_number: int) -> BadInput:
    fault = f"Row {row_number} has too many columns: the limit is {MOST_COLUMNS}"
    return BadInput("too_large", f"{fault}. Delete the columns that are not needed.")


def too_large_unpacked() -> BadInput:
    limit = f"the limit is {MOST_UNPACKED_BYTES // MEGABYTE} MB once unpacked"
    return BadInput("too_large", f"The workbook is too large: {limit}. Split it up.")
