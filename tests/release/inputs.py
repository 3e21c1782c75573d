"""What the pinned calls read: the fixture's proposals, input files, and harm to the fixture."""

import json

# Proposals in the fixture: those with drafts, then the untouched.
GRID = "2099-01-10-mini-b2bd13"
KIDS = "2099-01-10-kids-mini-a8579a"
LADDER = "2099-01-10-ladder-43e0ca"
BRIDGE = "2099-01-09-bridge-377a93"
HELD = "2099-01-11-mini-4dd27a"
REOPENED = "2099-01-06-mini-30f0a3"
REPLACEMENT = "2099-01-07-mini-385234"
NEW_GRID = "2099-01-12-mini-bc1440"
NEW_KIDS = "2099-01-12-kids-mini-81cb13"
NEW_LADDER = "2099-01-12-ladder-5c91c0"
NEW_BRIDGE = "2099-01-12-bridge-6cde36"
UNDATED = "mini-5ac2c1"

_OLD = {"letters": ["jum", "kip", "whs"], "listed": ["jump", "ship"], "bonus": ["kip"]}

INPUTS = {
    "boards.json": json.dumps(
        [
            {"mode": "mini", "letters": "OWL/BET/ZAP", "date": "2099-02-02", "listed": ["owl"]},
            {"mode": "ladder", "start": "sand", "date": "2099-02-02"},
            {"mode": "bridge", "start": "lemon", "target": "train", "date": "2099-02-02"},
        ]
    ),
    "boards.jsonl": '{"mode": "mini", "letters": "owlbetzap"}\n{"mode": "ladder", "start": "sand"}',
    "boards.csv": "mode,letters,date,author\nKids Mini,OWL/BET/ZAP,02/03/2099,pat\n",
    "boards.txt": "# February\nclassic STAR/ENIL/DOPE/MUCH 2099-02-02\n",
    "known.txt": "mini CAT/DOG/PEN 2099-01-12\n",
    "short.csv": "mode,letters\nmini,OWL/BET/ZAP\nmini,OWL\n",
    "broken.json": "{",
    "empty.txt": "",
    "words.txt": "email\nzen\n",
    "known-words.txt": "fib\ngnat\n",
    "marks.csv": "word,mark\npig,fine\ncalf,unsuitable\npeanut,too hard\n",
    "bad-marks.csv": "word,mark\npig,splendid\n",
    "columns.csv": "colour,size\nred,3\n",
    "reports.csv": (
        "word,date,mode,letters\ntyre,2020-03-03,mini,\nsnot,,,TYR/ONE/SAM\n"
        "cold hold,2020-03-03,ladder,\nriver>creek,2020-03-03,bridge,\nman,someday,mini,\n"
    ),
    "slashes.csv": "word,date,mode\nbig,06/01/2020,mini\n",
    "archive/2020-01-07-mini.json": json.dumps(_OLD),
    "slashed/old.json": json.dumps(_OLD | {"mode": "mini", "date": "07/01/2020"}),
    "clashing/2020-03-03-mini.json": json.dumps(_OLD),
    "damaged/2020-01-07-mini.json": "{",
    "strayed/2020-05-05-mini.json": json.dumps(_OLD),
}

# Each is laid over the copy of the fixture; None deletes the file.
HARM = {
    "broken proposal": {"queue/broken.json": "{"},
    "newer proposal": {"queue/newer.json": '{"schema": 99, "mode": "mini"}'},
    "broken draft": {f"queue/drafts/{GRID}.8171ac9e140b.json": "{"},
    "broken record": {"queue/records/2020-03/2020-03-03-ladder.1.json": "{"},
    "broken puzzle": {"approved/2020-03-03-mini.json": "{"},
    "lost puzzle": {"approved/2020-03-03-mini.json": None},
    "lost dictionary": {"approved/lexicons/ladder-ffdc78f55fbe.json": None},
    "misspelt setting": {"handcap.toml": 'stricktness = "broad"\n'},
    "newer settings": {"handcap.toml": "schema = 99\n"},
    "no settings": {"handcap.toml": None},
    "unreachable target": {"handcap.toml": '[ladder]\ntarget = "ugly"\n'},
}
