"""The workspace: where each of its files is, and how one is made and found."""

import contextlib
import datetime as dt
import functools
import logging
import os
from collections.abc import Iterator
from pathlib import Path

from editor.messages.errors import BadInput
from editor.store import files
from editor.store.lock import Lock
from editor.store.preferences import load_preferences
from editor.system.file_names import is_clutter, real_name
from editor.system.locations import user_folder

logger = logging.getLogger(__name__)

_LOCK_SECONDS = 10
_LEFT_BEHIND_AFTER = dt.timedelta(days=1)
_STARTING_FILES = {
    # This keeps queue/ in git, and works even if the workspace had a .gitignore already.
    "queue/.gitignore": "/claims/\n/tmp/\n",
    "approved/.gitkeep": "",
    "lexicons/house/.gitkeep": "",
    # So that every copy has the same bytes. A clone with other line ends works too.
    ".gitattributes": "* -text\n",
    ".gitignore": "/queue/claims/\n/queue/tmp/\n",
}

Stamp = tuple[int, int, int]  # see `stamp_of`
NO_FILE: Stamp = (0, 0, 0)


class Workspace:
    """One workspace's folders, its lock, and safe writes within it."""

    def __init__(self, root: Path) -> None:
        try:
            self.root = root.expanduser().resolve()
            self.root.exists()  # Raises for a name that the system cannot have.
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or str(error).rstrip(".")
            raise BadInput("no_workspace", f"{root} cannot be a workspace: {cause}.") from error
        self.settings_file = self.root / "handcap.toml"
        self.queue = self.root / "queue"
        self.drafts = self.queue / "drafts"
        self.records = self.queue / "records"
        self.pending = self.queue / "pending"
        self.scratch = self.queue / "tmp"
        self.lock_file = self.scratch / "lock"
        self.claims = self.queue / "claims"
        self.set_aside = self.queue / "damaged"
        self.themes = self.queue / "themes"
        self.finds = self.queue / "finds"
        self.reports = self.queue / "reports"
        self.omissions = self.queue / "omissions"
        self.adopted = self.queue / "adopted"
        self.settled = self.queue / "settled"
        self.approved = self.root / "approved"
        self.house = self.root / "lexicons" / "house"
        self._lock = Lock(self.lock_file, _LOCK_SECONDS)
        self._is_swept = False

    @property
    def exists(self) -> bool:
        return os.path.isdir(self.queue) and os.path.isdir(self.approved)  # noqa: PTH112, never raises

    @property
    def has_had_boards(self) -> bool:
        folders = self.queue, self.records, self.approved
        return any(name.endswith(".json") for folder in folders for name in names_in(folder))

    @functools.cached_property
    def is_checkout(self) -> bool:
        """Whether this is Handcap's own source folder, whose boards git ignores."""
        return (self.root / "editor" / "store" / "workspace.py").is_file()

    def proposal_file(self, proposal_id: str) -> Path:
        return self.queue / f"{proposal_id}.json"

    def puzzle_file(self, date: dt.date, mode: str) -> Path:
        return self.approved / puzzle_name(date, mode)

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def reserves(self, folder: Path) -> bool:
        """Whether a folder is one of the workspace's own, and so no place to publish to."""
        own = self.approved, self.queue, self.house
        return folder == self.root or any(map(folder.is_relative_to, own))

    def initialise(self) -> None:
        """Adds what a workspace lacks, and replaces nothing."""
        for name, text in _STARTING_FILES.items():
            with contextlib.suppress(FileExistsError):
                self.create(self.root / name, text.encode())

    def create(self, path: Path, content: bytes) -> None:
        files.create(path, content, self.scratch)

    def replace(self, path: Path, content: bytes) -> None:
        files.replace(path, content, self.scratch)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the lock, so that no other Handcap writes between a read and the next write."""
        with self._lock.held():
            self._sweep_once()
            yield

    def _sweep_once(self) -> None:
        if not self._is_swept:
            self._is_swept = True
            for folder, suffix in ((self.scratch, ".tmp"), (self.claims, ".json")):
                # Through a link, this could delete files that are not the workspace's.
                if not folder.is_symlink():
                    files.sweep(folder, "[0-9a-f]" * 32 + suffix, _LEFT_BEHIND_AFTER)


def puzzle_name(date: dt.date, mode: str) -> str:
    return f"{date.isoformat()}-{mode}.json"


@contextlib.contextmanager
def _listing(folder: Path) -> Iterator[None]:
    """Turns an error in listing a folder into BadInput. A missing folder just ends the block."""
    try:
        yield
    except FileNotFoundError:
        pass
    except OSError as error:
        raise BadInput("unreadable", f"{folder} cannot be read: {error.strerror}.") from error


def list_folder(folder: Path) -> list[os.DirEntry[str]]:
    """Everything in a folder, in name order."""
    with _listing(folder), os.scandir(folder) as entries:
        return sorted(entries, key=lambda entry: entry.name)
    return []


def every_name_in(folder: Path) -> list[str]:
    """Returns every name in a folder, clutter included. It is the quickest way to list one."""
    with _listing(folder):
        return os.listdir(folder)  # noqa: PTH208, Path objects are too slow for so many
    return []


def names_in(folder: Path) -> set[str]:
    """The names of a folder's files, less the clutter that other programs leave.

    An iCloud stub counts as the file that it stands for, so that reading it fails and says why.
    """
    return {name for name in map(real_name, every_name_in(folder)) if not is_clutter(name)}


def stamps_in(folder: Path) -> dict[str, Stamp]:
    """The stamp of each file that `names_in` would give, in name order."""
    # A stub sorts first, so a file that has just arrived beside it takes its place.
    entries = {real_name(entry.name): entry for entry in list_folder(folder)}
    return {name: stamp_of(entries[name]) for name in sorted(entries) if not is_clutter(name)}


def stamp_of(entry: os.DirEntry[str] | Path) -> Stamp:
    """Returns a file's time in nanoseconds, size and inode, which change when it does."""
    try:
        status = entry.stat()
    except OSError:
        return NO_FILE
    return status.st_mtime_ns, status.st_size, status.st_ino % 2**63


def named_workspace(folder: Path, *, may_be_new: bool = False) -> Workspace:
    """The workspace in a folder that a person named. It may still need `initialise`."""
    workspace = Workspace(folder)
    root = workspace.root
    if workspace.exists or (may_be_new and not root.exists()):
        return workspace
    if root.is_dir():
        contents = {entry.name for entry in list_folder(root) if not is_clutter(entry.name)}
        if not contents or contents & {"queue", "approved", "handcap.toml"}:
            return workspace
    fault = "is not a Handcap workspace" if root.exists() else "does not exist"
    raise BadInput(
        "no_workspace", f"{root} {fault}. To make a workspace there, run: handcap init {root}"
    )


def new_workspace(folder: Path) -> Workspace:
    """Like `named_workspace`, but the folder need not exist. Nothing is made yet."""
    try:
        return named_workspace(folder, may_be_new=True)
    except BadInput as error:
        message = f"{folder} already holds other things. Make an empty folder for the workspace."
        raise BadInput(error.code, message) from error


def find_workspace(folder: Path | None, *, may_be_new: bool = False) -> Workspace:
    """Returns the workspace to use.

    It is the first of: `folder`, HANDCAP_WORKSPACE, the current folder, the last one opened in the
    window, and one in the user's own folder.
    """
    workspace, reason = _choose_workspace(folder, may_be_new)
    logger.info("Using the workspace %s, because %s.", workspace.root, reason)
    return workspace


def _choose_workspace(folder: Path | None, may_be_new: bool) -> tuple[Workspace, str]:
    if folder:
        return named_workspace(folder, may_be_new=may_be_new), "it was asked for"
    if named := os.environ.get("HANDCAP_WORKSPACE"):
        return named_workspace(Path(named), may_be_new=may_be_new), "HANDCAP_WORKSPACE names it"
    candidates = [(".", "it is the current folder")]
    if recent := load_preferences().recent:
        candidates.append((recent[0], "it was the last one opened in the window"))
    for path, reason in candidates:
        with contextlib.suppress(BadInput):
            workspace = Workspace(Path(path))
            if workspace.exists:
                return workspace, reason
    return Workspace(user_folder() / "workspace"), "no other was named or found"
