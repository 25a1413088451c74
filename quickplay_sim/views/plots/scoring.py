"""Plots of what cards score, and of what changes it."""

import math
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import ScalarFormatter

from quickplay_sim.checking.intervals import Z
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Choice, GameName
from quickplay_sim.domain.conditions import KEYS, KINDS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.sweep import SweepResult
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views import style
from quickplay_sim.views.plots.plotted import MEAN_ROUND, require
from quickplay_sim.views.style import BLUE, COLOURS, GREY, INK, MARKERS, ORANGE, literal, styled
from quickplay_sim.views.sweep import averages, labels
from quickplay_sim.views.worth import meanings

_GAME_TITLES = {GameName.QUICK_PLAY: "Quick Play", GameName.SHOTS: "Shot by shot"}
_MOST_ROW_NAMES = 20


class _SweptBy(Choice):
    QP = "qp"
    CONDITIONS = "conditions"
    GOLFER = "golfer"


def condition_effects(*results: ScoreResult, ax: Axes | None = None) -> Axes:
    """Plot what each condition adds to the field's round.

    Each is measured from the condition of its kind that has no letter, or else from the first.

    Parameters
    ----------
    *results : ScoreResult
        With ``by_conditions=True``: one, or one for each game.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.condition_effects(qp.score("example", "example", by_conditions=True))
    >>> ax.get_xlabel()
    'Added to a round (strokes)'
    """
    for result in results:
        require(result, ScoreResult)
    if not results or any(result.conditions.empty for result in results):
        raise InputError("the effects of conditions need a result of score(..., by_conditions=True)")
    effects = [result.condition_effects for result in results]
    if effects[0].empty:
        raise InputError("there are no conditions to compare: the course has none, or they are all chosen")
    kinds = dict(zip(KEYS, KINDS))
    conditions = list(zip(effects[0]["kind"], effects[0]["condition"]))
    if any(list(zip(effect["kind"], effect["condition"])) != conditions for effect in effects):
        raise InputError("the results must have the same conditions, to be set side by side")
    ax = styled(ax, "Added to a round (strokes)", "", "x")
    height = 0.76 / len(results)
    for place, (result, effect, colour) in enumerate(zip(results, effects, cycle(COLOURS))):
        rows = np.arange(len(effect)) + height * (place - (len(results) - 1) / 2)
        errors = Z * effect["effect_se"] if result.rounds else None
        look: dict[str, Any] = {"color": colour, "hatch": "//" * place, "edgecolor": "white"}
        label = _GAME_TITLES.get(result.about["game"], result.about["game"])
        style.label_bars(ax, ax.barh(rows, effect["effect"], height, xerr=errors, label=label, **look), "{:+z.2f}")
    style.name_rows(ax, [f"{kinds[kind].capitalize()}:\n{literal(name, 18)}" for kind, name in conditions])
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.margins(x=0.22)
    return style.with_legend(ax)


def sweep(result: SweepResult, ax: Axes | None = None, *, by: str | None = None) -> Axes:
    """Plot the mean round on each course, along one thing that was swept and averaged over the others.

    Parameters
    ----------
    result : SweepResult
    ax : Axes, optional
        Where to draw: by default, a new figure.
    by : {"qp", "conditions", "golfer"}, optional
        By default, the first of these that was swept.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.sweep(qp.sweep(["example", "pinehurst"], "example", ratings="1-10"))
    >>> ax.get_ylabel()
    'Mean round (strokes)'
    """
    require(result, SweepResult)
    along = _swept_by(result, by)
    means = averages(result, str(along))
    if along is _SweptBy.QP:
        ax = styled(ax, "QP rating, given to every golfer", MEAN_ROUND)
        means = means.sort_index()
        style.whole_ticks(ax.xaxis, fewest=1)
    else:
        ax = styled(ax, MEAN_ROUND, "", "xy")
        means = means.loc[means.mean(axis=1).sort_values(kind="stable").index]
        names = [literal(name, min(int(5 * style.inches(ax)), 60)) for name in labels(means.index)]
        step = math.ceil(len(names) / _MOST_ROW_NAMES) if along is _SweptBy.GOLFER else 1
        style.name_rows(ax, names)
        ax.set_yticks(range(0, len(names), step), names[::step], fontsize=min(9, 220 * step / len(names)))
    for number, (course, values) in enumerate(means.items()):
        marker = MARKERS[(number + number // len(COLOURS)) % len(MARKERS)]  # colours repeat with other markers
        look: dict[str, Any] = {"color": COLOURS[number % len(COLOURS)], "marker": marker, "label": literal(course)}
        if along is _SweptBy.QP:
            ax.plot(means.index, values, markersize=4, markevery=math.ceil(len(means) / 40), **look)
        else:
            ax.plot(values, range(len(means)), linestyle="", markersize=5 if len(means) < 50 else 2.5, **look)
    return style.with_legend(ax, 4)


def _swept_by(result: SweepResult, by: str | None) -> _SweptBy:
    is_swept = {_SweptBy.QP: bool(result.ratings), _SweptBy.CONDITIONS: result.by_conditions, _SweptBy.GOLFER: True}
    if by is None:
        return next(along for along in _SweptBy if is_swept[along])
    along = given.choice("by", by, _SweptBy)
    if not is_swept[along]:
        needs = "ratings=" if along is _SweptBy.QP else "by_conditions=True"
        raise InputError(f"a plot by {along} needs a result of sweep(..., {needs})")
    return along


def worth(result: WorthResult, ax: Axes | None = None) -> Axes:
    """Plot what each modifier adds to the field's mean round, with the range among the golfers.

    Parameters
    ----------
    result : WorthResult
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = qp.plots.worth(qp.worth("example", "example"))
    >>> ax.get_xlabel()
    'Added to a round (strokes)'
    """
    require(result, WorthResult)
    modifiers = result.modifiers
    if modifiers.empty:
        raise InputError("the hole cards have no letters, marks or rating tests to draw")
    ax = styled(ax, "Added to a round (strokes)", "", "x")
    strokes = modifiers["strokes"].to_numpy()
    reach = np.abs(modifiers[["lowest", "highest"]].to_numpy().T - strokes)
    whiskers = {"ecolor": INK, "elinewidth": 1, "label": "Lowest to highest golfer"}
    bars = ax.barh(range(len(strokes)), strokes, 0.7, xerr=reach, color=BLUE, error_kw=whiskers, label="The field")
    style.label_bars(ax, bars, "{:+z.4f}")
    names = zip(modifiers["modifier"], meanings(result))
    style.name_rows(ax, [literal(f"{name}  ({meaning})", int(4.5 * style.inches(ax))) for name, meaning in names])
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.margins(x=0.25 if style.inches(ax) > 4.5 else 0.9)  # room for the figures, which do not shrink with the plot
    return style.with_legend(ax)


def convergence(exact: ScoreResult, simulated: Iterable[ScoreResult], ax: Axes | None = None) -> Axes:
    """Plot one golfer's simulated means, for ever more rounds, around the exact mean.

    Parameters
    ----------
    exact : ScoreResult
        Its first golfer is the one drawn.
    simulated : collection of ScoreResult
        Each with a number of ``rounds``.
    ax : Axes, optional
        Where to draw: by default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> runs = [qp.score("example", "example", rounds=rounds, seed=1) for rounds in (100, 10_000)]
    >>> ax = qp.plots.convergence(qp.score("example", "example"), runs)
    >>> ax.get_xlabel()
    'Rounds simulated'
    """
    runs = given.several(simulated)
    for result in (exact, *runs):
        require(result, ScoreResult)
    name, exact_mean = exact.golfers.loc[0, ["golfer", "mean"]]
    if not runs or any(not run.rounds or name not in run.distribution for run in runs):
        raise InputError(f"convergence needs results of score(..., rounds=N) that include {name}")
    ax = styled(ax, "Rounds simulated", MEAN_ROUND)
    ax.axhline(exact_mean, color=ORANGE, linewidth=2, label=literal(f"Exact, for {name}", 36))
    means, errors = np.array([run.golfers.set_index("golfer").loc[name, ["mean", "mean_se"]] for run in runs], float).T
    rounds = [run.rounds for run in runs]
    ax.errorbar(rounds, means, Z * errors, fmt="o", markersize=4, color=BLUE, label="Simulated, 90% interval")
    ax.set_xscale("log")
    ax.minorticks_off()
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(ScalarFormatter(useOffset=False))
    return style.with_legend(ax)
