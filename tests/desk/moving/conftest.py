import datetime as dt

import pytest


@pytest.fixture(autouse=True)
def all_is_due(clock):
    clock.time = dt.datetime(2027, 6, 1, tzinfo=dt.UTC)


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"
