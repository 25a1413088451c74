"""Recorded rounds as a reference. Each is set against its own golfer under its own conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from quickplay_sim.checking import intervals, shrinkage
from quickplay_sim.checking.differences import Differences, compared
from quickplay_sim.checking.references.base import Estimate, Evidence, Fold, Label, Pool, Prior, Totals
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination, letters_in_effect
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import Bits, shuffled
from quickplay_sim.scoring.study import Study

ENOUGH_DAYS = 4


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
    independent : bool
        The intervals take it that rounds of one day share nothing.
    """

    label: Label
    names: list[str]
    settings: Settings
    golfer: np.ndarray
    day: np.ndarray
    setting: np.ndarray
    strokes: np.ndarray
    independent: bool = False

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

    def _moments(self, holes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each round's mean and variance on the cards, from their holes by golfer and combination."""
        means, variances = dist.mean(holes).sum(axis=2), dist.variance(holes).sum(axis=2)
        expected = self._expected(means)
        return expected, np.maximum(self._expected(variances + means**2) - expected**2, 0)

    def totals(self) -> Totals:
        return Totals(self.golfer, self.strokes.sum(axis=1))

    def differences(self, quick: Scores) -> Differences:
        days = np.arange(len(self)) if self.independent else self.day
        totals = self.totals().strokes
        expected, variances = self._moments(quick.holes)
        residuals = expected - totals
        known_day = intervals.day_effect(residuals, days, variances.mean())

        def table(title: str, labels: np.ndarray, names: list[str]) -> pd.DataFrame:
            lines = []
            for label, rows in _groups(labels).items():
                half = intervals.half_width(residuals[rows], days[rows], variances[rows].mean(), known_day)
                lines.append(
                    {title: names[label]} | compared(len(rows), expected[rows].mean(), totals[rows].mean(), half)
                )
            return pd.DataFrame(lines)

        day_count = None if self.independent else len(np.unique(days))
        return Differences(
            half_width=intervals.half_width(residuals, days, variances.mean()),
            golfers=table("golfer", self.golfer, self.names),
            conditions=table("conditions", self.setting, self.settings.names),
            holes=self._hole_errors(quick, days),
            totals=np.bincount(totals) / len(self),
            planning=intervals.planning(residuals, days, variances.mean()),
            notices=self._notices_on(day_count),
        )

    def _hole_errors(self, quick: Scores, days: np.ndarray) -> intervals.HoleErrors | None:
        residuals = self._expected(dist.mean(quick.holes)) - self.strokes
        errors = intervals.hole_errors(residuals, days, self.pool.hole_variances(quick) / len(self))
        if len(self) > intervals.EXACT_UP_TO or (np.abs(residuals.mean(axis=0)) <= errors.thresholds).all():
            return errors
        rounds = self._expected(quick.holes).swapaxes(0, 1)
        return errors._replace(could_be_luck=intervals.could_be_luck(rounds, self.strokes.sum(axis=0)))

    def _notices_on(self, days: int | None) -> tuple[Notice, ...]:
        if days == 1 and len(self) > 1:
            return (Notice(Code.ONE_DAY),)
        if days is not None and 1 < days < ENOUGH_DAYS:
            return (Notice(Code.FEW_DAYS, days=days),)
        return ()

    def named_golfers(self) -> np.ndarray:
        return self.pool.golfer_shares > 0

    def evidence(self, study: Study) -> Evidence:
        totals, golfers = self.totals().strokes, len(self.names)
        expected, variances = self._moments(study.solve_holes(QUICK_PLAY, self.pool.combinations).strokes)
        variances = variances + intervals.day_effect(expected - totals, self.day, variances.mean())
        return Evidence(
            weight=np.bincount(self.golfer, minlength=golfers),
            mix=self.pool.mix * len(self),
            strokes=np.bincount(self.golfer, totals, golfers),
            variance=np.bincount(self.golfer, variances, golfers),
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
        rounds = shrinkage.Residuals(
            golfer=self.golfer,
            letters=seen - usual,
            strokes=self.totals().strokes - self._expected(before.means),
        )
        effects = shrinkage.ridge_effects(before, study.golfers, rounds)
        shifts = effects.golfers[:, None] + (in_effect - usual) @ effects.letters
        return before.moved(shifts, self._played, rounds_a_golfer=len(self) / len(np.unique(self.golfer)))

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
