"""Drop-down lists for what a file may not say: how its dates are written, and its mode."""

from editor.exchange.dates import DateOrder
from editor.ui.shell.controller import Controller
from editor.ui.widgets.fields import Choice

_DATE_ORDERS = {
    None: "Work it out from the file",
    DateOrder.DAY_FIRST: "Day first: 4 January",
    DateOrder.MONTH_FIRST: "Month first: April 1",
}


def date_order_choice() -> Choice:
    choice = Choice("How to read 04/01/2027")
    choice.offer(_DATE_ORDERS, None)
    choice.setMinimumWidth(200)
    return choice


def mode_choice(controller: Controller) -> Choice:
    assert controller.session is not None
    catalog = controller.session.desk.catalog
    choice = Choice("Mode")
    labels = {mode: catalog.label(mode) for mode in catalog.offered}
    choice.offer({None: "Work it out from the file", **labels}, None)
    return choice
