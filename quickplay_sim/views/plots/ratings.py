"""Plots of QP ratings."""

from matplotlib.axes import Axes

from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.views import style
from quickplay_sim.views.plots.plotted import MEAN_ROUND, require
from quickplay_sim.views.style import COLOURS, MARKERS, literal, styled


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
