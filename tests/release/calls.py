"""The table of calls by which a release is pinned.

A call's name is its key in the frozen results, so add calls, and never edit one.
"""

from dataclasses import dataclass, field

from tests.release.inputs import (
    BRIDGE,
    GRID,
    HELD,
    KIDS,
    LADDER,
    NEW_BRIDGE,
    NEW_GRID,
    NEW_KIDS,
    NEW_LADDER,
    REOPENED,
    UNDATED,
)

PAST, AHEAD, FREE = "--date 2020-03-03", "--date 2099-01-05", "--date 2099-02-02"
ACCEPT = "--accept-warnings"


@dataclass(frozen=True)
class Call:
    """One command line, run on a fresh copy of the fixture."""

    line: str
    after: tuple[str, ...] = ()  # commands that must succeed first
    harm: str = ""
    env: dict[str, str] = field(default_factory=dict)
    model: bool = False  # Other calls find no model, even where one is installed.
    writes: str = ""  # a pattern for the one file whose keys are pinned too
    pin: str = ""  # more keys whose values no better suggestion or score could change

    @property
    def name(self) -> str:
        parts = [
            self.line,
            *(f"after {line}" for line in self.after),
            *(f"{key}={value}" for key, value in self.env.items()),
            self.harm,
            "model" * self.model,
        ]
        return " | ".join(filter(None, parts))


def each(*lines: str, **options) -> list[Call]:
    return [Call(line, **options) for line in lines]


def puzzle(slot: str) -> str:
    return f"workspace/approved/{slot}.json"


def draft(proposal_id: str) -> str:
    return f"workspace/queue/drafts/{proposal_id}.*.json"


_PROPOSAL = "workspace/queue/2099-02-02-*.json"
_GENERATE = "generate --from 2099-02-02 --days 1"

_SHARED = [
    *each("--version", "--help", "-h", "approve --help", "kids", "lexicon", "house"),
    *each("frobnicate", "queue --frobnicate", "show"),
    *each("queue --workspace nowhere", "queue --workspace archive"),
    *each(
        "queue --workspace workspace",
        "--json --workspace workspace queue",
        "house --workspace workspace list names",
        env={"HANDCAP_WORKSPACE": "nowhere"},
    ),
    *(
        Call("house list ladder", after=(line,), env=env, pin="word editor")
        for line, env in [
            ("house set ladder bead --to struck", {}),
            ("house set ladder bead --to struck", {"HANDCAP_EDITOR": "pat"}),
            ("house set ladder bead --to struck --editor pat", {}),
            ("--editor pat house set ladder bead --to struck", {"HANDCAP_EDITOR": "ada"}),
        ]
    ),
]

_QUEUE = [
    *each("init fresh", "init workspace", "init", "init words.txt"),
    Call("queue --workspace fresh", after=("init fresh",)),
    *(
        Call(f"{_GENERATE} --mode {mode}", writes=_PROPOSAL)
        for mode in ("mini", "kids-mini", "ladder")
    ),
    Call(f"{_GENERATE} --mode bridge", model=True, writes=_PROPOSAL),
    Call(f"{_GENERATE} --mode ladder", harm="unreachable target", pin="date"),
    *each(
        f"{_GENERATE} --mode mini --mode ladder --seed 3 --workers 1",
        f"{_GENERATE} --mode bridge",
        f"{_GENERATE} --mode chess",
        f"{_GENERATE} --workers -1",
        "generate --from 2099-01-12 --days 1",
        "generate --days 1 --mode ladder",
        "generate --from someday",
        "generate --days 0",
        "generate --days 3661",
    ),
    *each(
        f"add OWL/BET/ZAP --mode mini {FREE}",
        f"add OWL BET ZAP --mode kids-mini {FREE}",
        f"add SAND --mode ladder {FREE}",
        f"add 'LEMON TRAIN' --mode bridge {FREE}",
        writes=_PROPOSAL,
        pin="id",
    ),
    *each(
        "add STAR/ENIL/DOPE/MUCH --mode classic",
        "add CAT/DOG/PEN --mode mini --date 2099-01-12",
        "add OWL --mode mini",
        "add SANDY --mode ladder",
        "add ZZZZ --mode ladder",
        "add LEMON --mode bridge",
        "add OWL/BET/ZAP --mode chess",
        "add OWL/BET/ZAP --mode mini --date 2099-02-30",
        "add OWL/BET/ZAP",
        pin="id",
    ),
    *each(
        "import boards.json",
        "import boards.jsonl boards.txt",
        "import boards.csv --date-order day-first",
        "import boards.csv --date-order month-first",
        "import boards.csv",
        "import known.txt",
        "import boards.json short.csv",
        "import broken.json",
        "import empty.txt",
        "import columns.csv",
        "import nowhere.csv",
        pin="ids known ignored_columns",
    ),
    Call("queue", pin="id date letters start target"),
    *(
        Call("queue", harm=harm)
        for harm in ("broken proposal", "misspelt setting", "newer settings", "no settings")
    ),
]

_REVIEW = [
    *each(
        *(f"show {name}" for name in (GRID, KIDS, LADDER, BRIDGE, NEW_KIDS, NEW_GRID, UNDATED)),
        pin="id date note letters start target",
    ),
    Call(f"show {BRIDGE}", model=True, pin="start target barred dropped threshold"),
    Call("show nothing"),
    Call("show broken", harm="broken proposal"),
    Call("show newer", harm="newer proposal"),
    Call(f"show {GRID}", harm="broken draft"),
    Call(f"show {GRID}", harm="broken record"),
    Call(f"show {GRID}", after=(f"approve {GRID} {ACCEPT}",)),
    *each(
        "solve OWL/BET/ZAP --mode mini",
        "solve TYR/ONE/SAM --mode mini",
        "solve STAR/ENIL/DOPE/MUCH --mode classic",
        "solve STARZ/ENILZ/DOPEZ/MUCHZ/ZZZZZ --mode mega",
        "solve OWL/BET/ZAP --mode kids-mini",
        "solve FROG/BEDS/WINK/ZZZZ --mode kids-classic",
        "solve ZZZ/ZZZ/ZZZ --mode mini",
        "solve SAND --mode ladder",
        "solve UGLY --mode ladder",
        "solve ZZZZ --mode ladder",
        "solve LEMON TRAIN --mode bridge",
        "solve OWL --mode mini",
        "solve SANDY --mode ladder",
        "solve LEMON --mode bridge",
        "solve OWL/BET/ZAP --mode chess",
    ),
    *each("solve LEMON TRAIN --mode bridge", "solve LOUD QUIET --mode bridge", model=True),
    *each(
        f"move {NEW_GRID} cat dog --to bonus",
        f"move {NEW_GRID} oca --to listed --once",
        f"move {NEW_GRID} oca --to discard --reason 'not a real word'",
        f"move {NEW_GRID} cage --to bonus --family",
        writes=draft(NEW_GRID),
        pin="id words verdict once reason letters proposal_hash",
    ),
    Call(f"move {GRID} today --to bonus", writes=draft(GRID), pin="note cap word_of_the_day"),
    Call(f"move {NEW_KIDS} PIG --to BONUS", writes=draft(NEW_KIDS), pin="words verdict"),
    *each(
        f"move {NEW_GRID} cat zebra --to bonus",
        f"move {NEW_GRID} dago --to listed",
        f"move {NEW_GRID} cat --to nowhere",
        f"move {NEW_GRID} cat",
        f"move {LADDER} bend --to bonus",
        f"move {BRIDGE} glass --to bonus",
        "move nothing cat --to bonus",
    ),
    *each(*(f"repair {name}" for name in (NEW_GRID, NEW_KIDS, LADDER, BRIDGE, "nothing"))),
    Call(f"repair {NEW_GRID} --apply 1", writes=draft(NEW_GRID)),
    *each(f"repair {NEW_GRID} --apply 0", f"repair {NEW_GRID} --apply 99"),
    Call(f"repair {LADDER} --apply 1"),
    Call(f"retype {NEW_GRID} OWL/BET/ZAP", writes=draft(NEW_GRID), pin="letters"),
    Call(f"retype {NEW_KIDS} OWL BET ZAP", pin="letters"),
    *each(
        f"retype {NEW_GRID} --containing snow owl",
        f"retype {NEW_GRID} --containing jukebox --containing whiplash",
        f"retype {NEW_GRID} OWL",
        f"retype {NEW_GRID}",
        f"retype {LADDER} SAND",
        f"retype {LADDER} --containing sand",
        f"retype {BRIDGE} LEMON TRAIN",
        "retype nothing OWL/BET/ZAP",
    ),
    Call(
        f"approve {GRID} {ACCEPT}",
        writes=puzzle("2099-01-10-mini"),
        pin="date letters word_of_the_day lexicon size min_length",
    ),
    Call(f"approve {KIDS} {ACCEPT}", writes=puzzle("2099-01-10-kids-mini"), pin="date letters"),
    Call(
        f"approve {LADDER} {ACCEPT}",
        writes=puzzle("2099-01-10-ladder"),
        pin="date start target route par opens_at",
    ),
    Call(
        f"approve {BRIDGE} {ACCEPT}",
        model=True,
        writes=puzzle("2099-01-10-bridge"),
        pin="date start target barred threshold",
    ),
    Call(f"approve {HELD} {ACCEPT}", writes=puzzle("2099-01-11-mini"), pin="letters"),
    Call(f"approve {REOPENED} {ACCEPT}", writes=puzzle("2099-01-06-mini")),
    Call(f"approve {UNDATED} {FREE} {ACCEPT}", writes=puzzle("2099-02-02-mini"), pin="date"),
    Call(f"approve {NEW_GRID} --word-of-the-day pengo {ACCEPT}", pin="word_of_the_day"),
    Call(f"approve {BRIDGE} --word-of-the-day glass {ACCEPT}", model=True),
    Call(f"approve {GRID} {ACCEPT}", harm="broken draft"),
    *each(
        f"approve {LADDER}",
        f"approve {NEW_LADDER} --date 2020-03-04 {ACCEPT}",
        f"approve {NEW_GRID}",
        f"approve {UNDATED} {ACCEPT}",
        f"approve {GRID} {AHEAD} {ACCEPT}",
        f"approve {LADDER} {AHEAD} {ACCEPT}",
        f"approve {GRID} --date someday",
        f"approve {GRID} --word-of-the-day tarn {ACCEPT}",
        f"approve {GRID} --word-of-the-day zebra {ACCEPT}",
        f"approve {KIDS} --word-of-the-day fish {ACCEPT}",
        f"approve {LADDER} --word-of-the-day bend {ACCEPT}",
        f"approve {NEW_KIDS} {ACCEPT}",
        f"approve {BRIDGE} {ACCEPT}",
        "approve 2020-03-03-mini-8a4e6d",
        "approve nothing",
    ),
    *each(
        *(f"reject {name} --reason dull" for name in (GRID, KIDS, LADDER, BRIDGE, UNDATED)),
        f"reject {GRID} --reason ''",
        f"reject {GRID}",
        "reject 2099-01-07-mini-ad59d3 --reason dull",
        "reject nothing --reason dull",
    ),
    Call(f"reject {NEW_BRIDGE} --reason dull", model=True),
]

_SCHEDULE = [
    Call("calendar"),
    *each(
        "calendar --from 2099-01-05 --days 8",
        "calendar --from 2020-03-03 --require 1",
        "calendar --from 2020-03-03 --days 1 --require 2",
        "calendar --from someday",
        "calendar --days 0",
        pin="date ids",
    ),
    Call("calendar --from 2020-03-03 --require 1", harm="broken puzzle"),
    *each(
        *(f"reopen {AHEAD} --mode {mode}" for mode in ("mini", "kids-mini", "ladder", "bridge")),
        f"reopen {PAST} --mode mini",
        f"reopen {PAST} --mode ladder",
        f"reopen {PAST} --mode bridge",
        f"reopen {FREE} --mode mini",
        f"reopen {AHEAD} --mode chess",
        f"reopen {AHEAD}",
        pin="id",
    ),
    *each("publish site", "publish strayed", pin="copied unchanged not_due strays file"),
    *each("publish workspace/approved", "publish words.txt", "publish"),
    Call("publish site", after=("publish site",), pin="copied unchanged"),
    Call("publish site", harm="broken puzzle", pin="copied file"),
    *each(
        "kids export sheet.csv",
        "kids export sheet.xlsx --discards",
        "kids export sheet.pdf",
        "kids export sheet.csv --from 2020-03-03 --days 1",
        "kids export sheet.doc",
        "kids export marks.csv",
        "kids export sheet.csv --days 0",
        pin="boards",
    ),
    *each(
        "kids import marks.csv",
        "kids import marks.csv --dry-run",
        "kids import bad-marks.csv",
        "kids import columns.csv",
        "kids import nowhere.csv",
        pin="word from to",
    ),
    Call("kids import sheet.xlsx", after=("kids export sheet.xlsx",), pin="changes"),
]

_ASKED = {
    "mini": "man tyre tony mane snot nema sot it\\'s an zebra noon tame mna",
    "kids-mini": "cat apt",
    "ladder": "cold cold,hold,held c0ld colds wert cold,cold cold,heat",
    "bridge": "creek river>creek river>clock zzzz r1ver",
}
_AMEND = "--reason 'a player asked'"

_QA = [
    *(
        Call(f"why {word} {PAST} --mode {mode}", pin="paths")
        for mode, words in _ASKED.items()
        for word in words.split()
    ),
    Call(f"why river>clock {PAST} --mode bridge", model=True),
    Call(f"why man {PAST} --mode mini", harm="broken puzzle"),
    Call(f"why man {PAST} --mode mini", harm="lost puzzle"),
    Call(f"why cold {PAST} --mode ladder", harm="lost dictionary"),
    *each(
        f"why vlog {AHEAD} --mode mini",
        "why fog --date 2020-01-06 --mode mini",
        f"why man {FREE} --mode mini",
        "why tyre",
        f"why tyre {PAST}",
        "why tyre --mode mini",
        "why tyre --letters SAM/ONE/TYR",
        "why big --date 06/01/2020 --date-order day-first --mode mini",
        "why big --date 06/01/2020 --mode mini",
        "why tyre --mode chess",
        "why",
        "why tyre --file reports.csv",
        "why tyre --export answers.csv",
        "why --file reports.csv",
        "why --file reports.csv --export answers.csv",
        "why --file reports.csv --export answers.xlsx",
        "why --file reports.csv --export answers.doc",
        "why --file slashes.csv --date-order day-first",
        "why --file slashes.csv --date-order month-first",
        "why --file slashes.csv",
        "why --file columns.csv",
        "why --file nowhere.csv",
        pin="date row",
    ),
    *each("verify", "verify damaged", "verify nowhere", pin="checked file"),
    Call("verify site", after=("publish site",), pin="checked file"),
    *(
        Call("verify", harm=harm, pin="checked")
        for harm in ("broken puzzle", "lost puzzle", "lost dictionary")
    ),
    *each(
        f"amend man {PAST} --mode mini --to bonus {_AMEND}",
        f"amend snot {PAST} --mode mini --to bonus {_AMEND}",
        f"amend sot {PAST} --mode mini --to discard {_AMEND}",
        writes=puzzle("2020-03-03-mini"),
        pin="listed bonus word_of_the_day points",
    ),
    Call(
        f"amend calf {PAST} --mode kids-mini --to bonus {_AMEND}",
        writes=puzzle("2020-03-03-kids-mini"),
        pin="listed bonus",
    ),
    Call(
        f"amend fog --date 2020-01-06 --mode mini --to bonus {_AMEND}",
        writes=puzzle("2020-01-06-mini"),
        pin="bonus title lexicon_assumed",
    ),
    Call(
        f"amend ryot {PAST} --mode mini --to discard {_AMEND} --word-of-the-day yean",
        after=("house set grades ryot --to blocked",),
        pin="word_of_the_day",
    ),
    *each(
        f"amend tyre {PAST} --mode mini --to listed {_AMEND}",
        f"amend man {PAST} --mode mini --to discard {_AMEND}",
        f"amend zebra {PAST} --mode mini --to bonus {_AMEND}",
        f"amend hold {PAST} --mode ladder --to bonus {_AMEND}",
        f"amend creek {PAST} --mode bridge --to bonus {_AMEND}",
        f"amend man {FREE} --mode mini --to bonus {_AMEND}",
        f"amend man {PAST} --mode mini --to bonus --reason ''",
        f"amend man {PAST} --mode mini --to bonus",
    ),
    *each(
        *(f"history {PAST} --mode {mode}" for mode in _ASKED),
        *(f"history --date {day} --mode mini" for day in ("2020-01-06", "2099-01-06")),
        "history --date 2099-01-07 --mode mini",
        f"history {FREE} --mode mini",
        f"history {PAST} --mode chess",
        "history --mode mini",
        pin="editor at",
    ),
    *each(
        "adopt archive",
        "adopt slashed --date-order day-first",
        writes=puzzle("2020-01-07-mini"),
        pin="adopted listed bonus lexicon lexicon_assumed",
    ),
    Call("adopt archive", after=("adopt archive",), pin="adopted already_adopted"),
    Call("adopt site --workspace fresh", after=("publish site", "init fresh"), pin="adopted"),
    *each("adopt slashed", "adopt clashing", "adopt damaged", "adopt nowhere", pin="adopted file"),
]

_LISTS = {
    "rulings": ("man", "bonus", "fib"),
    "kids-rulings": ("cat", "bonus", "mud"),
    "kids-marks": ("calf", "unsuitable", "oaf"),
    "kids-lexicon": ("auk", "kids", "yak"),
    "grades": ("ryot", "blocked", "sot"),
    "names": ("mason", "name", "max"),
    "lexicon": ("zen", "added", "vlog"),
    "ladder": ("hold", "struck", "wert"),
}

_WORDS = [
    *each("word tyre tony vlog gox zzzz", "word --file words.txt", pin="word"),
    *each("word fib ream nema sot", "word mud hag oaf yak --kids", pin="word verdict"),
    *(Call(f"word gnat --strictness {level}") for level in ("strict", "everyday", "broad", "lax")),
    *each("word", "word --file nowhere.txt", "word it\\'s"),
    *each(
        "lexicon add gaton cat",
        "lexicon add --file words.txt --dry-run",
        "lexicon add it\\'s",
        "lexicon add",
        "lexicon remove gnat zzzz",
        "lexicon remove --file known-words.txt --dry-run",
        "lexicon remove --file nowhere.txt",
        "lexicon remove",
        pin="version added removed unchanged",
    ),
    *(
        call
        for name, (word, value, held) in _LISTS.items()
        for call in (
            Call(f"house set {name} {word} --to {value}", pin="changed file"),
            Call(f"house clear {name} {held}", pin="changed"),
            Call(f"house list {name}", pin="list word value editor"),
        )
    ),
    *each(
        "house set rulings --file known-words.txt --to discard --reason offensive",
        "house set rulings man --to discard",
        "house set rulings sot --to listed",
        "house set rulings fib --to bonus --reason 'too slight'",
        "house set grades man --to splendid",
        "house set grades --to blocked",
        "house set colours man --to red",
        "house clear rulings --file known-words.txt",
        "house clear names zebra",
        "house clear names",
        "house list colours",
        pin="changed",
    ),
    *each("similarity loud quiet", "similarity doctor stethoscope", model=True, pin="threshold"),
    *each("similarity loud quiet", "similarity l0ud quiet", "similarity loud"),
]

CALLS = [*_SHARED, *_QUEUE, *_REVIEW, *_SCHEDULE, *_QA, *_WORDS]
