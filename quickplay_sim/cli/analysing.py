"""The `sweep`, `worth` and `sample` commands."""

from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o


@o.command(
    "sweep",
    o.courses,
    o.golfers,
    o.golfer,
    click.option("--ratings", metavar="1-20", help="Give every golfer each of these QP ratings. Default: their own."),
    o.flag("--by-conditions", "A row for every combination of conditions."),
    o.conditions,
    o.game,
    o.picks,
)
def sweep(**arguments: Any) -> Any:
    """Exact scoring over courses, golfers, ratings and conditions.

    The table has the field's averages. CSV and JSON have every row.
    """
    return qp.sweep(**arguments)


@o.command("worth", o.cards, o.flag("--by-golfer", "Show each golfer too."))
def worth(**arguments: Any) -> Any:
    """What each letter, re-roll mark and rating test is worth."""
    return qp.worth(**arguments)


@o.command(
    "sample",
    o.cards,
    o.game,
    o.whole("--rounds", "Simulate this many rounds a golfer.", required=True),
    o.out("FILE", "Write them to this CSV file.", required=False),
    o.simulation,
    streams_csv=True,
)
def sample(**arguments: Any) -> Any:
    """Simulated rounds, hole by hole, as scorecards.

    With --out or --format csv they are streamed, so any number fits in memory.
    """
    return o.call(qp.sample, arguments, "Playing rounds")


COMMANDS = (sweep, worth, sample)
