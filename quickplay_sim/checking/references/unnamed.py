"""What counts and averages share. They name no golfers and no days."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.differences import COMPARED, Differences, compared
from quickplay_sim.checking.references.base import Estimate, Evidence, Label, Pool, Totals, every_combination
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.scores import Scores
from quickplay_sim.scoring.study import Study

MOST_STRENGTH = 0.8  # strokes a hole
EVENT_ROUNDS, EVENT_DAYS = 450, 4  # of a usual event. Figures by hole are taken to come at that pace.


class Recording(NamedTuple):
    """What the user says of recorded scores."""

    field_strength: float = 0.0  # how many strokes a round better the recorded field was than the study's golfers
    independent: bool = False  # rounds of one day share no weather


def whole_field(
    study: Study, name: str, mark: str, recording: Recording
) -> tuple[Label, list[Combination], np.ndarray]:
    """The figures' label, and a mix of every golfer alike under the study's conditions."""
    most = MOST_STRENGTH * len(study.course.holes)
    given.number("the field strength", recording.field_strength, -most, most)
    is_rolled = len(study.chances()) > 1
    label = Label(name, study.conditions_name, mark, independent=recording.independent, taken_as_rolled=is_rolled)
    combinations, (chances,) = every_combination(study.course, [study.conditions])
    return label, combinations, np.tile(chances / len(study.golfers), (len(study.golfers), 1))


class Unnamed:
    """The parts of a reference that are the same for any figures by hole."""

    label: Label

    @property
    def pool(self) -> Pool:
        raise NotImplementedError

    def totals(self) -> Totals:
        return Totals(np.empty(0, int), np.empty(0))

    def named_golfers(self) -> np.ndarray:
        raise self._no_golfers()

    def evidence(self, study: Study) -> Evidence:
        raise self._no_golfers()

    def _no_golfers(self) -> InputError:
        return InputError(f"{self.label.name} holds figures by hole, which name no golfers: QP ratings need scorecards")

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        return np.zeros(len(letters), bool)

    def _days(self, played: np.ndarray) -> float:
        return max(played.mean() * EVENT_DAYS / EVENT_ROUNDS, 1)

    def _of_days(self, means: np.ndarray, holes: int, played: np.ndarray) -> np.ndarray:
        """What the days add to the variance of a mean over so many holes, from its value by golfer and combination."""
        chances, field = self.pool.mix.sum(axis=0), means.mean(axis=0)
        conditions = chances @ (field - chances @ field) ** 2
        day = conditions if self.label.independent else np.maximum(conditions, intervals.typical_day(holes))
        return day * (1 / self._days(played) - 1 / played.mean())

    def _could_be_luck(self, quick: Scores, played: np.ndarray) -> np.ndarray | bool:
        if played.max() > intervals.EXACT_UP_TO:
            return False
        ours, played = self.pool.pooled(quick.holes), np.rint(played).astype(int)
        is_played = np.arange(played.max())[None, :, None] < played[:, None, None]
        rounds = np.where(is_played, ours[:, None], dist.strokes(ours) == 0)
        return intervals.could_be_luck(rounds, np.rint(dist.mean(self.pool.holes) * played).astype(int))

    def differences(self, quick: Scores) -> Differences:
        pool, holes = self.pool, len(self.pool.holes)
        our_rounds = pool.pooled(quick.rounds)
        dice = half = 0.0
        errors = intervals.Error(np.zeros(holes))
        if (played := pool.played) is not None:
            # The figures hide how holes move together, through golfers and conditions. The cards supply that part.
            together = max(dist.variance(our_rounds) - dist.variance(pool.pooled(quick.holes)).sum(), 0)
            variances = pool.hole_variances(quick) / played
            dice = float(variances.sum() + together / played.mean())
            means = dist.mean(quick.rounds)
            half = intervals.Z * float(dice + self._of_days(means, holes, played)) ** 0.5
            if self._days(played) == 1:
                half = max(half, intervals.one_throw(means.mean(axis=0), pool.mix.sum(axis=0), dice))
            variances = variances + self._of_days(dist.mean(quick.holes), 1, played)
            errors = intervals.Error(np.sqrt(variances), could_be_luck=self._could_be_luck(quick, played))
        overall = compared(pool.rounds, dist.mean(our_rounds), dist.mean(pool.holes).sum(), half)
        return Differences(
            half_width=half,
            dice_half_width=intervals.Z * dice**0.5,
            golfers=pd.DataFrame(columns=["golfer", *COMPARED]),
            conditions=pd.DataFrame([{"conditions": self.label.conditions} | overall]),
            holes=errors,
        )

    def _shrunk(self, before: shrinkage.Before, played: np.ndarray) -> Estimate:
        """A whole event's figures are followed in full, days and all, since they are how the course played."""
        of_days = float(self._of_days(before.means, before.hole_count, played))
        level, days = shrinkage.level_and_days(before, played, of_days)
        shifts = np.full(before.means.shape, level)
        return before.moved(shifts, days * shrinkage.fading(played.mean()), played, rounds_a_golfer=0)
