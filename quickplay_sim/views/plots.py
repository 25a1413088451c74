"""Plots of results. `api/plots.py` has their public face and their documentation."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.checking.intervals import LEVEL, Z
from quickplay_sim.contests.odds import OddsResult
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import KEYS, KINDS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.sweep import SweepResult
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views import style, sweep, worth
from quickplay_sim.views.style import BLUE, COLOURS, GREY, INK, MARKERS, ORANGE, PALE, RED, literal, styled

MOST_ROW_NAMES = 20


def _percent(share: float, _: float) -> str:
    return f"{100 * share:.6g}"


def _wilson(shares: np.ndarray, trials: int) -> np.ndarray:
    """How far each share's interval reaches below and above it. Wilson's holds for rare scores and few rounds."""
    from scipy.stats import binomtest  # slow to import, and only recorded rounds need it

    found = (binomtest(round(share * trials), trials).proportion_ci(LEVEL, "wilson") for share in shares)
    return np.abs(np.array([(each.low, each.high) for each in found]).T - shares)


def _reference(result: CheckResult) -> str:
    return "Shot by shot" if result.rounds is None else "Recorded"


def score_distributions(result: CheckResult | ScoreResult, ax: Axes | None = None) -> Axes:
    ax, chances = styled(ax, "Round (strokes)", "Chance (%)"), result.distribution
    if isinstance(result, ScoreResult) and chances.shape[1] > len(COLOURS):
        chances = chances.mean(axis=1).to_frame(f"All {chances.shape[1]:,} golfers")
    likely = chances.index[chances.max(axis=1) > chances.max().max() / 300]
    chances = chances.reindex(range(likely.min() - 1, likely.max() + 2), fill_value=0.0)
    if isinstance(result, CheckResult):
        if "reference" in chances:
            shares, rounds = chances.pop("reference"), result.rounds
            errors = _wilson(shares.to_numpy(), rounds) if rounds else None
            label = f"{_reference(result)}, with 90% intervals" if rounds else _reference(result)
            ax.bar(shares.index, shares, yerr=errors, color=ORANGE, ecolor=GREY, alpha=0.8, label=label)
        chances = chances.rename(columns={"quick_play": "Quick Play"})
    for (name, shares), colour, marker in zip(chances.items(), COLOURS, MARKERS):
        ax.plot(shares.index, shares, marker=marker, markersize=4, color=colour, label=literal(name))
    ax.yaxis.set_major_formatter(_percent)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.set_ylim(bottom=0)
    style.legend(ax)
    return ax


def golfer_agreement(result: CheckResult, ax: Axes | None = None) -> Axes:
    golfers = result.golfers
    if golfers.empty:
        raise InputError("hole scores name no golfers, so there are none to compare")
    ax = styled(ax, f"{_reference(result)} mean round (strokes)", "Quick Play mean round (strokes)", "xy")
    x, y, margin = golfers["reference"], golfers["quick_play"], result.margins.round
    half = golfers["high"] - golfers["difference"]
    ends = np.array([min((x - half).min(), y.min()) - margin, max((x + half).max(), y.max()) + margin])
    ax.fill_between(ends, ends - margin, ends + margin, color=PALE, linewidth=0, label=f"Within {margin:g} strokes")
    ax.plot(ends, ends, color=GREY, linewidth=0.8)
    if result.rounds:
        ax.errorbar(x, y, xerr=half, fmt="none", color=BLUE, alpha=0.25, linewidth=0.8, label="90% interval")
    ax.scatter(x, y, s=14, color=BLUE, linewidths=0, zorder=3, label="A golfer")
    far = golfers.loc[golfers["difference"].abs().idxmax()]
    ax.scatter(
        far["reference"],
        far["quick_play"],
        s=40,
        marker="D",
        color=RED,
        zorder=4,
        label=literal(f"Furthest: {far['golfer']}", 36),
    )
    ax.set_xlim(*ends)
    if result.rounds:
        ax.set_ylim(y.min() - 2 * margin, y.max() + 2 * margin)
    style.legend(ax)
    return ax


def hole_differences(result: CheckResult, ax: Axes | None = None) -> Axes:
    if result.holes.empty:
        raise InputError("round totals say nothing of the holes")
    ax = styled(ax, "Hole", "Quick Play less reference (strokes)")
    holes, margin = result.holes, result.margins.hole
    ax.axhspan(-margin, margin, color=PALE, linewidth=0, label=f"Within {margin:g} strokes")
    ax.axhline(0, color=GREY, linewidth=0.8)
    kind = "Exact difference" if result.rounds is None else "Difference, 90% interval"
    for flagged, colour, marker, label in ((False, BLUE, "o", kind), (True, RED, "D", "Flagged")):
        if len(some := holes[holes["flagged"] == flagged]):
            errors = some["high"] - some["difference"] if result.rounds else None
            ax.errorbar(some["hole"], some["difference"], errors, fmt=marker, markersize=5, color=colour, label=label)
    ax.set_xticks(holes["hole"][:: math.ceil(len(holes) / max(int(3 * style.inches(ax)), 1))])
    reach = 1.15 * max(1.5 * margin, holes[["low", "high"]].abs().max().max(), 0.01)
    ax.set_ylim(-reach, reach)
    style.legend(ax)
    return ax


def condition_effects(results: Sequence[ScoreResult], ax: Axes | None = None) -> Axes:
    if not results or any(result.conditions.empty for result in results):
        raise InputError("the effects of conditions need a result of score(..., by_conditions=True)")
    effects = [result.condition_effects for result in results]
    if effects[0].empty:
        raise InputError("there are no conditions to compare: the course has none, or they are all chosen")
    ax, height = styled(ax, "Added to a round (strokes)", "", "x"), 0.76 / len(results)
    if any(len(effect) != len(effects[0]) for effect in effects):
        raise InputError("the results must have the same conditions, to be set side by side")
    for place, (result, effect, colour) in enumerate(zip(results, effects, COLOURS)):
        rows = np.arange(len(effect)) + height * (place - (len(results) - 1) / 2)
        label = "Shot by shot" if result.inputs.game is GameName.SHOTS else "Quick Play"
        errors = Z * effect["effect_se"] if result.rounds else None
        bars = ax.barh(
            rows,
            effect["effect"],
            height,
            xerr=errors,
            color=colour,
            hatch="//" * place,
            edgecolor="white",
            label=label,
        )
        ax.bar_label(bars, fmt="{:+z.2f}", padding=3, fontsize=8.5, color=INK)
    kinds = dict(zip(KEYS, KINDS))
    style.name_rows(
        ax, [f"{kinds[row.kind].capitalize()}:\n{literal(row.condition, 18)}" for row in effects[0].itertuples()]
    )
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.margins(x=0.22)
    style.legend(ax)
    return ax


def rating_value(result: CompareResult, ax: Axes | None = None) -> Axes:
    ax, golfers = styled(ax, "QP rating (a mark is the golfer's own)", "Mean round (strokes)"), result.golfers
    if len(golfers) > 4:
        golfers = golfers.iloc[[0, len(golfers) // 2, -1]]
    for golfer, colour, marker in zip(golfers.itertuples(), COLOURS, MARKERS):
        ax.plot(result.by_qp.index, result.by_qp[golfer.golfer], color=colour)
        ax.plot(golfer.qp, golfer.mean, marker, color=colour, markersize=7, linestyle="-", label=literal(golfer.golfer))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    style.legend(ax, 3 if len(golfers) == 3 else 2)
    return ax


def swept_means(result: SweepResult, ax: Axes | None = None, *, by: str) -> Axes:
    """`by` is as `sweep.averages` takes it."""
    means, measure = sweep.averages(result, by), "Mean round (strokes)"
    if by == "qp":
        ax, means = styled(ax, "QP rating, given to every golfer", measure), means.sort_index()
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    else:
        ax, means = styled(ax, measure, "", "xy"), means.loc[means.mean(axis=1).sort_values(kind="stable").index]
        labels = [literal(name, min(int(5 * style.inches(ax)), 60)) for name in sweep.labels(means.index)]
        step = math.ceil(len(labels) / MOST_ROW_NAMES) if by == "golfer" else 1
        style.name_rows(ax, labels)
        ax.set_yticks(range(0, len(labels), step), labels[::step], fontsize=min(9, 220 * step / len(labels)))
    for number, (course, values) in enumerate(means.items()):
        marker = MARKERS[(number + number // len(COLOURS)) % len(MARKERS)]  # colours repeat with other markers
        look: dict[str, Any] = {"color": COLOURS[number % len(COLOURS)], "marker": marker, "label": literal(course)}
        if by == "qp":
            ax.plot(means.index, values, markersize=4, markevery=math.ceil(len(means) / 40), **look)
        else:
            ax.plot(values, range(len(means)), linestyle="", markersize=5 if len(means) < 50 else 2.5, **look)
    style.legend(ax, 4)
    return ax


def modifier_worth(result: WorthResult, ax: Axes | None = None) -> Axes:
    modifiers = result.modifiers
    if modifiers.empty:
        raise InputError("the hole cards have no letters, marks or rating tests to draw")
    ax, rows, strokes = styled(ax, "Added to a round (strokes)", "", "x"), range(len(modifiers)), modifiers["strokes"]
    reach = np.abs(modifiers[["lowest", "highest"]].to_numpy().T - strokes.to_numpy())
    bars = ax.barh(
        rows,
        strokes,
        0.7,
        xerr=reach,
        color=BLUE,
        error_kw={"ecolor": INK, "elinewidth": 1, "label": "Lowest to highest golfer"},
        label="The field",
    )
    ax.bar_label(bars, fmt="{:+z.4f}", padding=3, fontsize=8.5, color=INK)
    names = zip(modifiers["modifier"], worth.meanings(result))
    style.name_rows(ax, [literal(f"{name}  ({meaning})", int(4.5 * style.inches(ax))) for name, meaning in names])
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.margins(x=0.25 if style.inches(ax) > 4.5 else 0.9)  # room for the figures, which do not shrink with the plot
    style.legend(ax)
    return ax


def convergence(exact: ScoreResult, simulated: Sequence[ScoreResult], ax: Axes | None = None) -> Axes:
    name, mean = exact.golfers.loc[0, ["golfer", "mean"]]
    if not simulated or any(not each.rounds or name not in each.distribution for each in simulated):
        raise InputError(f"convergence needs results of score(..., rounds=N) that include {name}")
    ax = styled(ax, "Rounds simulated", "Mean round (strokes)")
    runs = np.array([each.golfers.set_index("golfer").loc[name, ["mean", "mean_se"]] for each in simulated], float)
    ax.axhline(mean, color=ORANGE, linewidth=2, label=literal(f"Exact, for {name}", 36))
    rounds = np.array([each.rounds for each in simulated])
    ax.errorbar(rounds, runs[:, 0], Z * runs[:, 1], fmt="o", markersize=4, color=BLUE, label="Simulated, 90% interval")
    ax.set_xscale("log")
    ax.minorticks_off()
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(ScalarFormatter(useOffset=False))
    style.legend(ax)
    return ax


def betting_chances(result: BetResult, ax: Axes | None = None) -> Axes:
    ax, golfers = styled(ax, "Golfer", "Chance of winning (%)"), result.golfers
    errors = Z * golfers["win_se"] if result.deals else None
    ax.bar(
        golfers["golfer"],
        golfers["win"],
        yerr=errors,
        color=BLUE,
        label="Exact" if errors is None else "Simulated, 90% interval",
    )
    ax.axhline(
        1 / (len(golfers) - len(result.situation.position.missed_cut)),
        color=INK,
        linestyle="--",
        linewidth=1,
        label="Equal chances",
    )
    ax.set_xticks(golfers["golfer"])
    ax.yaxis.set_major_formatter(_percent)
    style.legend(ax)
    return ax


def seat_values(result: BetResult, ax: Axes | None = None) -> Axes:
    unit = "chips" if result.situation.rules.stake is None else "money"
    ax = styled(ax, "Seat, from the dealer's left (cards dealt)", f"Expected value ({unit} a deal)")
    seats = result.seats
    errors = Z * seats["ev_se"] if result.deals else None
    ax.bar(seats["seat"], seats["ev"], yerr=errors, color=np.where(seats["ev"] < 0, ORANGE, BLUE))
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.set_xticks(seats["seat"], [f"{seat.seat}\n({seat.cards})" for seat in seats.itertuples()])
    return ax


def tournament_odds(result: OddsResult, ax: Axes | None = None, *, favourites: int = 10) -> Axes:
    ax, golfers = styled(ax, "Chance of winning (%)", "", "x"), result.golfers
    labels = [literal(name, int(5 * style.inches(ax))) for name in golfers["golfer"][:favourites]]
    labels = labels[: max(22 // max(label.count("\n") + 1 for label in labels), 1)]  # long names need taller rows
    shown = golfers[: len(labels)]
    bars = ax.barh(range(len(shown)), shown["win"], 0.7, xerr=Z * shown["win_se"], color=BLUE, ecolor=INK)
    ax.bar_label(bars, fmt="{:.1%}", padding=4, fontsize=8.5, color=INK)
    style.name_rows(ax, labels)
    ax.xaxis.set_major_formatter(_percent)
    ax.margins(x=0.2)
    return ax
