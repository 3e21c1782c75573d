"""How much a template may take and make, and the cause to give for each limit."""

from editor.exchange.reading import MEGABYTE

MOST_BYTES_IN_A_FILE = 20 * MEGABYTE
MOST_BYTES_IN_ALL = 250 * MEGABYTE
SECONDS_FOR_A_FILE = 5
# Starting Python and reading the puzzles are not the template's doing, so they are timed apart.
SECONDS_TO_START = 60

_CHECK_LOOPS = "Check its loops, and how much they repeat."
FILE_TOO_LARGE = (
    f"It makes too large a file: the limit is {MOST_BYTES_IN_A_FILE // MEGABYTE} MB. {_CHECK_LOOPS}"
)
ALL_TOO_LARGE = (
    f"Its files are too large together: the limit is {MOST_BYTES_IN_ALL // MEGABYTE} MB. "
    f"{_CHECK_LOOPS}"
)
TOO_SLOW = f"It takes too long, so it was stopped. {_CHECK_LOOPS}"
TOO_MUCH_MEMORY = f"It needs too much memory, so it was stopped. {_CHECK_LOOPS}"
TOO_DEEP = "It is nested too deeply. Check for a macro or a loop that calls itself without end."


def seconds_for_all(files: int) -> float:
    """Time is earned file by file, so a slow template is stopped early in even a long run."""
    return 10 + files * 0.005


def most_memory(bytes_of_json: int) -> int:
    """Short words take about twelve times as much room in Python as they do in JSON."""
    return 750 * MEGABYTE + 15 * bytes_of_json
