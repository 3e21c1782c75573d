"""The walk in docs/moving.md, for a made-up game."""

import json
from pathlib import Path

from tests.desk.moving.shapes import save
from tests.desk.shipping import read
from tests.support import CHECKOUT, puzzle


def test_a_game_moves_onto_handcap(handcap, workspace):
    page = (CHECKOUT / "docs/moving.md").read_text("utf-8")
    sample = json.loads(page.split("```json")[1].split("```")[0])
    old = save("site/classic/20240305.json", sample)
    before = old.read_bytes()
    earlier = {"v": 2, "no": 64, "day": "2024-03-04", "board": {"cells": "BRANDELISOUPTHEM"}}
    earlier |= {"find": [{"w": "BRAN", "pts": 8}, {"w": "SOUP", "pts": 8}], "extras": ["ANIL"]}
    save("site/classic/20240304.json", earlier)

    assert len(handcap("adopt", "site")["adopted"]) == 2

    learned = handcap("format", "learn", "site")
    assert learned["replay"] == {"checked": 2, "reproduced": 2, "differences": []}
    assert json.loads(learned["written"]) == sample
    assert learned["toml"].strip() == page.split("```toml")[1].split("```")[0].strip()
    assert not workspace.settings_file.exists()
    assert "Handcap would write" in handcap("format", "learn", str(old), "--apply", as_json=False)

    day = "--mode", "classic", "--date", "2024-03-06"
    board = handcap("add", "PERS/LATG/SINE/TERS", *day)["id"]
    handcap("move", board, "plate", "--to", "bonus")
    handcap("approve", board, "--accept-warnings")
    ours = puzzle(workspace, "2024-03-06-classic")

    assert handcap("publish", "site")["copied"] == ["classic/20240306.json"]
    assert read(Path("site/classic/20240306.json")) == {
        "v": 2,
        "no": 66,
        "day": "2024-03-06",
        "board": {"cells": "PERSLATGSINETERS"},
        "find": [{"w": word.upper(), "pts": 2 * len(word)} for word in ours["listed"]],
        "extras": [word.upper() for word in ours["bonus"]],
    }
    assert "plate" in ours["bonus"]
    assert old.read_bytes() == before
    result = handcap("verify", "site")
    assert (result["checked"], result["faults"]) == (3, [])
