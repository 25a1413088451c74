"""Recorded rounds as a reference. Each is set against its own golfer under its own conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.differences import Differences, compared
from quickplay_sim.checking.references.base import Estimate, Evidence, Fold, Label, Pool, Prior, Totals
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination, letters_in_effect
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import Bits, shuffled
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True)
class Settings:
    """The choices of conditions that rounds were recorded under."""

    names: list[str]
    combinations: list[Combination]
    chances: np.ndarray  # by setting and combination


@dataclass(frozen=True)
class RoundsReference:
    """Rounds, a row each.

    Attributes
    ----------
    golfer, day, setting : (round,)
        Places in `names`, among the days, and in `settings`.
    strokes : (round, hole)
    """

    label: Label
    names: list[str]
    settings: Settings
    golfer: np.ndarray
    day: np.ndarray
    setting: np.ndarray
    strokes: np.ndarray

    def __len__(self) -> int:
        return len(self.strokes)

    @cached_property
    def pool(self) -> Pool:
        by_setting = np.zeros((len(self.names), len(self.settings.names)))
        np.add.at(by_setting, (self.golfer, self.setting), 1 / len(self))
        return Pool(
            self.settings.combinations,
            mix=by_setting @ self.settings.chances,
            holes=dist.tallied(self.strokes) / len(self),
            played=self._played,
        )

    @property
    def _played(self) -> np.ndarray:
        return np.full(self.strokes.shape[1], len(self))

    def _expected(self, values: np.ndarray) -> np.ndarray:
        """From values by golfer and combination, the value that goes with each round."""
        return np.einsum("kc,gc...->gk...", self.settings.chances, values)[self.golfer, self.setting]

    def _of_conditions(self, means: np.ndarray) -> np.ndarray:
        """From means by golfer and combination, the variance that unrecorded conditions give each round's."""
        variances = self._expected(means**2) - self._expected(means) ** 2
        return np.where(variances > 1e-9, variances, 0)

    def _luck(self, holes: np.ndarray) -> intervals.Luck:
        """From the cards' holes, by golfer and combination."""
        means = dist.mean(holes).sum(axis=2)
        residuals = self._expected(means) - self.totals().strokes
        conditions = self._of_conditions(means)
        variances = self._expected(dist.variance(holes).sum(axis=2)) + conditions
        weather = intervals.Weather()
        if not self.label.independent:
            weather = intervals.weather(residuals, self.day, variances.mean(), conditions.mean(), holes.shape[2])
        return intervals.Luck(residuals, self.day, variances, conditions, weather)

    def totals(self) -> Totals:
        return Totals(self.golfer, self.strokes.sum(axis=1))

    def _table(
        self, luck: intervals.Luck, title: str, labels: np.ndarray, names: list[str]
    ) -> tuple[pd.DataFrame, np.ndarray]:
        """A row for the rounds that have each label, and the difference that would be beyond chance in each."""
        groups, totals = _groups(labels), self.totals().strokes
        sizes, freedoms, _ = zip(*(luck.only(rows).error() for rows in groups.values()))
        errors = intervals.Error(np.array(sizes), np.array(freedoms))
        theirs = np.array([totals[rows].mean() for rows in groups.values()])
        ours = theirs + [luck.residuals[rows].mean() for rows in groups.values()]
        columns = compared(list(map(len, groups.values())), ours, theirs, errors.half_widths)
        return pd.DataFrame({title: [names[label] for label in groups]} | columns), errors.thresholds

    def _half_width(self, luck: intervals.Luck, quick: Scores) -> float:
        half = luck.half_width(independent=self.label.independent)
        if np.ptp(self.day) or np.ptp(self.setting):
            return half
        means = self.pool.golfer_shares @ dist.mean(quick.rounds)
        variance = luck.dice_alone + luck.weather.variance
        return max(half, intervals.one_throw(means, self.settings.chances[self.setting[0]], variance))

    def differences(self, quick: Scores) -> Differences:
        luck = self._luck(quick.holes)
        half = self._half_width(luck, quick)
        golfers, golfer_thresholds = self._table(luck, "golfer", self.golfer, self.names)
        conditions, conditions_thresholds = self._table(luck, "conditions", self.setting, self.settings.names)
        if len(conditions) == 1:  # these are all the rounds
            conditions = conditions.assign(low=conditions["difference"] - half, high=conditions["difference"] + half)
        return Differences(
            half_width=half,
            dice_half_width=min(half, intervals.Z * luck.dice_alone**0.5),
            golfers=golfers,
            golfer_thresholds=golfer_thresholds,
            golfers_are_out=partial(intervals.golfers_are_out, luck, self.golfer),
            conditions=conditions,
            conditions_thresholds=conditions_thresholds,
            holes=self._hole_errors(quick),
            totals=np.bincount(self.totals().strokes) / len(self),
            planning=intervals.planning(luck),
        )

    def _hole_errors(self, quick: Scores) -> intervals.Error | None:
        means = dist.mean(quick.holes)
        residuals = self._expected(means) - self.strokes
        variances = self.pool.hole_variances(quick) / len(self)
        variances = variances + intervals.shared_variance(self._of_conditions(means), self.day)
        errors = intervals.Error(np.sqrt(variances))
        if not self.label.independent:
            errors = intervals.real_hole_errors(residuals, self.day, variances)
        if len(self) > intervals.EXACT_UP_TO or (np.abs(residuals.mean(axis=0)) <= errors.thresholds).all():
            return errors
        rounds = self._expected(quick.holes).swapaxes(0, 1)
        return errors._replace(could_be_luck=intervals.could_be_luck(rounds, self.strokes.sum(axis=0)))

    def named_golfers(self) -> np.ndarray:
        return self.pool.golfer_shares > 0

    def evidence(self, study: Study) -> Evidence:
        totals, golfers = self.totals().strokes, len(self.names)
        luck = self._luck(study.solve_holes(QUICK_PLAY, self.pool.combinations).strokes)
        # Real golfers may be less steady than their cards, so the larger of the two spreads counts.
        means = np.bincount(self.golfer, luck.residuals) / np.maximum(np.bincount(self.golfer), 1)
        squares = ((luck.residuals - means[self.golfer]) ** 2).sum()
        on_cards = luck.variances.mean() + luck.weather.variance
        spare = len(self) - len(np.unique(self.golfer))
        unsteady = max((squares - spare * on_cards) / (spare + intervals.MODEL_WORTH), 0)
        variance = np.bincount(self.golfer, luck.variances + luck.weather.variance + unsteady, golfers)
        for golfer, rows in _groups(self.golfer).items():
            variance[golfer] += luck.only(rows).of_days * len(rows) ** 2
        return Evidence(
            weight=np.bincount(self.golfer, minlength=golfers),
            mix=self.pool.mix * len(self),
            strokes=np.bincount(self.golfer, totals, golfers),
            variance=variance,
        )

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        """A letter's effect can be estimated if its unit vector lies in the row space of the design."""
        seen = self.settings.chances[np.unique(self.setting)] @ letters_in_effect(self.pool.combinations, letters)
        design = np.column_stack([seen, np.ones(len(seen))])  # the last column is the course's level
        projection = np.linalg.pinv(design, 1e-9) @ design
        return np.isclose(np.diag(projection), 1)[:-1]

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        before, letters = shrinkage.Before(prior(), self.pool, study.course.has_cards), study.course.conditions.letters
        in_effect = letters_in_effect(self.pool.combinations, letters)[:, self.identifies(letters)]
        seen = (self.settings.chances @ in_effect)[self.setting]
        usual = seen.mean(axis=0)  # letters are measured from this, so that they cannot stand in for the level
        luck = self._luck(before.holes)
        rounds = shrinkage.Residuals(
            golfer=self.golfer,
            day=self.day,
            of_day=luck.conditions + luck.weather.variance,
            letters=seen - usual,
            strokes=-luck.residuals,
        )
        effects = shrinkage.ridge_effects(before, study.golfers, rounds)
        shifts = effects.golfers[:, None] + (in_effect - usual) @ effects.letters
        return before.moved(shifts, effects.days, self._played, rounds_a_golfer=len(self) / len(np.unique(self.golfer)))

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        count = min(most, len(self))
        if count < 2:
            return
        fold_of = np.array(shuffled(bits, range(len(self)))) % count
        for number in range(count):
            yield Fold(self._only(fold_of != number), self._only(fold_of == number))

    def _only(self, rows: np.ndarray) -> "RoundsReference":
        return replace(
            self, golfer=self.golfer[rows], day=self.day[rows], setting=self.setting[rows], strokes=self.strokes[rows]
        )


def _groups(labels: np.ndarray) -> dict[int, np.ndarray]:
    """The rows that have each label."""
    order = np.argsort(labels, kind="stable")
    found, starts = np.unique(labels[order], return_index=True)
    return dict(zip(found.tolist(), np.split(order, starts[1:])))
