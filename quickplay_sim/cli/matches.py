"""The `match` command."""

from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.choices import Ties


@o.command(
    "match",
    o.course,
    o.golfers,
    click.option("--golfer", multiple=True, metavar="NAME", help="Give two, or three for a three-ball."),
    o.conditions,
    o.game,
    o.shots,
    o.flag("--match-play", "Count holes won, not strokes."),
    click.option(
        "--ties",
        type=click.Choice(Ties.names()),
        help="Default: push for two golfers, dead-heat for three.",
    ),
    click.option("--price", multiple=True, metavar="ODDS", help="2.5, +150 or 3/2, for each golfer in order."),
    o.flag("--play", "Also play one match at match play, hole by hole."),
    o.seed,
    o.picks,
)
def match(**arguments: Any) -> Any:
    """Price a two-ball, a three-ball or match play."""
    return qp.match(**arguments)


COMMANDS = (match,)
