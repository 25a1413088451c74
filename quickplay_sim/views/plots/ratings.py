"""Plots of QP ratings."""

import numpy as np
from matplotlib.axes import Axes

from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.checking.ratings import RateResult
from quickplay_sim.domain.errors import InputError
from quickplay_sim.views import style
from quickplay_sim.views.plots.plotted import MEAN_ROUND, require
from quickplay_sim.views.style import COLOURS, INK, MARKERS, ORANGE, RED, SKY, literal, styled

_RATING = "QP rating (higher is better)"


def rating_value(result: CompareResult, ax: Axes | None = None) -> Axes:
    """Plot the mean round at each QP rating, with a mark at the golfer's own.

    Parameters
    ----------
    result : CompareResult
        Of more than four golfers, the best, the middle and the worst are drawn.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.rating_value(qp.compare("example", "example", conditions=qp.NO_CONDITIONS))
    >>> ax.get_ylabel()
    'Mean round (strokes)'
    """
    require(result, CompareResult)
    ax = styled(ax, "QP rating (a mark is the golfer's own)", MEAN_ROUND)
    golfers = result.golfers
    if len(golfers) > 4:
        golfers = golfers.iloc[[0, len(golfers) // 2, -1]]
    for golfer, colour, marker in zip(golfers.itertuples(), COLOURS, MARKERS):
        ax.plot(result.by_qp.index, result.by_qp[golfer.golfer], color=colour)
        ax.plot(golfer.qp, golfer.mean, marker, color=colour, markersize=7, linestyle="-", label=literal(golfer.golfer))
    style.whole_ticks(ax.xaxis)
    return style.with_legend(ax, 3 if len(golfers) == 3 else 2)


def rating_ranges(result: RateResult | CompareResult, ax: Axes | None = None) -> Axes:
    """Plot each golfer's QP rating against the range of ratings that fit the reference.

    Parameters
    ----------
    result : RateResult or CompareSetResult
        The golfers are drawn in order of rating. They are named if the figure is tall enough.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.rating_ranges(qp.rate("pinehurst", golfer=["Rory McIlroy", "Tom Kim"]))
    >>> ax.get_xlabel()
    'QP rating (higher is better)'
    """
    require(result, RateResult, CompareResult)
    golfers = result.golfers.rename(columns={"qp_low": "low", "qp_high": "high"})
    if "low" not in golfers:
        raise InputError("ranges need a result of rate(), or of compare() on several courses with a reference")
    golfers = golfers.dropna(subset="low")
    golfers = golfers.sort_values(["qp", "low", "high"], ascending=False, kind="stable")
    ratings, low, high = golfers[["qp", "low", "high"]].to_numpy(float).T
    fits = golfers["fits"].to_numpy(bool)
    misrated = golfers["misrated"].to_numpy(bool)
    places = np.arange(len(golfers))

    ax = styled(ax, "", "", "")
    is_named = len(golfers) <= style.room_for_rows(ax)
    if is_named:
        styled(ax, _RATING, "", "x")
        style.name_rows(ax, style.one_line_each(ax, golfers["golfer"].tolist()))
        style.whole_ticks(ax.xaxis, fewest=1)
    else:
        styled(ax, f"{len(golfers):,} golfers, in order of rating", _RATING)
        ax.set_xticks([])
        style.whole_ticks(ax.yaxis, fewest=1)
    ax.use_sticky_edges = False
    bars = ax.barh if is_named else ax.bar
    for some, colour, label in ((fits, SKY, "Ratings that fit"), (~fits, ORANGE, "Nearest, where none fits")):
        if some.any():
            lengths = high[some] - low[some] + 0.8
            bars(places[some], lengths, 0.6 if is_named else 1, low[some] - 0.4, color=colour, label=label)
    for some, colour, marker, label in ((~misrated, INK, "o", "The card's rating"), (misrated, RED, "D", "Misrated")):
        if some.any():
            points = (ratings[some], places[some]) if is_named else (places[some], ratings[some])
            size = 5 if is_named or marker == "D" else 2
            ax.plot(*points, marker, color=colour, markersize=size, label=label)
    return style.with_legend(ax, 4)
