"""Plots of who wins: the betting game, tournaments and bets on golf."""

import numpy as np
from matplotlib.axes import Axes

from quickplay_sim.checking.intervals import Z
from quickplay_sim.contests.events.odds import OddsResult
from quickplay_sim.contests.matches import MatchResult
from quickplay_sim.domain import given
from quickplay_sim.domain.distribution import share_error
from quickplay_sim.domain.errors import InputError
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.views import style
from quickplay_sim.views.blocks import formatted
from quickplay_sim.views.money_bands import in_bands
from quickplay_sim.views.plots.plotted import require
from quickplay_sim.views.style import BLUE, COLOURS, GREY, INK, ORANGE, literal, styled


def betting_chances(result: BetResult, ax: Axes | None = None) -> Axes:
    """Plot each golfer's chance of winning a deal of the betting game, beside an equal share.

    Parameters
    ----------
    result : BetResult
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.betting_chances(qp.bet(6))
    >>> ax.get_ylabel()
    'Chance of winning (%)'
    """
    require(result, BetResult)
    ax = styled(ax, "Golfer", "Chance of winning (%)")
    golfers = result.golfers
    errors = Z * golfers["win_se"] if result.deals else None
    label = "Simulated, 90% interval" if result.deals else "Exact"
    ax.bar(golfers["golfer"], golfers["win"], yerr=errors, color=BLUE, label=label)
    racing = len(golfers) - len(result.situation.position.missed_cut)
    ax.axhline(1 / racing, color=INK, linestyle="--", linewidth=1, label="Equal chances")
    ax.set_xticks(golfers["golfer"])
    style.percent_ticks(ax.yaxis)
    return style.with_legend(ax)


def seat_values(result: BetResult, ax: Axes | None = None) -> Axes:
    """Plot each seat's expected value in one deal of the betting game.

    Parameters
    ----------
    result : BetResult
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.seat_values(qp.bet(6))
    >>> ax.get_ylabel()
    'Expected value (chips a deal)'
    """
    require(result, BetResult)
    unit = "chips" if result.situation.rules.stake is None else "money"
    ax = styled(ax, "Seat, from the dealer's left (cards dealt)", f"Expected value ({unit} a deal)")
    seats = result.seats
    errors = Z * seats["ev_se"] if result.deals else None
    ax.bar(seats["seat"], seats["ev"], yerr=errors, color=np.where(seats["ev"] < 0, ORANGE, BLUE))
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.set_xticks(seats["seat"], [f"{seat.seat}\n({seat.cards})" for seat in seats.itertuples()])
    return ax


def tournament_odds(result: OddsResult, ax: Axes | None = None, *, favourites: int | None = 10) -> Axes:
    """Plot the favourites' chances of winning, with 90% intervals.

    Parameters
    ----------
    result : OddsResult
    ax : Axes, optional
        Where to draw: by default, a new figure.
    favourites : int or None
        How many to draw, or None for all, as far as their names fit.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.tournament_odds(qp.tournament_odds("example", "example", events=1000, seed=1))
    >>> ax.get_xlabel()
    'Chance of winning (%)'
    """
    require(result, OddsResult)
    if favourites is not None:
        favourites = given.whole("favourites", favourites, 1)
    ax = styled(ax, "Chance of winning (%)", "", "x")
    names = [literal(name, int(5 * style.inches(ax))) for name in result.golfers["golfer"][:favourites]]
    lines_per_name = max(name.count("\n") + 1 for name in names)
    names = names[: 22 // lines_per_name]  # the plot has room for 22 lines
    shown = result.golfers[: len(names)]
    bars = ax.barh(range(len(shown)), shown["win"], 0.7, xerr=Z * shown["win_se"], color=BLUE, ecolor=INK)
    style.label_bars(ax, bars, "{:.1%}", padding=4)
    style.name_rows(ax, names)
    style.percent_ticks(ax.xaxis)
    ax.margins(x=0.2)
    return ax


def money_distributions(result: MatchResult, ax: Axes | None = None) -> Axes:
    """Plot the chance of each amount that each side of a bet may win, in bands if they are many.

    The legend has the expected money, and its order is that of the bars.

    Parameters
    ----------
    result : MatchResult
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> nassau = qp.match("example", "example", golfer=["Tiger Woods", "Troy Merritt"], scoring="nassau")
    >>> qp.plots.money_distributions(nassau).get_xlabel()
    'Money won'
    """
    require(result, MatchResult)
    if result.price is None:
        raise InputError("the bet has no price to plot, since its golfers or its course have no cards")
    ax = styled(ax, "Money won", "Chance (%)" if result.price.rounds is None else "Chance (%), 90% interval")
    sides = result.bet.side_names
    golfers = result.golfers.iloc[:: len(result.golfers) // len(sides)]  # partners win the same
    bands = in_bands(result.price.outcomes, float(result.bet.stake))
    places = np.arange(len(bands.labels))
    width = 0.8 / len(sides)
    for side, (golfer, chances) in enumerate(zip(golfers.itertuples(), bands.chances)):
        errors = Z * share_error(chances, result.price.rounds) if result.price.rounds else None
        label = f"{literal(sides[side], 36)}: {formatted(golfer.money, '+z.2f', golfer.money_se)}"
        ax.bar(places + (side + 0.5) * width - 0.4, chances, width, yerr=errors, color=COLOURS[side], label=label)
    is_crowded = len(places) * max(map(len, bands.labels)) > 6 * style.inches(ax)
    ax.set_xticks(places, bands.labels, rotation=90 if is_crowded else 0)
    style.percent_ticks(ax.yaxis)
    return style.with_legend(ax)
