"""The slow steps of the window's guided move, which join `moving/`, `qa/` and `schedule/`.

Each takes a desk and plain data, and returns plain data, so that it can run on another thread.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from editor.desk import first_week
from editor.desk.core.desk import Desk
from editor.desk.moving import learning, walk
from editor.desk.qa import adopting
from editor.desk.schedule import publishing
from editor.desk.schedule.publish_result import PublishResult
from editor.desk.window_wording import without_flags
from editor.exchange.boards.questions import Answers, Question
from editor.games.protocol import Progress
from editor.messages.errors import BadInput, HandcapError, Refused
from editor.messages.phrases import counted

_NOT_A_SITE = "A game does not load a sheet or a text file, so there is no folder to publish to."


class Replayed(NamedTuple):
    """A reading, and the format that was learned from it."""

    reading: walk.ArchiveReading
    learned: learning.LearnedFormat | None
    obstacle: str = ""  # why nothing was learned

    @property
    def questions(self) -> list[Question]:
        return self.learned.questions if self.learned else self.reading.archive.questions

    @property
    def has_format(self) -> bool:
        return self.learned is not None and self.learned.can_be_saved


class Moved(NamedTuple):
    """What a move did, and what publishing to the game's folder would then do."""

    adoption: adopting.Adoption
    has_format: bool
    removed: int  # boards of the first week
    folder: Path
    preview: PublishResult | None
    obstacle: str = ""  # why there is no preview

    @property
    def summary(self) -> str:
        sentences = [self.adoption.summary]
        if self.has_format:
            sentences.append("The game's format is saved.")
        else:
            sentences.append("No format was saved, so Handcap may have to withhold new days.")
        if self.removed:
            boards = counted(self.removed, "untouched board")
            sentences.append(f"Removed {boards} that Handcap had made for you to try.")
        return " ".join(sentences)

    @property
    def findings(self) -> list[str]:
        """What was left out, then the faults, then the advisories."""
        verification = self.adoption.verification
        found = [*self.adoption.left_out, *verification.faults, *verification.advisories]
        return [f"{file}: {without_flags(message)}" for file, message in found]


def learn(desk: Desk, reading: walk.ArchiveReading, progress: Progress) -> Replayed:
    """Replays a reading. One that shows no format, such as a sheet's, can still be adopted."""
    try:
        return Replayed(reading, learning.learn_from(desk, reading.archive, progress))
    except BadInput as error:
        cause = error.message.removeprefix(f"{reading.archive.root}: ")
        return Replayed(reading, None, without_flags(cause))


def read_and_learn(desk: Desk, path: Path, answers: Answers, progress: Progress) -> Replayed:
    return learn(desk, walk.read(desk, path, answers, progress), progress)


def move(
    desk: Desk, path: Path, replayed: Replayed, progress: Progress, is_cancelled: Callable[[], bool]
) -> Moved:
    """Adopts the archive, saves its format if that may be saved, and previews the first publish.

    `progress` must not raise. If this is cancelled it raises Refused, and can be run again.
    """
    archive = replayed.reading.archive
    removed = first_week.give_way(desk, {old.slot for old in archive.puzzles})
    if replayed.learned:
        adoption = adopting.move_in(desk, replayed.learned, progress, is_cancelled)
    else:
        with_siblings = path.is_file() and len(archive.every_name) > 1
        source = path.parent if with_siblings else path
        adoption = adopting.adopt(desk, source, archive.answers, progress, is_cancelled)

    def advance(title: str, done: int, total: int) -> None:
        progress(title, done, total)
        if is_cancelled():
            stopped = f"Stopped after adopting {counted(len(adoption.adopted), 'puzzle')}."
            raise Refused("cancelled", f"{stopped} They are kept. Adopt again to finish the move.")

    advance("Previewing the first publish", 0, 0)
    moved = Moved(adoption, replayed.has_format, removed, archive.root, None)
    if not any(old.file.content for old in archive.puzzles):
        return moved._replace(obstacle=_NOT_A_SITE)
    try:
        return moved._replace(preview=publishing.publish(desk, archive.root, advance, dry_run=True))
    except HandcapError as error:
        if error.code == "cancelled":
            raise
        return moved._replace(obstacle=error.message)
