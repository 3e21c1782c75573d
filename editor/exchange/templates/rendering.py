"""Renders a template in a process of its own, and kills that process if it passes a limit."""

import contextlib
import faulthandler
import json
import multiprocessing
import os
import signal
import time
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from editor.exchange.templates import limits, memory
from editor.games.published import JsonObject
from editor.messages.errors import BadInput

_SECONDS_BETWEEN_LOOKS = 0.1
_DID_NOT_START = "Handcap could not start the process that runs templates. Try again."
_CRASHED = "It stopped unexpectedly. Check it for very deep nesting or very large values."


class Output(NamedTuple):
    file: str  # the path on the site; its suffix chooses the escaping
    puzzle: int | None  # index into `puzzles` for a file of one puzzle; None for a file of all


class _Stopped(Exception):
    """No more files will come. The argument is the cause, as a sentence."""


def render(
    source: str, name: str, puzzles: list[JsonObject], outputs: Sequence[Output]
) -> list[bytes | BadInput]:
    """Gives each output's content in UTF-8, or the reason why the template cannot make it.

    The template sees `puzzles`, and `puzzle` in a file of one. `name` is for messages. After a
    syntax error, or once a limit is passed, every output not yet made gets that same error.

    Each call starts a process, so ask for all of a template's outputs at once.
    """
    results: list[bytes | BadInput] = []
    if not outputs:
        return results
    with contextlib.closing(_replies(source, puzzles, outputs)) as replies:
        while (left := len(outputs) - len(results)) > 0:
            try:
                reply = next(replies)
            except _Stopped as stop:
                return results + [_refusal(name, None, str(stop)) for _ in range(left)]
            if isinstance(reply, bytes):
                results.append(reply)
            else:
                line, cause, ends_all = reply
                results += [_refusal(name, line, cause) for _ in range(left if ends_all else 1)]
    return results


def _refusal(name: str, line: int | None, cause: str) -> BadInput:
    place = f"{name}, line {line}" if line else name
    return BadInput("bad_template", f"{place}: {cause}")


def _replies(
    source: str, puzzles: list[JsonObject], outputs: Sequence[Output]
) -> Generator[bytes | tuple[int | None, str, bool], None, None]:
    """Yields the worker's reply for each output. Closing this kills the worker."""
    # Replacing leaves no half of a surrogate pair in a value, which `escaping` relies on.
    puzzles_json = json.dumps(puzzles, ensure_ascii=False).encode(errors="replace")
    most_memory = limits.most_memory(len(puzzles_json))
    seconds = limits.seconds_for_all(len(outputs))
    # Not fork, which is unsafe beside Qt's threads.
    spawn = multiprocessing.get_context("spawn")
    pipe, workers_end = spawn.Pipe()
    worker = spawn.Process(target=_work, args=(workers_end, most_memory, seconds), daemon=True)

    def receive(deadline: float, cause_if_late: str) -> Any:
        while time.monotonic() < deadline:
            if pipe.poll(_SECONDS_BETWEEN_LOOKS):
                return pipe.recv()
            if memory.NEEDS_WATCHING and worker.pid and memory.held_by(worker.pid) > most_memory:
                raise _Stopped(limits.TOO_MUCH_MEMORY)
        raise _Stopped(cause_if_late)

    cause_if_lost = _DID_NOT_START
    try:
        with workers_end:
            worker.start()
        pipe.send((source, puzzles_json, outputs))
        receive(time.monotonic() + limits.SECONDS_TO_START, _DID_NOT_START)
        cause_if_lost = _CRASHED
        start = time.monotonic()
        for made in range(len(outputs)):
            end_of_all = start + limits.seconds_for_all(made)
            end_of_file = time.monotonic() + limits.SECONDS_FOR_A_FILE
            yield receive(min(end_of_all, end_of_file), limits.TOO_SLOW)
    except (EOFError, OSError) as error:
        raise _Stopped(cause_if_lost) from error
    finally:
        if worker.pid:
            worker.kill()
            worker.join()
        pipe.close()


def _work(pipe: Any, most_memory: int, seconds: float) -> None:
    """Runs in the worker. Sends None once it is ready, and then a reply for each output."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that started this.
    from editor.exchange.templates import worker

    with contextlib.suppress(EOFError, OSError), Path(os.devnull).open("wb") as nowhere:
        memory.cap_this_process(most_memory)
        source, puzzles_json, outputs = pipe.recv()
        puzzles = worker.load(puzzles_json)
        # If Handcap is itself killed, this still ends the worker, even within one long sum.
        faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)
        pipe.send(None)
        for reply in worker.make_files(source, puzzles, outputs):
            pipe.send(reply)
