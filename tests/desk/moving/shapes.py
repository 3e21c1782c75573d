"""One puzzle, as many other programs might write it."""

import json
from pathlib import Path

DAY = "2027-01-04"
ROWS = ["star", "enil", "dope", "much"]
TILES = "".join(ROWS)
LISTED = ["done", "lane", "line", "nail", "pile", "stain", "star", "tail"]
BONUS = ["anil", "etna", "pial", "tain"]
EVERY = sorted(LISTED + BONUS)


def upper(words):
    return [word.upper() for word in words]


def save(name, document):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(document if isinstance(document, str) else json.dumps(document))
    return path


# By the name of each one's file.
SHAPES = {
    f"{DAY}-classic.json": {
        "version": 3,
        "printDate": DAY,
        "board": {"tiles": upper(TILES)},
        "requiredWords": upper(LISTED),
        "bonusWords": upper(BONUS),
    },
    f"p_{DAY}.json": {
        "q": {"z": BONUS, "y": LISTED},
        "k": TILES,
        "t": "Daily Puzzle",
        "df": {"score": 8, "label": "easy"},
    },
    f"classic/{DAY}.json": {
        "data": {"puzzle": {"cells": [*map(list, ROWS)], "bonus": BONUS, "a": LISTED, "on": DAY}}
    },
    f"objects-{DAY}.json": {
        "rows": upper(ROWS),
        "answers": [{"text": w.upper(), "pts": 2 * len(w), "len": len(w)} for w in LISTED],
        "more": [{"text": w.upper(), "pts": len(w), "len": len(w)} for w in BONUS],
    },
    "20270104.json": {"b": "-".join(ROWS), "w": [{"w": w, "opt": w in BONUS} for w in EVERY]},
    "kinds-20270104.json": {
        "when": "January 4, 2027",
        "b": " ".join(upper(ROWS)),
        "w": [{"w": w, "type": "extra" if w in BONUS else "core"} for w in EVERY],
    },
    "2027/01/04.json": {"layout": "/".join(ROWS), "s": {w: w in LISTED for w in EVERY}},
    f"tiles-{DAY}.json": {
        "tiles": [{"ch": c.upper(), "y": n // 4, "x": n % 4} for n, c in enumerate(TILES)],
        "words": ",".join(LISTED),
        "rare": ",".join(BONUS),
        "gameMode": "daily",
    },
    f"all-{DAY}.json": {
        "at": f"{DAY}T00:00:00Z",
        "grid": ROWS,
        "valid": EVERY,
        "common": LISTED,
        "wotd": "etna",
        "level": "Hard",
        "size": 4,
        "maxScore": 66,
    },
    f"themed-{DAY}.json": [
        {"grid": ROWS, "a": LISTED, "b": BONUS, "themeName": "Rails", "themeWords": ["line"]}
    ],
}
