"""What recorded scores are enough to change on cards that exist. Luck alone changes nothing."""

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.calibrating.target import Target
from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.check import CheckResult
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


def shows_a_miss(checked: CheckResult) -> bool:
    """Whether anything is out by more than luck explains, however little: the round, its shape or the holes."""
    round_and_shape = pd.DataFrame(
        {
            "difference": [checked.difference, *checked.measures["difference"]],
            "high": [checked.interval[1], *checked.measures["high"]],
        }
    )
    is_out = round_and_shape["difference"].abs() > intervals.Error(_errors(round_and_shape)).thresholds
    apart = checked.holes["difference"] - checked.holes["difference"].mean()
    holes_by_chance = special.chdtrc(max(len(apart) - 1, 1), ((apart / _errors(checked.holes)) ** 2).sum())
    return checked.verdict == Verdict.DIFFERENT or is_out.any() or holes_by_chance < intervals.FLAG_LEVEL


def holes_to_keep(start: Study, target: Target, checked: CheckResult) -> set[int]:
    """Those that the scores give no reason to rewrite. `checked` is of the study's cards, against those scores."""
    course, judgement = start.course, checked.judgement
    if is_thin(checked) and not shows_a_miss(checked):
        return set(course.numbers)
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
