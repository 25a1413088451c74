"""What recorded scores are enough to change on cards that exist. Luck alone changes nothing."""

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.calibrating.target import Target
from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.intervals import FLAG_LEVEL
from quickplay_sim.checking.shrinkage import NEARLY_NORMAL
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

GOOD_MEAN, GOOD_SHAPE = 0.01, 0.015  # half of what cards fitted to counts are held to
HOLE_SD = 0.65  # strokes, on a usual hole


def is_thin(checked: CheckResult) -> bool:
    """Whether the scores are too few to be followed in full."""
    return checked.rounds is not None and checked.rounds < shrinkage.ENOUGH_ROUNDS


def _errors(table: pd.DataFrame) -> np.ndarray:
    return np.maximum((table["high"] - table["difference"]).to_numpy(float) / intervals.Z, 1e-9)


def _are_apart(table: pd.DataFrame) -> bool:
    """Whether the rows' misses differ among themselves by more than luck explains."""
    table = table.dropna(subset=["difference", "high"])
    if len(table) < 2:
        return False
    weights = _errors(table) ** -2
    apart = table["difference"] - np.average(table["difference"], weights=weights)
    return special.chdtrc(len(table) - 1, weights @ apart**2) < FLAG_LEVEL


def golfers_are_apart(checked: CheckResult) -> bool:
    return _are_apart(checked.golfers)


def _shapes(checked: CheckResult) -> tuple[np.ndarray, np.ndarray]:
    """By hole, Pearson's χ² over the classes of score, and its degrees of freedom, once the means are made alike."""
    if checked.reference_classes is None:
        return np.zeros(len(checked.holes)), np.ones(len(checked.holes))
    played = checked.holes["rounds"].to_numpy(float)[:, None]
    ours, theirs = checked.field.classes, checked.reference_classes
    ours, theirs = played * dist.tilted(ours, dist.mean(theirs) - dist.mean(ours)), played * theirs
    squares = ((ours - theirs) ** 2 / np.maximum(ours, NEARLY_NORMAL)).sum(axis=1)
    return squares, np.maximum((np.maximum(ours, theirs) >= 1).sum(axis=1) - 1, 1)


def _holes_are_out(holes: pd.DataFrame, squares: np.ndarray, freedom: np.ndarray) -> bool:
    """In their shapes, or in their means against each other."""
    return _are_apart(holes) or special.chdtrc(max(freedom.sum(), 1), squares.sum()) < FLAG_LEVEL


def _round_is_out(checked: CheckResult) -> bool:
    round_and_shape = pd.DataFrame(
        {
            "difference": [checked.difference, *checked.measures["difference"]],
            "high": [checked.interval[1], *checked.measures["high"]],
        }
    )
    is_out = round_and_shape["difference"].abs() > intervals.Error(_errors(round_and_shape)).thresholds
    return checked.verdict == Verdict.DIFFERENT or is_out.any()


def holes_at_fault(checked: CheckResult) -> set[int] | None:
    """The holes that account for all that luck does not explain, or None if the miss is wider than a few holes."""
    holes = checked.holes
    if golfers_are_apart(checked) or _are_apart(checked.conditions):
        return None
    squares, freedom = _shapes(checked)
    stands_out = holes["flagged"].to_numpy() | (special.chdtrc(freedom, squares) * len(holes) < FLAG_LEVEL)
    if _holes_are_out(holes[~stands_out], squares[~stands_out], freedom[~stands_out]):
        return None
    if not stands_out.any():
        return None if _round_is_out(checked) else set()
    error = (checked.interval[1] - checked.difference) / intervals.Z * np.mean(~stands_out) ** 0.5
    rest_is_out = abs(holes["difference"][~stands_out].sum()) > special.ndtri(1 - FLAG_LEVEL / 2) * error
    return None if rest_is_out else set(holes["hole"][stands_out])


def holes_to_keep(start: Study, target: Target, checked: CheckResult) -> set[int]:
    """Those that the scores give no reason to rewrite. `checked` is of the study's cards, against those scores."""
    course, judgement = start.course, checked.judgement
    if (is_thin(checked) or len(checked.golfers)) and (at_fault := holes_at_fault(checked)) is not None:
        return set(course.numbers) - at_fault
    speaks_of_more = judgement.golfers_out or judgement.golfers_together or judgement.conditions_out
    if speaks_of_more or (len(checked.golfers) and not is_thin(checked)):
        return set()
    luck = 0.0
    if checked.rounds:  # a move of under half a standard error is not worth a new card
        luck = 0.5 * HOLE_SD * (shrinkage.fading(checked.rounds) / checked.rounds) ** 0.5
    solved = start.solve_holes(QUICK_PLAY, target.combinations).strokes
    ours, wanted = (np.tensordot(target.chances, target.for_field(each), 1) for each in (solved, target.holes))
    means_fit = np.abs(dist.mean(ours) - dist.mean(wanted)) < max(GOOD_MEAN, luck)
    shapes_fit = dist.class_gap(ours, wanted, course.pars) < max(GOOD_SHAPE, luck)
    return {number for number, fits in zip(course.numbers, means_fit & shapes_fit) if fits}
