"""The `tournament` and `season` commands."""

from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.errors import InputError

_week = click.option("--week/--no-week", default=None, help="Throw a die that may make a whole event easy or hard.")
_at_the_table = o.together(
    click.option("--table", multiple=True, metavar="GOLFER", help="You play this golfer at the table; repeat it."),
    click.option("--scores", metavar="FILE", help="Scorecards of the rounds that you played at the table."),
    o.flag("--correct", "Let --scores replace saved scorecards that differ."),
    click.option(
        "--withdraw", multiple=True, metavar="GOLFER", help="This golfer plays no more of the event; repeat it."
    ),
    o.flag("--roll-rest", "The dice play those who are awaited and have no scorecard in the event."),
)


@o.command(
    "tournament",
    o.cards,
    o.game,
    o.whole("--event-rounds", "Rounds in the event. Default: 4."),
    o.whole("--cut", "After two rounds, so many and ties go on; 0 is no cut. Default: 60."),
    _week,
    click.option(
        "--scoring", metavar="stroke|stableford|modified-stableford", help="What decides it. Default: stroke."
    ),
    o.handicaps,
    o.flag("--share-first", "A tie for first is shared, with no playoff."),
    click.option("--field", metavar="FILE", help="Who plays: a list of names. Default: the whole set."),
    o.shots,
    _at_the_table,
    o.whole("--through", "Stop after this round."),
    click.option("--save", metavar="FILE", help="Save the event, to resume it later."),
    click.option("--resume", metavar="FILE", help="Go on from a saved event."),
    o.force,
    o.flag("--scorecards", "Show every hole."),
    o.whole("--events", "Simulate this many events, for the odds."),
    o.precision("Simulate events until every chance to win has this standard error or less, such as 0.001."),
    o.flag("--ties-in-full", "For the odds, count a tied place in full, not as a dead heat."),
    o.simulation,
)
def tournament(**arguments: Any) -> Any:
    """Play one event, or find the field's odds over many."""
    o.without_default_cards(arguments)  # a saved event has its own
    arguments["net"] = arguments["net"] or None
    arguments["share_first"] = arguments["share_first"] or None
    one_event = {name: arguments.pop(name) for name in ("through", "save", "force", "scorecards")}
    many = {name: arguments.pop(name) for name in ("events", "precision", "ties_in_full", "workers", "scheduler")}
    if many["events"] is not None or many["precision"] is not None:
        o.only_one(events=many["events"], precision=many["precision"], **one_event)
        return o.call(qp.tournament_odds, arguments | many, "Playing events")
    if many["ties_in_full"] or many["scheduler"]:
        raise InputError("--ties-in-full and --scheduler need --events or --precision")
    return qp.tournament(**arguments, **one_event)


@o.command(
    "season",
    click.option("--schedule", metavar="NAME|PATH", help="A shipped season, or a table of events. Default: 2024."),
    o.golfer_sets("The cards: by default a shipped season's own, or tour-2024."),
    click.option("--prizes", metavar="FILE", help="Each place's share of a purse, and points. Default: the tour's."),
    _week,
    _at_the_table,
    click.option("--event", metavar="NAME", help="The event that --scores are for. Default: the one in play."),
    o.whole("--through", "Stop after so many events."),
    o.whole("--through-round", "Stop after this round of that event, or of the next."),
    click.option("--save", metavar="FILE", help="Save the season, to resume it later."),
    click.option("--resume", metavar="FILE", help="Go on from a saved season."),
    o.force,
    o.whole("--seasons", "Simulate this many seasons, for each golfer's wins, money and chance of the title."),
    o.precision("Simulate seasons until every chance of the title has this standard error or less, such as 0.005."),
    o.picks,
    o.simulation,
)
def season(**arguments: Any) -> Any:
    """Play a season of events, or find what many come to."""
    one = {name: arguments.pop(name) for name in ("through", "through_round", "save", "force")}
    many = {name: arguments.pop(name) for name in ("seasons", "precision", "workers", "scheduler")}
    if many["seasons"] is not None or many["precision"] is not None:
        o.only_one(seasons=many["seasons"], precision=many["precision"], **one)
        return o.call(qp.season_odds, arguments | many, "Playing seasons")
    if many["scheduler"]:
        raise InputError("--scheduler needs --seasons or --precision")
    return o.call(qp.season, arguments | one, "Playing events")


COMMANDS = (tournament, season)
