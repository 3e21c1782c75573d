"""Works out which files `publish` writes, without writing any.

The plan is the difference between `SiteMap.files` and the folder, less what must not be written. A
puzzle is withheld if it has a barred word or a tombstone, or `withholding` finds against it. A file
is left alone if it holds a later revision, or anything that this workspace does not know.

A withheld puzzle must not stop the others in its file, or show in an index. So those files are
worked out a second time, with each withheld puzzle as the site has it now, or without it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from editor.desk.qa.verifying import WITHDRAWN, FileFinding
from editor.desk.schedule import barred_words, site_notes, withholding
from editor.desk.schedule.publish_result import PublishResult, SlotChange, SlotState, due_gaps
from editor.desk.site.homes import LEARN, declared_format
from editor.desk.site.leftovers import leftovers
from editor.desk.site.served import ADOPT_AGAIN, ServedFile
from editor.desk.site.site_map import SiteMap
from editor.desk.site.templated import Puzzles, Template
from editor.desk.site.wanted import ApprovedPuzzles, Role, WantedFile
from editor.exchange.limits import MOST_BYTES
from editor.exchange.reading import read_bytes
from editor.games.protocol import Progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot, revision_in
from editor.system.file_names import is_there

_SYNC = (
    "Sync this workspace first. If you are sure that the served file is wrong, "
    "delete it and publish again."
)
_UNKNOWN = f"The file that is there is not one that this workspace knows. {_SYNC} {ADOPT_AGAIN}"


def content_at(path: Path) -> bytes | None:
    return read_bytes(path, MOST_BYTES) if is_there(path) else None


class PublishPlan:
    """What publishing to a folder would do. `to_write` is in the order for writing."""

    def __init__(self, site: SiteMap, folder: Path, progress: Progress) -> None:
        self.site = site
        self.folder = folder
        self.result = PublishResult()
        self.note = site_notes.TemplateNote.read(folder)
        self.to_write: list[ServedFile] = []
        self.in_place: list[WantedFile] = []  # the files that are right already
        self._desk = desk = site.desk
        self._barred = barred_words.by_slot(desk)
        self._changing: dict[Slot, SlotChange] = {}
        self._advisories: dict[Slot, list[str]] = {}
        # For each puzzle that the site does not have as it should: what it has, if anything.
        self._before: dict[Slot, JsonObject | None] = {}
        self._held_back: set[Slot] = set()
        self._damaged_lists: list[WantedFile] = []
        self._closed: set[str] = set()  # the files that may not be replaced
        self._names: set[str] = set()

        files = [*self._judged(site.files(), progress)]
        if self._held_back and any(map(self._is_of_several, files)):
            redone = filter(None, map(self._read, site.files(self._as_served(self._held_back))))
            files = [file for file in files if not self._is_of_several(file)]
            files += filter(self._is_of_several, redone)
        self._close_templated_files(files)
        self._list_changes(files)
        self._list_the_rest()

    @property
    def served(self) -> list[Slot]:
        """The puzzles that the site has, in some revision, once the plan is carried out."""
        return list(self._as_served(self._held_back))

    def is_up_to_date(self, slot: Slot) -> bool:
        return slot not in self._held_back

    def _as_served(self, slots: Iterable[Slot]) -> Puzzles:
        """The site's puzzles, with these ones as it has them now."""
        before = {slot: self._before.get(slot) for slot in slots}
        instead = {slot: puzzle for slot, puzzle in before.items() if puzzle}
        kept = (slot for slot in self.site.slots if slot in instead or slot not in before)
        return ApprovedPuzzles(self._desk, kept, instead)

    def _is_of_several(self, file: ServedFile) -> bool:
        wanted = file.wanted
        is_of_puzzles = wanted.role in (Role.PUZZLES, Role.FORMER)
        is_shared = is_of_puzzles and wanted.home(self.site.homes, wanted.slots[0]).is_shared
        return is_shared or wanted.template is not None

    def _read(self, wanted: WantedFile) -> ServedFile | None:
        """The site's copy of a file. None if it is of no concern, or cannot be looked at."""
        path = self.folder / wanted.name
        self._names.add(wanted.name)
        try:
            if "/" in wanted.name and not self._is_inside(path.parent.resolve()):
                raise BadInput(
                    "bad_format", "Its name leads outside the folder, or into the workspace."
                )
            content = content_at(path)
        except BadInput as error:
            self._close(wanted, error.message, wanted.slots if wanted.role is Role.PUZZLES else ())
            return None
        if content is None and wanted.role is Role.FORMER:
            return None
        return ServedFile(self.site, wanted, content)

    def _is_inside(self, folder: Path) -> bool:
        return folder.is_relative_to(self.folder) and not self._desk.workspace.reserves(folder)

    # Puzzles

    def _judged(self, files: Iterable[WantedFile], progress: Progress) -> Iterator[ServedFile]:
        done = 0
        for wanted in files:
            if wanted.role is Role.PUZZLES:
                progress("Checking puzzles", done, len(self.site.slots))
                done += len(wanted.slots)
            elif wanted.role is Role.WORD_LIST and wanted.faults:
                self._damaged_lists.append(wanted)
            if file := self._read(wanted):
                if wanted.role in (Role.PUZZLES, Role.FORMER):
                    self._judge(file)
                yield file

    def _judge(self, file: ServedFile) -> None:
        """Decides what becomes of each of a file's puzzles."""
        wanted = file.wanted
        behind = {slot for slot in wanted.slots if not self._is_current(file, slot)}
        refusal = self._why_not_replace(file, behind)
        for slot in wanted.slots:
            if slot in behind:
                self._judge_a_change(file, slot, refusal)
            elif objection := self._objection(slot):
                self.result.still_served.append(FileFinding(wanted.name, objection))
            elif fault := withholding.dispute(self._desk, slot):
                self.result.withheld.append(FileFinding(wanted.name, fault))
            elif wanted.role is Role.PUZZLES:
                self.result.unchanged += 1
        if refusal:
            self._close(wanted, refusal, behind)

    def _judge_a_change(self, file: ServedFile, slot: Slot, refusal: str) -> None:
        """Decides on a puzzle that the file lacks, or has in another revision."""
        name = file.wanted.name
        before = self._before[slot] = self._puzzle_held(file, slot)
        objection = self._objection(slot)
        if objection and before:
            self.result.still_served.append(FileFinding(name, objection))
            self._held_back.add(slot)
            return
        fault = (
            objection
            or withholding.dispute(self._desk, slot)
            or file.wanted.faults.get(slot)
            or self._fault_in(slot)
            or refusal
        )
        if fault:
            self._withhold(slot, name, fault)
        else:
            state = SlotState.CHANGED if before else SlotState.NEW
            self._changing[slot] = SlotChange(*slot, state, name)

    def _is_current(self, file: ServedFile, slot: Slot) -> bool:
        if file.is_current(slot):
            return True
        if not file.wanted.template or slot in file.wanted.faults or slot in file.places:
            return False
        return self._puzzle_held(file, slot) == ApprovedPuzzles(self._desk, [slot])[slot]

    def _puzzle_held(self, file: ServedFile, slot: Slot) -> JsonObject | None:
        """The revision that a file has. What a template wrote is known from the site's note."""
        if file.content is None:
            return None
        if puzzles := file.held(slot).puzzles:
            return puzzles[-1]
        if not file.wanted.template:
            return None
        for record in reversed(self._desk.records.ever(slot_chain(*slot))):
            if record.key in self.note.records:
                return self._desk.records.record(record).puzzle
        return self.site.homes.as_adopted(slot) or None

    def _objection(self, slot: Slot) -> str:
        """Why a puzzle should not be served, even if it is already."""
        desk = self._desk
        if objection := site_notes.tombstone_objection(desk, self.folder, slot):
            return objection
        if slot in self._barred:
            self.result.barred += self._barred[slot]
            return barred_words.explain(desk, self._barred[slot])
        for word_list in self._damaged_lists:
            if slot in word_list.slots:
                return next(iter(word_list.faults.values()))
        return ""

    def _fault_in(self, slot: Slot) -> str:
        try:
            self._advisories[slot] = withholding.verified(self._desk, slot)
        except BadInput as error:
            return error.message
        return ""

    def _why_not_replace(self, file: ServedFile, behind: set[Slot]) -> str:
        """A sentence if a file of puzzles may not be written."""
        wanted = file.wanted
        if file.content is None:
            is_early = not all(self._desk.may_be_live(date) for date, _ in wanted.slots)
            if is_early and not (
                wanted.template or declared_format(self._desk, wanted.slots[0][1])
            ):
                fault = "It was adopted with days that are not due, and no format says it is served"
                return f"{fault}. {LEARN}"
            return ""
        if file.is_as_wanted or wanted.content is None or wanted.template:
            return ""
        if self._is_of_several(file):
            if file.has_unknown_parts():
                return _UNKNOWN
            behind = behind | (file.places.keys() - set(wanted.slots)) - file.as_adopted
        elif behind and file.document is None:
            return _UNKNOWN
        refusals = (self._why_not_replace_puzzle(file, slot) for slot in sorted(behind))
        return next(filter(None, refusals), "")

    def _why_not_replace_puzzle(self, file: ServedFile, slot: Slot) -> str:
        held = file.held(slot)
        if held.entry is None:
            return ""
        last = self._desk.records.latest.get(slot_chain(*slot))
        revision = (last and last.revision) or revision_in(
            self._desk.archive.published(*slot).fields
        )
        served = held.stated or site_notes.noted_revision(self.site, self.folder, file.wanted, slot)
        if served > revision:
            return (
                f"Revision {served} is served, and this copy has only revision {revision}. {_SYNC}"
            )
        # A puzzle with no records has only its number to go by.
        if held.puzzles or (last is None and 0 < served < revision):
            return file.loss_if_replaced(slot) if slot in file.wanted.slots else ""
        if held.form is None:
            return _UNKNOWN
        fault = "The file that is served holds a puzzle or revision that this copy does not know."
        return f"{fault} {_SYNC}"

    def _withhold(self, slot: Slot, name: str, message: str) -> None:
        self._held_back.add(slot)
        self._changing.pop(slot, None)
        self.result.withheld.append(FileFinding(name, message))
        self.result.changes.append(SlotChange(*slot, SlotState.WITHHELD, name, message))

    def _close(self, file: WantedFile, message: str, slots: Iterable[Slot]) -> None:
        """Leaves a file as it is, and withholds these puzzles, which were to go in it."""
        if file.name not in self._closed:
            self._closed.add(file.name)
            slots = sorted(slots)
            for slot in slots:
                if slot not in self._held_back:
                    self._withhold(slot, file.name, message)
            if not slots:
                self.result.withheld.append(FileFinding(file.name, message))

    # Templates

    def _close_templated_files(self, files: list[ServedFile]) -> None:
        """Finds the files that a template may not write. The puzzles' own files come first."""
        for role in (Role.PUZZLES, Role.EXTRA):
            by_template = defaultdict(list)
            for file in files:
                if file.wanted.template and file.wanted.role is role and not file.is_as_wanted:
                    by_template[file.wanted.template].append(file)
            for template, changed in by_template.items():
                for file, message in self._template_refusals(template, changed):
                    slots = (
                        s for s in file.wanted.slots if role is Role.PUZZLES and s in self._before
                    )
                    self._close(file.wanted, message, slots)

    def _template_refusals(
        self, template: Template, changed: list[ServedFile]
    ) -> Iterator[tuple[ServedFile, str]]:
        refusal = ""
        is_a_home = changed[0].wanted.role is Role.PUZZLES
        if self.note.is_ahead_of(self._desk):
            refusal = "It was made from decisions that this copy does not have. Sync it first."
        elif is_a_home and (differences := self.site.replay(template)):
            name, difference = next(iter(differences.items()))
            refusal = f"{template.table.template} does not reproduce {name}: {difference}"
        elif not is_a_home and any(self.site.homes.of(s).template for s in self._held_back):
            # The files of one template are not worked out again when another's are refused.
            refusal = self._lists_a_withheld_puzzle(changed)
        unknown = {}
        for file in changed:
            wanted = file.wanted
            if wanted.content is None:
                yield file, next(iter(wanted.faults.values()))
            elif refusal:
                yield file, refusal
            elif file.content is not None and not self._was_written(file.wanted.name, file.content):
                unknown[wanted.name] = file.content
        # A file that Handcap did not write is known if the template reproduces it.
        differences = template.replay(self._as_served(self._before), unknown) if unknown else {}
        if differences:
            again = template.replay(self.site.adopted, {n: unknown[n] for n in differences})
            for file in changed:
                if file.wanted.name in again:
                    fault = f"{template.table.template} does not reproduce the file that is there"
                    mend = "Mend the template, or delete that file if it is wrong."
                    yield file, f"{fault}: {differences[file.wanted.name]} {mend}"

    def _lists_a_withheld_puzzle(self, files: list[ServedFile]) -> str:
        absent = {slot for slot in self._held_back if not self._before.get(slot)}
        is_listed = any(not absent.isdisjoint(file.wanted.slots) for file in files)
        return "It would list a puzzle that is withheld." if is_listed else ""

    def _was_written(self, name: str, content: bytes) -> bool:
        base = self.site.homes.origins.files.get(name)
        return self.note.has(name, content) or (base is not None and base.content == content)

    # The outcome

    def _list_changes(self, files: list[ServedFile]) -> None:
        for file in sorted(files, key=lambda file: _ORDER.index(file.wanted.role)):
            wanted = file.wanted
            if file.is_as_wanted:
                self.in_place.append(wanted)
            elif self._is_needed(file):
                self.to_write.append(file)
        result = self.result
        result.copied = [file.wanted.name for file in self.to_write]
        for slot, change in self._changing.items():
            result.changes.append(change)
            advisories = [
                *self._advisories[slot],
                *self.site.puzzle_files.untouched_by_amendment(slot),
            ]
            result.advisories += [FileFinding(change.file, message) for message in advisories]

    def _is_needed(self, file: ServedFile) -> bool:
        wanted = file.wanted
        if wanted.content is None or wanted.name in self._closed:
            return False
        if wanted.role is Role.NOTICE:
            return file.content is None
        if wanted.role is Role.WORD_LIST:
            return not self._held_back.issuperset(wanted.slots)
        if self._is_of_several(file):
            return True
        return wanted.slots[0] in self._changing

    def _list_the_rest(self) -> None:
        desk, result = self._desk, self.result
        slots = desk.archive.slots()
        result.not_due = sum(not desk.may_be_live(date) for date, _ in slots)
        result.gaps = due_gaps(desk)
        result.withheld += [FileFinding(fault.id, fault.message) for fault in desk.house.damaged]
        result.withheld += sorted(self._withdrawn())
        if self.folder.is_dir():
            result.strays, result.unkept = leftovers(
                self.site, self.folder, self._names, self.served
            )

    def _withdrawn(self) -> Iterator[FileFinding]:
        """The due slots whose puzzle was withdrawn, where that has not settled the matter."""
        desk = self._desk
        for last in desk.records.revised:
            if last.has_puzzle or not last.date or last.mode not in desk.catalog.modes:
                continue
            slot = last.date, last.mode
            if desk.archive.has(*slot) or not desk.may_be_live(last.date):
                continue
            name = self.site.homes.last_file(slot)
            if conflict := desk.conflict_over(slot):
                yield FileFinding(name, conflict.refusal)
            elif desk.archive.holds_withdrawn(*slot):
                yield FileFinding(name, WITHDRAWN)
            elif name not in self._names and (self.folder / name).is_file():
                wanted = WantedFile(name, Role.PUZZLES, [slot])
                if ServedFile(self.site, wanted, content_at(self.folder / name)).held(slot).puzzles:
                    mend = "Remove it, or approve another."
                    yield FileFinding(name, f"It was withdrawn, but is being served. {mend}")


# A game must never load a file that names another which is not there yet.
_ORDER = (Role.WORD_LIST, Role.NOTICE, Role.PUZZLES, Role.FORMER, Role.EXTRA)
