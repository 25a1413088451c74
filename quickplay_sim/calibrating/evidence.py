"""What recorded scores are enough to change on cards that exist. Luck alone changes nothing."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.intervals import FLAG_LEVEL, StandardError
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

GOOD_MEAN = 0.01  # this and the next are half of what cards fitted to counts are held to
GOOD_SHAPE = 0.015
HOLE_SD = 0.65  # strokes, on a usual hole


def _is_thin(checked: CheckResult) -> bool:
    """Say whether the scores are too few to be followed in full."""
    return checked.rounds is not None and checked.rounds < shrinkage.ENOUGH_ROUNDS


def _errors(frame: pd.DataFrame) -> np.ndarray:
    return np.maximum((frame["high"] - frame["difference"]).to_numpy(float) / intervals.Z, 1e-9)


def misses_differ(frame: pd.DataFrame) -> bool:
    """Say whether the misses of a check's golfers, holes or conditions differ by more than luck explains."""
    frame = frame.dropna(subset=["difference", "high"])
    if len(frame) < 2:
        return False
    weights = _errors(frame) ** -2
    from_mean = frame["difference"] - np.average(frame["difference"], weights=weights)
    return special.chdtrc(len(frame) - 1, weights @ from_mean**2) < FLAG_LEVEL


def _shape_tests(checked: CheckResult) -> tuple[np.ndarray, np.ndarray]:
    """Return each hole's Pearson's χ² over the classes of score, at equal means, and its degrees of freedom."""
    if checked.reference_classes is None:
        return np.zeros(len(checked.holes)), np.ones(len(checked.holes))
    played = checked.holes["rounds"].to_numpy(float)[:, None]
    shift = dist.mean(checked.reference_classes) - dist.mean(checked.field.classes)
    expected = played * dist.tilted(checked.field.classes, shift)
    seen = played * checked.reference_classes
    squares = ((expected - seen) ** 2 / np.maximum(expected, shrinkage.NEARLY_NORMAL)).sum(axis=1)
    return squares, np.maximum((np.maximum(expected, seen) >= 1).sum(axis=1) - 1, 1)


def _round_is_out(checked: CheckResult) -> bool:
    """Say whether the round misses in its mean, its spread or its classes of score."""
    differences = [checked.difference, *checked.shape["difference"]]
    frame = pd.DataFrame({"difference": differences, "high": [checked.interval[1], *checked.shape["high"]]})
    is_out = frame["difference"].abs() > StandardError(_errors(frame)).thresholds
    return checked.verdict == Verdict.DIFFERENT or is_out.any()


def holes_at_fault(checked: CheckResult) -> set[int] | None:
    """Return the holes that account for all that luck does not, or None if the miss is wider than a few holes."""
    holes = checked.holes
    if misses_differ(checked.golfers) or misses_differ(checked.conditions):
        return None
    squares, freedom = _shape_tests(checked)
    at_fault = holes["flagged"].to_numpy() | (special.chdtrc(freedom, squares) * len(holes) < FLAG_LEVEL)
    rest = ~at_fault
    if misses_differ(holes[rest]) or special.chdtrc(max(freedom[rest].sum(), 1), squares[rest].sum()) < FLAG_LEVEL:
        return None
    if rest.all():
        return None if _round_is_out(checked) else set()
    error = (checked.interval[1] - checked.difference) / intervals.Z * np.mean(rest) ** 0.5
    rest_is_out = abs(holes["difference"][rest].sum()) > special.ndtri(1 - FLAG_LEVEL / 2) * error
    return None if rest_is_out else set(holes["hole"][at_fault])


def _holes_to_keep(study: Study, target: Target, checked: CheckResult) -> set[int]:
    """Return the holes that the scores give no reason to rewrite."""
    names_golfers = len(checked.golfers) > 0
    if (_is_thin(checked) or names_golfers) and (at_fault := holes_at_fault(checked)) is not None:
        return set(study.course.numbers) - at_fault
    more_than_holes = checked.golfers_out or checked.golfers_together or checked.conditions_out
    if more_than_holes or (names_golfers and not _is_thin(checked)):
        return set()
    luck = 0.0
    if checked.rounds:  # a move of under half a standard error is not worth a new card
        luck = 0.5 * HOLE_SD * (shrinkage.fading(checked.rounds) / checked.rounds) ** 0.5
    solved = study.solve_holes(QUICK_PLAY, target.combinations).strokes
    ours = np.tensordot(target.chances, target.for_field(solved), 1)  # (hole, strokes)
    wanted = np.tensordot(target.chances, target.for_field(target.holes), 1)
    means_fit = np.abs(dist.mean(ours) - dist.mean(wanted)) < max(GOOD_MEAN, luck)
    shapes_fit = dist.class_gap(ours, wanted, study.course.pars) < max(GOOD_SHAPE, luck)
    return {number for number, fits in zip(study.course.numbers, means_fit & shapes_fit) if fits}


def limited_by_evidence(problem: Problem, study: Study, checked: CheckResult) -> Problem:
    """Lock the holes that the study's check says nothing against, and let thin scores make no card longer."""
    has_locked_cells = {number for number, _ in problem.locks.cells}
    kept = _holes_to_keep(study, problem.target, checked) - has_locked_cells
    problem = replace(problem, locks=replace(problem.locks, holes=problem.locks.holes | kept))
    if not _is_thin(checked):
        return problem
    cards = zip(study.course.numbers, study.course.cards)
    return replace(problem, most_rows={hole: card.row_count for hole, card in cards if hole not in has_locked_cells})
