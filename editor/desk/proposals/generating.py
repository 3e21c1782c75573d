"""Fills slots with generated boards, a mode to a process when there are many."""

import contextlib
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
from editor.desk.proposals.proposing import context_for_proposing, propose
from editor.games.catalog import Catalog
from editor.games.history import PastBoard
from editor.games.protocol import Progress
from editor.messages.errors import HandcapError, Refused
from editor.store.formats import QueueFile
from editor.store.puzzles import Slot
from editor.store.settings import own_seed, save_settings
from editor.store.workspace import Workspace
from editor.system.crash_log import log_unexpected

_WORTH_PROCESSES = 100  # slots; a process takes about as long to start as twenty boards do
_Found = tuple[Slot, QueueFile | None]


@dataclass
class GenerationResult:
    ids: list[str] = field(default_factory=list)
    unfilled: list[Slot] = field(default_factory=list)
    cancelled: bool = False
    disputed: dict[Slot, str] = field(default_factory=dict)  # unfilled for a conflict, and which

    @property
    def shortfall(self) -> str:
        """Why some slots are unfilled."""
        sentences = list(self.disputed.values())
        if failed := [slot for slot in self.unfilled if slot not in self.disputed]:
            slots = ", ".join(f"{date} {mode}" for date, mode in failed[:10])
            more = " and others" if len(failed) > 10 else ""
            advice = "Try another seed, or looser settings."
            sentences.append(f"No good board was found for {slots}{more}. {advice}")
        return " ".join(sentences)


def generate(
    desk: Desk,
    slots: Sequence[Slot],
    seed: int | None = None,
    progress: Progress = lambda title, done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
    workers: int | None = None,
) -> GenerationResult:
    """Fills the slots. Each board is queued when found, so a cancelled run keeps what it made."""
    plans = (conflict for conflict in desk.conflicts if conflict.kind is Kind.PLAN)
    disputed = {slot: each.refusal for each in plans for slot in each.slots if slot in slots}
    slots = [slot for slot in slots if slot not in disputed]
    by_mode: dict[str, list[Slot]] = {}
    for slot in slots:
        by_mode.setdefault(slot[1], []).append(slot)
    try:
        prepare(desk, by_mode, progress, is_cancelled)
    except Refused as error:
        if error.code != "cancelled":
            raise
        return GenerationResult(cancelled=True)
    _turn_on(desk, list(by_mode))
    if seed is None:
        seed = own_seed(desk.workspace, desk.catalog)
    if workers is None:
        workers = (os.cpu_count() or 1) if len(slots) >= _WORTH_PROCESSES else 0
    found = _in_processes(desk, by_mode, seed, workers) if workers else _here(desk, slots, seed)
    made: dict[Slot, str | None] = {}
    cancelled = False
    with contextlib.closing(found):
        for done in range(len(slots)):
            progress("Proposing boards", done, len(slots))
            if cancelled := is_cancelled():
                break
            slot, file = next(found)
            with desk.workspace.locked():
                if not desk.queue.has_gained(*slot):
                    made[slot] = desk.queue.add(file) if file else None
    desk.refresh()
    ids = [proposal_id for slot in slots if (proposal_id := made.get(slot))]
    failed = [slot for slot in slots if made.get(slot, "") is None]
    return GenerationResult(ids, [*disputed, *failed], cancelled, disputed)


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


def _turn_on(desk: Desk, modes: list[str]) -> None:
    enabled = desk.settings.modes
    if new := [m for m in modes if desk.catalog.modes[m].is_optional and m not in enabled]:
        wanted = desk.settings.changed(modes=(*enabled, *new))
        save_settings(desk.workspace, desk.catalog, wanted, desk.settings)


def _of_one_mode(desk: Desk, slots: Sequence[Slot], seed: int) -> Iterator[_Found]:
    mode = slots[0][1]
    context, game = context_for_proposing(desk, mode), desk.catalog.game(mode)
    for slot in slots:
        proposal = propose(desk, slot, context, seed)
        if proposal:
            signature = game.evaluate(Review.untouched(proposal).board, context).signature()
            context.history.add(PastBoard.of(*slot, "queued", signature))
        yield slot, proposal.file if proposal else None


def _here(desk: Desk, slots: Sequence[Slot], seed: int) -> Generator[_Found, None, None]:
    modes = {mode for _, mode in slots}
    runs = {m: _of_one_mode(desk, [slot for slot in slots if slot[1] == m], seed) for m in modes}
    for _, mode in slots:
        yield next(runs[mode])


def _in_processes(
    desk: Desk, by_mode: dict[str, list[Slot]], seed: int, workers: int
) -> Generator[_Found, None, None]:
    """Proposes in worker processes. This process does all the writing, so they can be killed."""
    # Not fork, which is unsafe beside Qt's threads.
    spawn = multiprocessing.get_context("spawn")
    bands = {name: mode.band for name, mode in desk.catalog.modes.items()}
    # Popped from the end: the longest lists take the longest, so they start first.
    waiting = sorted(by_mode, key=lambda mode: bands[mode] or (0, 0))
    running: dict[Any, tuple[Any, int]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < workers:
                slots, (reader, writer) = by_mode[waiting.pop()], spawn.Pipe(duplex=False)
                arguments = desk.workspace.root, desk.catalog, slots, seed, writer
                process = spawn.Process(target=_work, args=arguments, daemon=True)
                process.start()
                writer.close()
                running[reader] = process, len(slots)
            for ready in wait(list(running)):
                process, left = running[ready]
                yield _receive(ready)
                running[ready] = process, left - 1
                if left == 1:
                    running.pop(ready)[0].join()
    finally:
        for process, _ in running.values():
            process.kill()
            process.join()


def _receive(reader: Any) -> _Found:
    try:
        found, failure = reader.recv()
    except EOFError:
        found, failure = None, ("unexpected", "A process that proposes boards stopped early.")
    if failure:
        raise Refused(failure[0], f"{failure[1]} The boards made so far are kept.")
    slot, file = found
    return slot, file


def _work(root: Path, catalog: Catalog, slots: list[Slot], seed: int, out: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that started this.
    with contextlib.suppress(BrokenPipeError):
        try:
            for found in _of_one_mode(Desk(Workspace(root), catalog=catalog), slots, seed):
                out.send((found, None))
        except HandcapError as error:
            out.send((None, (error.code, error.message)))
        except BrokenPipeError:
            raise
        except Exception as error:
            out.send((None, ("unexpected", log_unexpected(error))))
