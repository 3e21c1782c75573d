"""A folder that only ever gains files, each with a name of its own, and none of which changes.

Copies of a workspace can each add to such a folder while they are apart. When they sync, they have
all the files, and nothing to merge. What counts where two files disagree is for the reader to say.
"""

import datetime as dt
import uuid
from pathlib import Path
from typing import Generic, TypeVar

from editor.messages.errors import BadInput
from editor.store.folder_index import FolderIndex
from editor.store.formats import LARGEST_FILE, Stored, as_json, read_stored
from editor.store.proposals import Problem
from editor.store.workspace import Workspace

FileT = TypeVar("FileT", bound=Stored)


class BatchFolder(Generic[FileT]):
    def __init__(self, workspace: Workspace, folder: Path, model: type[FileT]) -> None:
        self._workspace = workspace
        self._folder = folder
        self._model = model
        self._index = FolderIndex(
            workspace,
            folder,
            lambda name: name.endswith(".json"),
            lambda path: as_json(read_stored(model, path)),
            files_never_change=True,
        )

    @property
    def damaged(self) -> list[Problem]:
        return list(self._index.damaged.values())

    def changes(self) -> list[FileT] | None:
        """Every file that can be read, in name order. None if nothing has changed meanwhile."""
        summaries = self._index.changes()
        if summaries is None:
            return None
        return [self._model.model_validate(summary) for summary in summaries.values()]

    def add(self, file: FileT, at: dt.datetime) -> None:
        """Writes a file. Call with the workspace locked."""
        content = file.encode()
        if len(content) > LARGEST_FILE:
            raise BadInput("too_large", "That is too much to keep at once. Take it in parts.")
        name = f"{at.astimezone(dt.UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:8]}.json"
        self._workspace.create(self._folder / name, content)
