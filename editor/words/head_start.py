"""On a first launch, builds some of the cache on another core while the rest is built here."""

import contextlib
import gc
import os
import subprocess
import sys
from collections.abc import Iterator

from editor.locations import cache_folder
from editor.words.verdict import Audience, Strictness


@contextlib.contextmanager
def head_start(on_the_sets_for: Strictness | None = None) -> Iterator[None]:
    """Builds the definitions and the lexicon's trie, or else the generator's small word sets.

    Its work reaches this process through the cache, so if it fails, only time is lost.
    """
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            if (os.cpu_count() or 1) > 1 and os.access(cache_folder(), os.W_OK):
                # With -P, so that an `editor` folder in the current one is not taken for Handcap.
                command = [sys.executable, "-P", "-m", __name__, on_the_sets_for or ""]
                nowhere = subprocess.DEVNULL
                stack.enter_context(
                    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
                )
        yield


def _build_the_sources() -> None:
    from editor.words.lexicon import load_enable
    from editor.words.meanings import Meanings

    Meanings()
    load_enable()


def _build_the_sets(strictness: Strictness) -> None:
    from editor.words.featuring import showpieces, treats
    from editor.words.vocabulary import load_vocabulary

    vocabulary = load_vocabulary()
    treats(vocabulary, strictness)
    showpieces(vocabulary)
    vocabulary.listable(Audience.KIDS, strictness)


if __name__ == "__main__":
    gc.disable()
    if sys.argv[1]:
        _build_the_sets(Strictness(sys.argv[1]))
    else:
        _build_the_sources()
