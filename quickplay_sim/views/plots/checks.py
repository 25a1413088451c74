"""Plots of Quick Play beside its reference."""

import math

import numpy as np
from matplotlib.axes import Axes

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.intervals import LEVEL
from quickplay_sim.domain.errors import InputError
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.views import style
from quickplay_sim.views.plots.plotted import require
from quickplay_sim.views.style import BLUE, COLOURS, GREY, MARKERS, ORANGE, PALE, RED, literal, styled

MOST_SCORES = 40  # a wider range of rounds, such as a club's, is drawn in groups


def _wilson(shares: np.ndarray, trials: int) -> np.ndarray:
    """Return how far each share's interval reaches below and above it. Wilson's suits rare scores and few rounds."""
    from scipy.stats import binomtest  # slow to import, and only recorded rounds need it

    intervals = [binomtest(round(share * trials), trials).proportion_ci(LEVEL, "wilson") for share in shares]
    return np.abs(np.transpose(intervals) - shares)


def _reference_name(result: CheckResult) -> str:
    return "Shot by shot" if result.rounds is None else "Recorded"


def score_distributions(result: CheckResult | ScoreResult, ax: Axes | None = None) -> Axes:
    """Plot the chance of each round.

    Parameters
    ----------
    result : CheckResult or ScoreResult
        A check shows Quick Play over its reference. A score shows up to six golfers, or else the field as one.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.score_distributions(qp.score("example", "example"))
    >>> ax.get_xlabel()
    'Round (strokes)'
    """
    require(result, CheckResult, ScoreResult)
    ax = styled(ax, "Round (strokes)", "Chance (%)")
    chances = result.distribution
    if isinstance(result, ScoreResult) and chances.shape[1] > len(COLOURS):
        chances = chances.mean(axis=1).to_frame(f"All {chances.shape[1]:,} golfers")
    likely = chances.index[chances.max(axis=1) > chances.max().max() / 300]
    chances = chances.reindex(range(likely.min() - 1, likely.max() + 2), fill_value=0.0)
    width = -(-len(chances) // MOST_SCORES)
    if width > 1:
        middles = chances.index // width * width + (width - 1) / 2
        chances = chances.groupby(middles).sum()
        ax.set_xlabel(f"Round (strokes, in groups of {width})")
    if isinstance(result, CheckResult):
        if "reference" in chances:
            shares = chances.pop("reference")
            errors = _wilson(shares.to_numpy(), result.rounds) if result.rounds else None
            label = "Recorded, with 90% intervals" if result.rounds else _reference_name(result)
            ax.bar(shares.index, shares, 0.8 * width, yerr=errors, color=ORANGE, ecolor=GREY, alpha=0.8, label=label)
        chances = chances.rename(columns={"quick_play": "Quick Play"})
    for (name, shares), colour, marker in zip(chances.items(), COLOURS, MARKERS):
        ax.plot(shares.index, shares, marker=marker, markersize=4, color=colour, label=literal(name))
    style.percent_ticks(ax.yaxis)
    style.whole_ticks(ax.xaxis)
    ax.set_ylim(bottom=0)
    return style.with_legend(ax)


def golfer_agreement(result: CheckResult, ax: Axes | None = None) -> Axes:
    """Plot each golfer's mean round in Quick Play against the reference, and name the golfer furthest out.

    Parameters
    ----------
    result : CheckResult
        Against the shot-by-shot game or scorecards, since counts name no golfers.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.golfer_agreement(qp.check("example", conditions=qp.NO_CONDITIONS))
    >>> ax.get_ylabel()
    'Quick Play mean round (strokes)'
    """
    require(result, CheckResult)
    golfers = result.golfers
    if golfers.empty:
        raise InputError("hole scores name no golfers, so there are none to compare")
    ax = styled(ax, f"{_reference_name(result)} mean round (strokes)", "Quick Play mean round (strokes)", "xy")
    x = golfers["reference"]
    y = golfers["quick_play"]
    margin = result.margins.round
    errors = golfers["high"] - golfers["difference"]
    ends = np.array([min((x - errors).min(), y.min()) - margin, max((x + errors).max(), y.max()) + margin])
    ax.fill_between(ends, ends - margin, ends + margin, color=PALE, linewidth=0, label=f"Within {margin:g} strokes")
    ax.plot(ends, ends, color=GREY, linewidth=0.8)
    if result.rounds:
        ax.errorbar(x, y, xerr=errors, fmt="none", color=BLUE, alpha=0.25, linewidth=0.8, label="90% interval")
        ax.set_ylim(y.min() - 2 * margin, y.max() + 2 * margin)
    ax.scatter(x, y, s=14, color=BLUE, linewidths=0, zorder=3, label="A golfer")
    furthest = golfers["difference"].abs().idxmax()
    label = literal(f"Furthest: {golfers['golfer'][furthest]}", 36)
    ax.scatter(x[furthest], y[furthest], s=40, marker="D", color=RED, zorder=4, label=label)
    ax.set_xlim(*ends)
    return style.with_legend(ax)


def hole_differences(result: CheckResult, ax: Axes | None = None) -> Axes:
    """Plot Quick Play less the reference on each hole, with 90% intervals where the reference is recorded.

    Parameters
    ----------
    result : CheckResult
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.hole_differences(qp.check("example", conditions=qp.NO_CONDITIONS))
    >>> ax.get_xlabel()
    'Hole'
    """
    require(result, CheckResult)
    holes = result.holes
    if holes.empty:
        raise InputError("round totals say nothing of the holes")
    ax = styled(ax, "Hole", "Quick Play less reference (strokes)")
    margin = result.margins.hole
    ax.axhspan(-margin, margin, color=PALE, linewidth=0, label=f"Within {margin:g} strokes")
    ax.axhline(0, color=GREY, linewidth=0.8)
    kind = "Exact difference" if result.rounds is None else "Difference, 90% interval"
    for flagged, some in holes.groupby("flagged"):
        colour, marker, label = (RED, "D", "Flagged") if flagged else (BLUE, "o", kind)
        errors = some["high"] - some["difference"] if result.rounds else None
        ax.errorbar(some["hole"], some["difference"], errors, fmt=marker, markersize=5, color=colour, label=label)
    most_ticks = max(int(3 * style.inches(ax)), 1)
    ax.set_xticks(holes["hole"][:: math.ceil(len(holes) / most_ticks)])
    reach = 1.15 * max(1.5 * margin, holes[["low", "high"]].abs().max().max(), 0.01)
    ax.set_ylim(-reach, reach)
    return style.with_legend(ax)
