import os

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import verify
from tests.support import approve, queued


def test_a_long_still_month_is_trusted_until_it_gains_a_file_and_verify_never_trusts(desk):
    approve(desk, queued(desk).id)
    [record] = desk.workspace.records.rglob("*.json")
    os.utime(record.parent, (0, 1))
    Desk(desk.workspace)
    record.write_text("{")
    later = Desk(desk.workspace, now=desk.now)
    assert (later.problems, len(later.records.latest)) == ([], 1)
    assert "not valid JSON" in verify(later).faults[0].message
    approve(later, queued(later, "next", date="2027-01-05").id)
    assert [problem.id for problem in later.problems] == [desk.workspace.relative(record)]
