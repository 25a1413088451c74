"""The `play`, `score`, `validate`, `check` and `compare` commands."""

import sys
from dataclasses import replace
from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.views.errors import error_text
from quickplay_sim.views.terms import COMMAND


@o.command(
    "play",
    o.course,
    o.golfers,
    click.option("--golfer", metavar="NAME", help="Who plays."),
    o.whole("--hole", "Play only this hole."),
    click.option("--dice", multiple=True, metavar="5-3-6", help="Your next throw, re-rolls included; repeat it."),
    o.conditions,
    o.game,
    o.seed,
    o.picks,
)
def play(dice: tuple[str, ...], **arguments: Any) -> Any:
    """Play a hole or a round, throw by throw.

    With --dice, only the conditions that you give are in effect.
    """
    return qp.play(dice=dice or None, **arguments)


@o.command(
    "score",
    o.cards,
    o.game,
    o.exact,
    o.whole("--rounds", "Simulate this many rounds a golfer."),
    o.precision("Simulate until every mean has this standard error or less."),
    o.flag("--by-hole", "Show each hole too."),
    o.flag("--by-conditions", "Show every combination of conditions side by side."),
    o.simulation,
)
def score(exact: bool, **arguments: Any) -> Any:
    """How golfers score on a course, solved or simulated."""
    o.only_one(exact=exact, rounds=arguments["rounds"], precision=arguments["precision"])
    return o.call(qp.score, arguments, "Playing rounds")


@o.command(
    "validate",
    click.argument("file", required=False),
    o.course,
    o.golfers,
    o.picks,
    status=lambda result: 0 if result.valid else 2,
)
def validate(**arguments: Any) -> Any:
    """Show how FILE is read, or list every fault in a course and its golfers' cards.

    FILE is any table that we read. It is checked against --course and --golfers if you give them.
    """
    o.without_default_cards(arguments)
    result = qp.validate(**arguments)
    if result.faults and not sys.stdout.isatty():  # the list is going elsewhere, so say here what is wrong
        click.echo(f"Error: {error_text(qp.InputError(*result.faults), COMMAND)}", err=True)
    return result


@o.command(
    "check",
    o.cards_of_courses,
    o.against_courses,
    click.option("--margin", type=float, default=0.5, metavar="STROKES", help="The difference a round that matters."),
    click.option("--hole-margin", type=float, default=0.05, metavar="STROKES", help="The same for a hole."),
    o.field_strength,
    o.independent,
    o.course_workers,
    status=lambda result: int(result.verdict != Verdict.EQUIVALENT),
)
def check(**arguments: Any) -> Any:
    """Check Quick Play against the shot-by-shot game or recorded rounds.

    Several courses are listed worst first. Exits with 1 unless every verdict is equivalent.
    """
    result = o.call(qp.check, arguments, "Checking")
    if not hasattr(result, "closer_look"):
        return result
    return replace(result, closer_look=(*result.closer_look, *o.flags_given("course", "against", "workers", "form")))


@o.command(
    "compare",
    o.cards_of_courses,
    o.game,
    o.against_each("Scorecards to judge the ratings by; or `shots`, as for `check`."),
    o.independent,
    o.course_workers,
)
def compare(**arguments: Any) -> Any:
    """Rank golfers, price their ratings and set them head to head, on one course or over several."""
    return o.call(qp.compare, arguments, "Comparing")


COMMANDS = (play, score, validate, check, compare)
