"""Builds the definitions and the lexicon's trie on another core, while the facts are built here."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator

from editor.words.lexicon import load_enable
from editor.words.meanings import Meanings


@contextlib.contextmanager
def head_start() -> Iterator[None]:
    """Its work reaches this process through the cache, so if it fails, only time is lost."""
    with contextlib.ExitStack() as stack:
        if (os.cpu_count() or 1) > 1:
            # With -P, so that an `editor` folder in the current one is not taken for Handcap.
            command, nowhere = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
            with contextlib.suppress(OSError):
                stack.enter_context(
                    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
                )
        yield


if __name__ == "__main__":
    Meanings()
    load_enable()
