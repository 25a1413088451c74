"""Plots of results. Each draws on `ax`, or on a new figure, and returns the axes."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.contests.odds import OddsResult
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.errors import InputError
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.sweep import SweepResult
from quickplay_sim.scoring.worth import WorthResult
from quickplay_sim.views import plots as drawing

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
_CALLS = {
    BetResult: "bet",
    CheckResult: "check",
    CompareResult: "compare",
    OddsResult: "tournament_odds",
    ScoreResult: "score",
    SweepResult: "sweep",
    WorthResult: "worth",
}


class _SweptBy(Choice):
    QP = "qp"
    CONDITIONS = "conditions"
    GOLFER = "golfer"


def __dir__() -> list[str]:
    return list(__all__)


def _require(result: object, *kinds: type) -> None:
    if not isinstance(result, kinds):
        calls = " or ".join(f"{_CALLS[kind]}()" for kind in kinds)
        raise given.refusal("what is plotted", f"a result of {calls}", result)


def _axes(ax: Axes | None) -> Axes | None:
    return None if ax is None else given.instance("ax", ax, Axes, "one set of matplotlib axes")


def score_distributions(result: CheckResult | ScoreResult, ax: Axes | None = None) -> Axes:
    """The chance of each round.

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
    return drawing.score_distributions(result, _axes(ax))


def golfer_agreement(result: CheckResult, ax: Axes | None = None) -> Axes:
    """Each golfer's mean round in Quick Play against the reference. The golfer furthest out is named.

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
    return drawing.golfer_agreement(result, _axes(ax))


def hole_differences(result: CheckResult, ax: Axes | None = None) -> Axes:
    """Quick Play less the reference on each hole, with 90% intervals where the reference is recorded.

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
    return drawing.hole_differences(result, _axes(ax))


def condition_effects(*results: ScoreResult, ax: Axes | None = None) -> Axes:
    """What each condition adds to the field's round.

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
    return drawing.condition_effects(results, _axes(ax))


def rating_value(result: CompareResult, ax: Axes | None = None) -> Axes:
    """The mean round at each QP rating, with a mark at the golfer's own.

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
    return drawing.rating_value(result, _axes(ax))


def sweep(result: SweepResult, ax: Axes | None = None, *, by: str | None = None) -> Axes:
    """The mean round on each course, along one thing that was swept and averaged over the others.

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
    is_swept = {_SweptBy.QP: bool(result.ratings), _SweptBy.CONDITIONS: result.by_conditions, _SweptBy.GOLFER: True}
    along = next(filter(is_swept.get, _SweptBy)) if by is None else given.choice("by", by, _SweptBy)
    if not is_swept[along]:
        needs = "ratings=" if along is _SweptBy.QP else "by_conditions=True"
        raise InputError(f"a plot by {along} needs a result of sweep(..., {needs})")
    return drawing.swept_means(result, _axes(ax), by=str(along))


def worth(result: WorthResult, ax: Axes | None = None) -> Axes:
    """What each modifier adds to the field's mean round, with the range among the golfers.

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
    return drawing.modifier_worth(result, _axes(ax))


def convergence(exact: ScoreResult, simulated: Iterable[ScoreResult], ax: Axes | None = None) -> Axes:
    """One golfer's simulated means, for ever more rounds, around the exact mean.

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
    return drawing.convergence(exact, runs, _axes(ax))


def betting_chances(result: BetResult, ax: Axes | None = None) -> Axes:
    """Each golfer's chance of winning a deal of the betting game, beside an equal share.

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
    return drawing.betting_chances(result, _axes(ax))


def seat_values(result: BetResult, ax: Axes | None = None) -> Axes:
    """Each seat's expected value in one deal of the betting game.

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
    return drawing.seat_values(result, _axes(ax))


def tournament_odds(result: OddsResult, ax: Axes | None = None, *, favourites: int | None = 10) -> Axes:
    """The favourites' chances of winning, with 90% intervals.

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
    count = len(result.golfers) if favourites is None else given.whole("favourites", favourites, 1)
    return drawing.tournament_odds(result, _axes(ax), favourites=count)
