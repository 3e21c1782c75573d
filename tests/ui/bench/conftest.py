import pytest


@pytest.fixture
def bench(ui):
    """The bench, opened on STAR/ENIL/DOPE/MUCH with the keyboard on its first tile."""
    ui.press("E")
    return ui.dialog
