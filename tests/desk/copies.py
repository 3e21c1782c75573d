"""Copies of one workspace, and the two ways in which teams bring them together."""

import posixpath
import shutil
import subprocess
from itertools import count

from editor.desk.core.desk import Desk
from editor.store.workspace import Workspace

# How sync tools name the side that they set aside.
NAMINGS = {
    "dropbox": "{stem} (pat's conflicted copy {n}){suffix}",
    "onedrive": "{stem}-LAPTOP{n}{suffix}",
    "syncthing": "{stem}.sync-conflict-2027-{n}{suffix}",
    "icloud": "{stem} {n}{suffix}",
    "numbered": "{stem}.{n}{suffix}",
    "rclone": "{stem}{suffix}.conflict{n}",
    "prefixed": "Copy {n} of {stem}{suffix}",
}


def files_of(root):
    """Returns the bytes of each file that a sync would carry, by its path below `root`."""
    files = {}
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        if path.is_file() and not name.startswith(("queue/tmp", "queue/claims", ".git/")):
            files[name] = path.read_bytes()
    return files


def second_copy(desk, naming="dropbox"):
    """Returns a sync tool, and Pat's desk on a copy of this desk's workspace."""
    tool = SyncTool(desk, naming)
    return tool, tool.clone(desk, "pat")


class SyncTool:
    """Syncs each copy with a server. Where both changed a file, the copy's is kept renamed."""

    def __init__(self, first, naming="dropbox"):
        self._naming = NAMINGS[naming]
        self._server = files_of(first.workspace.root)
        self._seen = {first.workspace.root: dict(self._server)}

    def clone(self, desk, editor, now=None):
        root = desk.workspace.root.with_name(editor)
        self._seen[root] = {}
        self._pull(root)
        return Desk(Workspace(root), editor, now=now or desk.now)

    def sync(self, *desks):
        """Each pushes in turn, and then each pulls."""
        for desk in desks:
            self._push(desk.workspace.root)
            self._pull(desk.workspace.root)
        for desk in desks:
            self._pull(desk.workspace.root)
            desk.refresh()

    def _push(self, root):
        local = files_of(root)
        seen = self._seen[root]
        for name in sorted({*local, *seen}):
            ours = local.get(name)
            theirs = self._server.get(name)
            base = seen.get(name)
            if ours in (base, theirs):
                continue
            if ours is None and theirs == base:
                del self._server[name]
            elif ours is not None:
                self._server[name if theirs in (base, None) else self._renamed(name)] = ours

    def _renamed(self, name):
        folder, _, file = name.rpartition("/")
        stem, dot, suffix = file.rpartition(".")
        names = (self._naming.format(stem=stem, suffix=dot + suffix, n=n) for n in count(2))
        paths = (posixpath.join(folder, name) for name in names)
        return next(path for path in paths if path not in self._server)

    def _pull(self, root):
        local = files_of(root)
        for name in local.keys() - self._server.keys():
            (root / name).unlink()
        for name, content in self._server.items():
            if local.get(name) != content:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).unlink(missing_ok=True)
                (root / name).write_bytes(content)
        self._seen[root] = dict(self._server)


class Git:
    """Real git. A merge that stops is left as it is, markers and all."""

    def __init__(self, first):
        self._server = first.workspace.root.with_name("origin.git")
        self.run(first, "init", "-b", "main")
        self.run(first, "init", "--bare", "-b", "main", str(self._server))
        self.sync(first)

    def run(self, desk, *arguments):
        who = ["-c", "user.name=x", "-c", "user.email=x@example.org", "-c", "merge.renames=false"]
        command = [shutil.which("git"), "-C", desk.workspace.root, *who, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def clone(self, desk, editor, now=None):
        root = desk.workspace.root.with_name(editor)
        self.run(desk, "clone", str(self._server), str(root))
        return Desk(Workspace(root), editor, now=now or desk.now)

    def sync(self, *desks):
        for desk in [*desks, *desks[:-1]]:
            self.run(desk, "add", "-A")
            self.run(desk, "commit", "-m", "Work")
            self.run(desk, "pull", "--no-rebase", "--no-edit", str(self._server), "main")
            if not self.unmerged(desk):
                self.run(desk, "push", str(self._server), "main")
            if "handcap.toml" not in self.unmerged(desk):  # which stops the desk, and says why
                desk.refresh()

    def unmerged(self, desk):
        return self.run(desk, "diff", "--name-only", "--diff-filter=U").stdout.split()

    def keep_both(self, desk):
        """Finishes a merge as the manual says: theirs in its place, and ours in a copy."""
        for name in self.unmerged(desk):
            path = desk.workspace.root / name
            ours, theirs = (self.run(desk, "show", f":{stage}:{name}").stdout for stage in (2, 3))
            path.write_bytes((theirs or ours).encode())
            if ours and theirs:
                copies = (path.with_stem(f"{path.stem} {n}") for n in count(2))
                next(copy for copy in copies if not copy.exists()).write_bytes(ours.encode())
        self.sync(desk)
