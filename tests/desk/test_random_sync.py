"""Three copies do random work and sync in random order, as git and as a sync tool would."""

import contextlib
import datetime as dt
import json
import random
import shutil

import pytest

from editor.desk.core.conflicts import Kind
from editor.desk.qa import revisions
from editor.desk.review import decisions, settling
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.desk.words import house
from editor.exchange.site import Folder
from editor.messages.errors import HandcapError
from editor.store.ledger import slot_chain
from editor.store.settings import save_settings, start_workspace
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.desk.copies import NAMINGS, Git, SyncTool, files_of
from tests.desk.shipping import DAY, RUDE, TREE, ZEN, discard, faults, read
from tests.support import MONDAY, approve, queued

DAYS = (MONDAY, MONDAY + 6 * DAY)  # The second falls due part of the way through.
STEPS = 45


class Team:
    def __init__(self, first, tool, seed, site):
        self.random = random.Random(seed)
        self.tool = tool
        self.site = site
        self.desks = [first, *(tool.clone(first, name) for name in ("pat", "sam"))]
        self.reasons = []  # one for each decision, so that it can be looked for afterwards
        self.served = {}

    def reason(self):
        return f"reason-{len(self.reasons)}-"

    def step(self):
        acts = [self.move] * 3 + [self.approve, self.sync, self.publish] * 2
        acts += [self.reject, self.reopen, self.amend, self.amend, self.settle, self.settle]
        desk = self.random.choice(self.desks)
        with contextlib.suppress(HandcapError):
            act = self.random.choice(acts)
            board = self.random.choice(list(desk.reviews)) if desk.reviews else None
            act(desk, board)

    def move(self, desk, board):
        entries = desk.evaluate(desk.review(board or "none")).entries
        if free := [word for word in entries if entries[word].verdict is not Verdict.DISCARD]:
            desk.edit_and_save(board, discard(self.random.choice(free), self.reason()))
            self.reasons.append(self.reason())

    def approve(self, desk, board):
        approve(desk, board or "none")

    def reject(self, desk, board):
        decisions.reject(desk, desk.review(board or "none"), self.reason())
        self.reasons.append(self.reason())

    def reopen(self, desk, _):
        revisions.reopen(desk, DAYS[1], "mini")

    def amend(self, desk, _):
        day = self.random.choice(DAYS)
        word = self.random.choice(desk.archive.published(day, "mini").fields["listed"])
        revisions.amend(desk, day, "mini", word, Verdict.BONUS, self.reason())
        self.reasons.append(self.reason())

    def settle(self, desk, _):
        if desk.conflicts:
            conflict = self.random.choice(desk.conflicts)
            both = settling.can_merge(desk, conflict) and self.random.random() < 0.3
            settling.settle(desk, conflict.id, self.random.choice(conflict.files), both=both)

    def sync(self, desk, _=None):
        self.tool.sync(desk)
        if isinstance(self.tool, Git) and self.tool.unmerged(desk):
            self.publish(desk, _)  # in the middle of the merge
            self.tool.keep_both(desk)

    def publish(self, desk, _):
        for name in publish(desk, self.site).copied:
            if name.startswith("lexicons"):
                continue
            puzzle = read(self.site / name)
            before = self.served.get(name)
            slot = dt.date.fromisoformat(puzzle["date"]), "mini"
            assert not desk.conflict_over(slot)
            assert puzzle == desk.archive.record(*slot).puzzle
            chain = desk.records.ever(slot_chain(*slot))
            known = [desk.records.record(summary).puzzle for summary in chain]
            assert not before or (before in known and before["revision"] < puzzle["revision"])
            self.served[name] = puzzle

    def sync_all(self):
        for desk in self.desks * 2:
            self.sync(desk)


@pytest.mark.parametrize(
    ("way", "seed"), [*zip(NAMINGS, (1, 2, 32, 3, 4, 5, 6), strict=True), ("git", 7), ("git", 61)]
)
def test_no_decision_is_lost_unseen_and_nothing_older_is_served(desk, clock, tmp_path, way, seed):
    if way == "git" and not shutil.which("git"):
        pytest.skip("git is not installed")
    clock.time = dt.datetime(2027, 1, 3, tzinfo=dt.UTC)
    for name, letters, day in zip("abc", (TREE, ZEN, RUDE), (*DAYS, DAYS[1]), strict=True):
        queued(desk, name, letters=letters, mode="mini", date=day.isoformat())
    team = Team(desk, Git(desk) if way == "git" else SyncTool(desk, way), seed, tmp_path / "www")
    for step in range(STEPS):
        if step == 2 * STEPS // 3:
            clock.time += 5 * DAY
        team.step()
    team.sync_all()

    assert all(conflict.kind is not Kind.MERGE for conflict in desk.conflicts)
    for _ in range(200):
        with contextlib.suppress(HandcapError):
            team.settle(desk, None)
    team.sync_all()
    assert [copy.conflicts for copy in team.desks] == [[], [], []]
    # With no conflict left, each decision is in a record, a settlement or a queued board's draft.
    kept = files_of(desk.workspace.records) | files_of(desk.workspace.settled)
    text = "".join(content.decode() for content in kept.values())
    text += json.dumps([review.draft.work.model_dump() for review in desk.reviews.values()])
    assert [reason for reason in team.reasons if reason not in text] == []
    assert faults(desk) == []
    team.publish(desk, None)
    left = compare(desk, Folder(team.site)).differences
    assert all("withdrawn" in difference.message for difference in left)


class TeamWithLists(Team):
    """A team that also grades and marks words, and changes its settings."""

    WORDS = ((HouseList.GRADES, "green"), (HouseList.KIDS_MARKS, "piano"))
    BARS = ("blocked", "unsuitable")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        # What has been set, and not since changed by someone who could see it:
        self.bars = {key: set() for key in self.WORDS}  # the files of house changes
        self.addresses = []  # the values of one setting

    def step(self):
        acts = [self.grade, self.sync, self.settle] * 2
        acts += [self.configure, self.approve, self.publish]
        desk = self.random.choice(self.desks)
        with contextlib.suppress(HandcapError):
            act = self.random.choice(acts)
            act(desk, next(iter(desk.reviews), None))
        for (name, word), files in self.bars.items():
            if files & {entry.file for entry in desk.house.entries}:
                assert house.current_value(desk, name, word) in self.BARS

    def grade(self, desk, _):
        name, word = self.random.choice(self.WORDS)
        value = self.random.choice([name.values[0], name.values[-1], None])
        with self.noting_changes(desk):
            house.change(desk, house.lines_for(desk, name, [word], value))

    def settle(self, desk, _):
        with self.noting_changes(desk):
            super().settle(desk, _)

    @contextlib.contextmanager
    def noting_changes(self, desk):
        seen = {entry.file for entry in desk.house.entries}
        yield
        for new in (entry for entry in desk.house.entries if entry.file not in seen):
            self.bars[new.line[:2]] -= seen
            if new.line.value in self.BARS:
                self.bars[new.line[:2]].add(new.file)

    def configure(self, desk, _):
        before = desk.settings
        address = f"https://example.org/{self.random.random()}/{{word}}"
        save_settings(desk.workspace, desk.catalog, before.changed(dictionary_url=address), before)
        desk.refresh()
        self.addresses = [other for other in self.addresses if other != before.dictionary_url]
        self.addresses.append(address)

    def publish(self, desk, _):
        is_blocked = house.current_value(desk, HouseList.GRADES, "green") == "blocked"
        before = dict(self.served)
        super().publish(desk, _)
        assert self.served == before or not is_blocked


@pytest.mark.parametrize(("way", "seed"), [*zip([*NAMINGS, "git"], range(8), strict=True)])
def test_no_bar_on_a_word_and_no_setting_is_lost_unseen(desk, clock, tmp_path, way, seed):
    if way == "git" and not shutil.which("git"):
        pytest.skip("git is not installed")
    clock.time = dt.datetime(2027, 1, 3, tzinfo=dt.UTC)
    start_workspace(desk.workspace)
    queued(desk, "a", letters=TREE, mode="mini")
    tool = Git(desk) if way == "git" else SyncTool(desk, way)
    team = TeamWithLists(desk, tool, seed, tmp_path / "www")
    for _ in range(STEPS):
        team.step()
    team.sync_all()
    for (name, word), files in team.bars.items():
        assert not files or house.current_value(desk, name, word) in team.BARS

    while desk.conflicts:
        team.settle(desk, None)
    team.sync_all()
    for copy in team.desks:
        assert copy.conflicts == []
        assert (copy.house_values, copy.settings) == (desk.house_values, desk.settings)
    kept = [desk.workspace.settings_file.read_bytes(), *files_of(desk.workspace.settled).values()]
    assert [address for address in team.addresses if address.encode() not in b"".join(kept)] == []
