"""Plots of results. Each draws on `ax`, or on a new figure, and returns the axes."""

import math
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import ScalarFormatter

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.checking.intervals import LEVEL, Z
from quickplay_sim.contests.events.odds import OddsResult
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Choice, GameName
from quickplay_sim.domain.conditions import KEYS, KINDS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.sweep import SweepResult
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views import style
from quickplay_sim.views.style import BLUE, COLOURS, GREY, INK, MARKERS, ORANGE, PALE, RED, literal, styled
from quickplay_sim.views.sweep import averages, labels
from quickplay_sim.views.worth import meanings

__all__ = [
    "betting_chances",
    "condition_effects",
    "convergence",
    "golfer_agreement",
    "hole_differences",
    "rating_value",
    "score_distributions",
    "seat_values",
    "sweep",
    "tournament_odds",
    "worth",
]
_CALLS: dict[type, str] = {
    BetResult: "bet",
    CheckResult: "check",
    CompareResult: "compare",
    OddsResult: "tournament_odds",
    ScoreResult: "score",
    SweepResult: "sweep",
    WorthResult: "worth",
}
_GAME_TITLES = {GameName.QUICK_PLAY: "Quick Play", GameName.SHOTS: "Shot by shot"}
_MEAN_ROUND = "Mean round (strokes)"
_MOST_ROW_NAMES = 20


class _SweptBy(Choice):
    QP = "qp"
    CONDITIONS = "conditions"
    GOLFER = "golfer"


MOST_SCORES = 40  # a wider range of rounds, such as a club's, is drawn in groups


def __dir__() -> list[str]:
    return list(__all__)


def _require(result: object, *kinds: type) -> None:
    if not isinstance(result, kinds):
        calls = " or ".join(f"{_CALLS[kind]}()" for kind in kinds)
        raise given.refusal("what is plotted", f"a result of {calls}", result)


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
    _require(result, CheckResult, ScoreResult)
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
    _require(result, CheckResult)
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
    _require(result, CheckResult)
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
        _require(result, ScoreResult)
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
    _require(result, CompareResult)
    ax = styled(ax, "QP rating (a mark is the golfer's own)", _MEAN_ROUND)
    golfers = result.golfers
    if len(golfers) > 4:
        golfers = golfers.iloc[[0, len(golfers) // 2, -1]]
    for golfer, colour, marker in zip(golfers.itertuples(), COLOURS, MARKERS):
        ax.plot(result.by_qp.index, result.by_qp[golfer.golfer], color=colour)
        ax.plot(golfer.qp, golfer.mean, marker, color=colour, markersize=7, linestyle="-", label=literal(golfer.golfer))
    style.whole_ticks(ax.xaxis)
    return style.with_legend(ax, 3 if len(golfers) == 3 else 2)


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
    _require(result, SweepResult)
    along = _swept_by(result, by)
    means = averages(result, str(along))
    if along is _SweptBy.QP:
        ax = styled(ax, "QP rating, given to every golfer", _MEAN_ROUND)
        means = means.sort_index()
        style.whole_ticks(ax.xaxis, fewest=1)
    else:
        ax = styled(ax, _MEAN_ROUND, "", "xy")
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
    _require(result, WorthResult)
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
        _require(result, ScoreResult)
    name, exact_mean = exact.golfers.loc[0, ["golfer", "mean"]]
    if not runs or any(not run.rounds or name not in run.distribution for run in runs):
        raise InputError(f"convergence needs results of score(..., rounds=N) that include {name}")
    ax = styled(ax, "Rounds simulated", _MEAN_ROUND)
    ax.axhline(exact_mean, color=ORANGE, linewidth=2, label=literal(f"Exact, for {name}", 36))
    means, errors = np.array([run.golfers.set_index("golfer").loc[name, ["mean", "mean_se"]] for run in runs], float).T
    rounds = [run.rounds for run in runs]
    ax.errorbar(rounds, means, Z * errors, fmt="o", markersize=4, color=BLUE, label="Simulated, 90% interval")
    ax.set_xscale("log")
    ax.minorticks_off()
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(ScalarFormatter(useOffset=False))
    return style.with_legend(ax)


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
    _require(result, BetResult)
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
    _require(result, BetResult)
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
    _require(result, OddsResult)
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
