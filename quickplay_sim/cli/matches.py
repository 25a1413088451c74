"""The `match` command."""

from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.choices import Scoring, Ties
from quickplay_sim.domain.errors import InputError


@o.command(
    "match",
    o.course,
    o.golfers,
    click.option("--golfer", multiple=True, metavar="NAME", help="Give two to six. Default: everyone in --scores."),
    click.option("--scoring", type=click.Choice(Scoring.names(), case_sensitive=False), help="Default: stroke."),
    o.flag("--match-play", "Short for --scoring match."),
    click.option("--holes", metavar="RANGES", help="In the order of play, such as 1-9 or 10-18,1-9. Default: all."),
    o.flag("--four-ball", "The first two golfers play their better ball against the next two."),
    o.flag("--presses", "In a Nassau, open a new bet at two down."),
    o.flag("--no-carry", "In skins, a halved hole's skin is void."),
    click.option("--stake", metavar="MONEY", help="What a stake is worth. Default: 1."),
    o.handicaps,
    o.strokes,
    o.flag("--fair", "Find the strokes that make it most even, and use those."),
    click.option("--scores", metavar="FILE", help="Settle these scorecards. A part round is priced from there on."),
    o.flag("--play", "Also play it once, hole by hole. For two golfers, the default is then match play."),
    click.option("--ties", type=click.Choice(Ties.names()), help="Default: push for two sides, dead-heat for more."),
    click.option("--price", multiple=True, metavar="ODDS", help="2.5, +150 or 3/2, for each golfer in order."),
    o.conditions,
    o.game,
    o.shots,
    o.whole("--rounds", "Simulate this many rounds. Default: solve exactly."),
    o.precision("Simulate rounds until everyone's money has this standard error or less."),
    o.simulation,
    o.picks,
)
def match(**arguments: Any) -> Any:
    """Price, play or settle a bet: stroke play, match play, a Nassau, skins or Stableford."""
    o.without_default_cards(arguments)
    if arguments["scheduler"] and arguments["rounds"] is None and arguments["precision"] is None:
        raise InputError("--scheduler needs --rounds or --precision")
    return o.call(qp.match, arguments, "Playing rounds")


COMMANDS = (match,)
