"""What the commands print, for programs and for people."""

import sys
from collections.abc import Iterable, Sequence

import orjson

from editor.games.protocol import Payload
from editor.phrases import counted, printable
from editor.store.reading import storable


def emit(as_json: bool, value: object, lines: Iterable[str]) -> None:
    if as_json:
        # As bytes: JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(orjson.dumps(value) + b"\n")
    else:
        sys.stdout.writelines(printable(line) + "\n" for line in lines)
    sys.stdout.flush()


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def emit_error(as_json: bool, code: str, message: str) -> None:
    warn(message)
    emit(as_json, {"error": {"code": code, "message": storable(message)}}, [])


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(len(row[index]) for row in rows) for index in range(len(rows[0]))] if rows else []
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def word_lines(words: Iterable[Payload]) -> list[str]:
    def row(word: Payload) -> list[str]:
        rank = f"{word['rank']:,}" if word["rank"] else "-"
        asked = "? " if word.get("to_check") else ""
        return [word["word"].upper(), word["verdict"], rank.rjust(7), asked + word["reason"]]

    return columns([["Word", "Verdict", "   Rank", "Why"], *map(row, words)])


def featured_lines(report: Payload) -> list[str]:
    word = report["word_of_the_day"]
    return [f"Word of the Day: {word.upper()}"] if word else []


def board_lines(report: Payload) -> list[str]:
    order = ["listed", "bonus", "discard"]
    words = sorted(report["words"], key=lambda word: order.index(word["verdict"]))
    counts = ", ".join(
        f"{sum(w['verdict'] == verdict for w in words)} {verdict}" for verdict in order
    )
    difficulty = report["difficulty"]
    points = counted(report["points"]["listed"], "point")
    return [
        *("  " + " ".join(row.upper()) for row in report["letters"]),
        "",
        *word_lines(words),
        "",
        f"{counts}; {points}; {difficulty['label']} ({difficulty['score']})",
        *featured_lines(report),
        *(f"{check['level']} {check['code']}: {check['message']}" for check in report["checks"]),
    ]
