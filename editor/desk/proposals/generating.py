"""Fills many slots with generated boards.

Each board must differ from those before it, in every mode of its game, so a game's boards are
generated in order. A long run gives each game a process of its own, with the same result. That
lets games share the cores, and keeps the window quick meanwhile.
"""

import contextlib
import logging
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from editor.desk.core.conflicts import Kind
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.proposals.proposing import request_for
from editor.desk.proposals.surroundings import Surroundings, as_queued
from editor.games.catalog import Catalog
from editor.games.protocol import Progress, no_progress
from editor.messages.errors import HandcapError, Refused
from editor.messages.phrases import counted
from editor.store.formats import QueueFile
from editor.store.proposals import new_proposal
from editor.store.puzzles import Slot
from editor.store.settings import own_seed, save_settings
from editor.store.workspace import Workspace
from editor.system.crash_log import log_unexpected

logger = logging.getLogger(__name__)

_WORTH_PROCESSES = 100  # slots; a new process takes seconds to get up to speed
_MOST_SLOTS_NAMED = 10
_Generated = tuple[Slot, QueueFile | None]  # None if no good board was found


@dataclass
class GenerationResult:
    ids: list[str] = field(default_factory=list)
    unfilled: list[Slot] = field(default_factory=list)
    cancelled: bool = False
    # The slots left unfilled because their theme plan is in conflict, each with a message.
    disputed: dict[Slot, str] = field(default_factory=dict)

    @property
    def shortfall(self) -> str:
        """Why some slots are unfilled."""
        sentences = list(self.disputed.values())
        if failed := [slot for slot in self.unfilled if slot not in self.disputed]:
            slots = ", ".join(f"{date} {mode}" for date, mode in failed[:_MOST_SLOTS_NAMED])
            more = " and others" if len(failed) > _MOST_SLOTS_NAMED else ""
            advice = "Try another seed, or looser settings."
            sentences.append(f"No good board was found for {slots}{more}. {advice}")
        return " ".join(sentences)


def generate(
    desk: Desk,
    slots: Sequence[Slot],
    seed: int | None = None,
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
    workers: int | None = None,
) -> GenerationResult:
    """Fills the slots. Each board is queued at once, so a cancelled run keeps those made so far.

    `workers` is the most processes to start. 0 starts none, and None decides by the run's size.
    """
    _log_request(slots)
    disputed = _slots_with_disputed_themes(desk, slots)
    slots = [slot for slot in slots if slot not in disputed]
    modes = list(dict.fromkeys(mode for _, mode in slots))
    by_game: dict[str, list[Slot]] = {}
    for date, mode in slots:
        by_game.setdefault(desk.catalog.game(mode).name, []).append((date, mode))
    try:
        prepare(desk, modes, progress, is_cancelled)
    except Refused as error:
        if error.code != "cancelled":
            raise
        return GenerationResult(cancelled=True)
    _turn_on_optional_modes(desk, modes)
    if seed is None:
        seed = own_seed(desk.workspace, desk.catalog)
    if workers is None:
        workers = (os.cpu_count() or 1) if len(slots) >= _WORTH_PROCESSES else 0
    if workers:
        boards = _in_worker_processes(desk, by_game, seed, workers)
    else:
        boards = _in_this_process(desk, slots, by_game, seed)
    queued: dict[Slot, str] = {}
    no_board: set[Slot] = set()
    cancelled = False
    with contextlib.closing(boards):
        for done in range(len(slots)):
            progress("Proposing boards", done, len(slots))
            if cancelled := is_cancelled():
                break
            slot, file = next(boards)
            with desk.workspace.locked():
                if desk.queue.has_gained(*slot):
                    logger.info("Skipped %s %s, which someone else has just filled.", *slot)
                elif file:
                    queued[slot] = desk.queue.add(file)
                else:
                    logger.info("Found no good board for %s %s.", *slot)
                    no_board.add(slot)
    desk.refresh()
    ids = [queued[slot] for slot in slots if slot in queued]
    failed = [slot for slot in slots if slot in no_board]
    logger.info(
        "Queued %s%s.",
        counted(len(ids), "board"),
        " before the run was stopped" if cancelled else "",
    )
    return GenerationResult(ids, [*disputed, *failed], cancelled, disputed)


def _log_request(slots: Sequence[Slot]) -> None:
    if not slots:
        logger.info("There are no empty dates to generate boards for.")
        return
    dates = [date for date, _ in slots]
    modes = ", ".join(dict.fromkeys(mode for _, mode in slots))
    boards = counted(len(slots), "board")
    logger.info("Asked for %s from %s to %s, in %s.", boards, min(dates), max(dates), modes)


def _slots_with_disputed_themes(desk: Desk, slots: Sequence[Slot]) -> dict[Slot, str]:
    """Those of the slots whose theme plan is in conflict, each with a message that says so."""
    disputed = {}
    for conflict in desk.conflicts:
        for slot in conflict.slots:
            if conflict.kind is Kind.PLAN and slot in slots:
                logger.info("Skipped %s %s, because its planned theme is in conflict.", *slot)
                disputed[slot] = conflict.refusal
    return disputed


def prepare(
    desk: Desk, modes: Iterable[str], progress: Progress, is_cancelled: Callable[[], bool]
) -> None:
    """Gets what these modes' games need, such as a model. Raises Refused if it is cancelled."""

    def step(title: str, done: int, total: int) -> None:
        if is_cancelled():
            raise Refused("cancelled", f"Stopped: {title.lower()}.")
        progress(title, done, total)

    for game in dict.fromkeys(map(desk.catalog.game, modes)):
        game.prepare(desk.context, step)


def _turn_on_optional_modes(desk: Desk, modes: list[str]) -> None:
    enabled = desk.settings.modes
    if new := [m for m in modes if desk.catalog.modes[m].is_optional and m not in enabled]:
        wanted = desk.settings.changed(modes=(*enabled, *new))
        save_settings(desk.workspace, desk.catalog, wanted, desk.settings)


def _boards_of_one_game(desk: Desk, slots: Sequence[Slot], seed: int) -> Iterator[_Generated]:
    """Generates boards in order, adding each to the history so that later ones differ from it."""
    context = Surroundings(desk, slots).context
    for date, mode in slots:
        board = desk.catalog.game(mode).propose(request_for(desk, (date, mode), seed), context)
        if board is None:
            yield (date, mode), None
        else:
            proposal = new_proposal(mode, date, board, desk.catalog)
            context.history.add(as_queued(Review.untouched(proposal), context))
            yield (date, mode), proposal.file


def _in_this_process(
    desk: Desk, slots: Sequence[Slot], by_game: dict[str, list[Slot]], seed: int
) -> Generator[_Generated, None, None]:
    """Yields a board for each slot, in the order of `slots`."""
    runs = {game: _boards_of_one_game(desk, its, seed) for game, its in by_game.items()}
    for _, mode in slots:
        yield next(runs[desk.catalog.game(mode).name])


def _in_worker_processes(
    desk: Desk, by_game: dict[str, list[Slot]], seed: int, workers: int
) -> Generator[_Generated, None, None]:
    """Yields a board for each slot as soon as it is ready, using one process for each game.

    The workers write no proposals themselves, so it is safe to kill them when a run is cancelled.
    """
    # Not fork, which is unsafe beside Qt's threads.
    spawn = multiprocessing.get_context("spawn")
    waiting = list(by_game.values())
    running: dict[Any, tuple[Any, int]] = {}  # by pipe: its process, and the boards still to come
    try:
        while waiting or running:
            while waiting and len(running) < workers:
                slots = waiting.pop()
                reader, writer = spawn.Pipe(duplex=False)
                arguments = desk.workspace.root, desk.catalog, slots, seed, writer
                process = spawn.Process(target=_run_worker, args=arguments, daemon=True)
                process.start()
                writer.close()
                running[reader] = process, len(slots)
            for ready in wait(list(running)):
                process, left = running[ready]
                yield _receive(ready)
                running[ready] = process, left - 1
                if left == 1:
                    del running[ready]
                    process.join()
    finally:
        for process, _ in running.values():
            process.kill()
            process.join()


def _receive(reader: Any) -> _Generated:
    try:
        board, failure = reader.recv()
    except EOFError:
        board, failure = None, ("unexpected", "Generating boards stopped unexpectedly.")
    if failure:
        code, message = failure
        raise Refused(code, f"{message} The boards made so far are kept.")
    slot, file = board
    return slot, file


def _run_worker(
    root: Path, catalog: Catalog, slots: list[Slot], seed: int, out: Connection
) -> None:
    """Runs in a worker. Sends (board, None) for each slot, or (None, (code, message)) and stops."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that started this.
    with contextlib.suppress(BrokenPipeError):
        try:
            desk = Desk(Workspace(root), catalog=catalog)
            for board in _boards_of_one_game(desk, slots, seed):
                out.send((board, None))
        except HandcapError as error:
            out.send((None, (error.code, error.message)))
        except BrokenPipeError:
            raise
        except Exception as error:
            out.send((None, ("unexpected", log_unexpected(error))))
