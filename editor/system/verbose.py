"""Shows Handcap's own log on standard error, for `--verbose`.

A module logs through `logging.getLogger(__name__)`. It uses `info` for what it read, chose or
wrote, which is shown only on request. It uses `warning` for what a person should always see.
"""

import contextlib
import logging
from collections.abc import Iterator

from editor.messages.phrases import printable


class _PrintableFormatter(logging.Formatter):
    """Lines quote other people's file names, which must not be able to steer the terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


@contextlib.contextmanager
def shown_if(is_wanted: bool) -> Iterator[None]:
    """Within this block, prints each line of the log with the milliseconds since the start."""
    if not is_wanted:
        yield
        return
    logger = logging.getLogger("editor")
    handler = logging.StreamHandler()
    handler.setFormatter(_PrintableFormatter("%(relativeCreated)6d ms  %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.setLevel(logging.NOTSET)
        logger.removeHandler(handler)
