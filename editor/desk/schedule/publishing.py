"""Publishes to the folder that players are served from, by carrying out a `PublishPlan`.

Publishing never removes a file: it reports those that should not be there.
"""

import datetime as dt
import logging
from itertools import takewhile
from pathlib import Path, PurePosixPath

from editor.desk.core.desk import Desk
from editor.desk.schedule import site_notes
from editor.desk.schedule.publish_plan import PublishPlan, content_at
from editor.desk.schedule.publish_result import PublishResult
from editor.desk.schedule.withholding import publishing_folder
from editor.desk.site.served import ServedFile, require_agreed_settings
from editor.desk.site.site_map import SiteMap
from editor.desk.site.wanted import Role
from editor.games.protocol import Progress, no_progress
from editor.messages.errors import BadInput, Refused
from editor.store import files
from editor.store.ledger import slot_chain

logger = logging.getLogger(__name__)

_LEVELS_SEARCHED = 3


def publish(
    desk: Desk,
    folder: Path | None = None,
    progress: Progress = no_progress,
    *,
    dry_run: bool = False,
) -> PublishResult:
    """Publishes to `folder`, or by default to the one in the settings. A dry run writes nothing.

    A problem with one puzzle withholds it and is added to the result's `faults`, and the run goes
    on. A failed write or a busy lock raises Refused instead; the files already copied stay.
    """
    target = _checked(desk, folder or publishing_folder(desk))
    require_agreed_settings(desk)
    site = SiteMap(desk)
    require_the_games_folder(site, target)
    logger.info("Publishing to %s. Puzzles due: %d.", target, len(site.slots))
    plan = PublishPlan(site, target, progress)
    plan.result.is_dry_run = dry_run
    for name, message in plan.result.withheld:
        logger.info("Withheld %s. %s", name, message)
    for name, message in plan.result.still_served:
        logger.info("Left %s on the site, though it should not be served. %s", name, message)
    if not dry_run:
        _carry_out(plan, progress)
    return plan.result


def _checked(desk: Desk, folder: Path | None) -> Path:
    if folder is None:
        raise BadInput("usage", 'Name a folder, or set "published" in handcap.toml to one.')
    target = folder.resolve()
    if desk.workspace.reserves(target):
        raise BadInput("usage", f"{folder} is part of the workspace. Name a folder of its own.")
    if desk.workspace.root.is_relative_to(target):
        message = f"{folder} holds the workspace, with every future answer."
        raise BadInput("usage", f"{message} Serve a folder of its own, and name that.")
    if target.exists() and not target.is_dir():
        raise BadInput("usage", f"{folder} is a file. Name a folder to publish to.")
    return target


def require_the_games_folder(site: SiteMap, folder: Path) -> None:
    """Refuses a folder just above or below the one that has the game's own files."""
    names = (site.homes.of(slot).file for slot in site.slots if site.homes.of(slot).origin)
    name = next(names, None)
    if name is None or (folder / name).exists():
        return
    parts = PurePosixPath(name).parts
    above = [folder.parents[n - 1] for n in range(1, len(parts)) if folder.parts[-n:] == parts[:n]]
    below = [inner for n in range(1, _LEVELS_SEARCHED) for inner in folder.glob("*/" * n)]
    for other in (*above, *below):
        if (other / name).is_file():
            fault = f"The game's files, such as {name}, are in {other}"
            raise BadInput("usage", f"{fault}, and not in {folder}. Name that folder.")


def _carry_out(plan: PublishPlan, progress: Progress) -> None:
    desk, folder = plan.site.desk, plan.folder
    with files.writing(folder):
        files.make_folder(folder, is_public=True)
    if any(folder.glob(files.TEMPORARY)):
        with desk.workspace.locked():  # Each file is written under this lock, so none is in use.
            files.sweep(folder, files.TEMPORARY, dt.timedelta())
    served = plan.served
    if templated := [file for file in plan.to_write if file.wanted.template]:
        plan.note.save(desk, folder, templated, filter(plan.is_up_to_date, served))
    for done, file in enumerate(plan.to_write):
        progress("Publishing", done, len(plan.to_write))
        _write(desk, folder, file)
    inner = {path for file in plan.in_place for path in _up_to(folder / file.name, folder)}
    for path in inner:
        files.let_anyone_read(path)
    for wanted in [*plan.in_place, *(file.wanted for file in plan.to_write)]:
        for slot in wanted.slots if wanted.role is Role.PUZZLES else ():
            last = desk.records.latest.get(slot_chain(*slot))
            if last and last.revision and last.sequence > 1 and plan.is_up_to_date(slot):
                site_notes.note_revision(plan.site, folder, wanted, slot, last.revision)
    site_notes.leave_tombstones(plan.site, folder, set(served))


def _write(desk: Desk, folder: Path, file: ServedFile) -> None:
    name, content = file.wanted.name, file.wanted.content
    assert content is not None
    with desk.workspace.locked():
        if content_at(folder / name) not in (file.content, content):
            message = f"Another program has just changed {name} on the site. Publish again."
            raise Refused("changed_elsewhere", message)
        files.replace(folder / name, content, folder, is_public=True)
    logger.info("Wrote %s, which the site did not have as the workspace gives it.", name)


def _up_to(path: Path, folder: Path) -> list[Path]:
    """A served file and its folders inside the site."""
    return [*takewhile(lambda each: each != folder, [path, *path.parents])]
