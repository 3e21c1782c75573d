"""Commands that make a board's letters, or change them."""

from typing import Annotated

import typer

from editor.cli.options import LETTERS_HELP, IdArgument, ModeOption, open_desk
from editor.cli.output import check_lines, emit
from editor.cli.shared_options import Shared
from editor.desk import json_output
from editor.desk.proposals import proposing
from editor.desk.review import editing, listing
from editor.games.abilities import FillRequest
from editor.games.themes import Theme
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

_MOST_FILLS = 50


def fill(
    options: Shared,
    pattern: Annotated[
        list[str],
        typer.Argument(
            metavar="PATTERN", help='The rows, with ? for a tile to fill: "SNOW/??LF/??A?/?EK?".'
        ),
    ],
    mode: ModeOption,
    containing: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A word that it must hold; may be repeated."),
    ] = None,
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A word that it must not spell; may be repeated."),
    ] = None,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_FILLS, help="How many boards.")
    ] = 5,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives other boards.")] = 0,
) -> None:
    """Fill the empty tiles of a pattern, and show the best boards. Nothing is queued."""
    if (containing or avoid) and len(pattern) > 1:
        # In "--containing snow sleigh", the second word would be taken for a row of the pattern.
        advice = "Put the pattern in quotes, and repeat --containing or --avoid for each word."
        raise BadInput("usage", f"{quoted(pattern[-1])} is one argument too many. {advice}")
    desk = open_desk(options)
    request = FillRequest(mode, " ".join(pattern), containing or (), avoid or (), count, seed)
    reports, lines = [], []
    for number, review in enumerate(proposing.fill(desk, request), 1):
        evaluation = desk.evaluate(review)
        reports.append(json_output.board_report(review, evaluation))
        lines += [f"{number}. {listing.typed_form(review)}", *evaluation.outline()]
        lines += [*check_lines(reports[-1]), ""]
    emit(options.as_json, reports, [*lines, 'To queue one, give its letters to "handcap add".'])


def repair(
    options: Shared,
    proposal_id: IdArgument,
    lose: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A word to make untraceable; may be repeated."),
    ] = None,
    apply: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Make the change with this number.")
    ] = None,
) -> None:
    """Offer small changes of letters that clear a board's warnings, or lose given words."""
    desk = open_desk(options)
    offers = editing.repairs(desk.assess(desk.review(proposal_id)), lose or (), apply)
    lines = [
        f"{number}. {offer.summary}: {editing.repair_effect(offer)}"
        for number, offer in enumerate(offers, apply or 1)
    ]
    if apply:
        lines.append(f"Saved: {desk.edit_and_save(proposal_id, offers[0].edit)}.")
    report = [json_output.repair_report(offer) for offer in offers]
    emit(options.as_json, report, lines or [editing.NO_REPAIR])


def retype(
    options: Shared,
    proposal_id: IdArgument,
    letters: Annotated[
        list[str] | None, typer.Argument(metavar="LETTERS", help=LETTERS_HELP)
    ] = None,
    containing: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="Find letters that hold these words."),
    ] = None,
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="Ship those words as the board's theme.")
    ] = "",
    no_theme: Annotated[bool, typer.Option("--no-theme", help="Only take its theme off.")] = False,
) -> None:
    """Give a queued board other letters. Words that you have moved keep their place."""
    has_new_letters = bool(letters or containing)
    asks_for_one_thing = has_new_letters != no_theme
    if not asks_for_one_thing or (title and not containing):
        choices = "the new letters, words with --containing and perhaps a --title, or --no-theme"
        raise BadInput("usage", f"Give either {choices}.")
    desk = open_desk(options)
    review = desk.review(proposal_id)
    # In "--containing snow sleigh", the second word arrives as if it were the letters.
    given = [*(containing or ()), *(letters or ())]
    if no_theme:
        edit = editing.theme_edits(review).remove_theme()
    elif containing:
        edit = editing.build_around(desk, review, Theme.typed(title, given))
    else:
        edit = editing.word_edits(desk, proposal_id).retype(" ".join(given))
    name = desk.edit_and_save(proposal_id, edit)
    shown = desk.assess(desk.review(proposal_id))
    report = json_output.review_report(shown)
    lines = [*shown.evaluation.describe(), *check_lines(report), f"Saved: {name}."]
    emit(options.as_json, report, lines)
