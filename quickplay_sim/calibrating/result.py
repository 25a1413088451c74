"""What a calibration did: how well the cards fit, in sample and on scores held out, and what changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.calibrating.fitting import Cards
from quickplay_sim.calibrating.prior import Basis
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.references.base import Fold, Pool, Prior
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.solver import solve_holes
from quickplay_sim.scoring.diff import changes_frame


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CalibrateResult(Savable):
    """New hole cards, and how well they fit.

    Attributes
    ----------
    course : Course
    golfers : Golfers
        With their new ratings, if those were fitted.
    before, after : CheckResult
        `before` is None if there were no cards that these golfers could play.
    fit : DataFrame
        Each measure before and after.
    cross_validation : DataFrame
        The fit on scores held out. Empty against the shot-by-shot game.
    changes, rating_changes : DataFrame
        A row for each cell, and each rating, that changed.
    unidentified_letters : tuple of str
        Those whose effect the scores could not show.
    files : list of Path
    """

    view_name = "calibrate"
    course: Course
    golfers: Golfers
    old_course: Course
    old_golfers: Golfers
    best: BestEnd
    prior: Basis | None  # None if the reference is exact
    folds: int
    before: CheckResult | None
    after: CheckResult
    cross_validation: pd.DataFrame
    unidentified_letters: tuple[str, ...]

    @cached_property
    def fit(self) -> pd.DataFrame:
        checks = {"before": self.before, "after": self.after}
        frame = pd.DataFrame({side: pd.Series(_measures(checked)) for side, checked in checks.items() if checked})
        return frame.reset_index(names="measure")

    @cached_property
    def changes(self) -> pd.DataFrame:
        return changes_frame(self.old_course, self.course)

    @cached_property
    def rating_changes(self) -> pd.DataFrame:
        columns = {"golfer": self.golfers.names, "before": self.old_golfers.ratings, "after": self.golfers.ratings}
        return pd.DataFrame(columns).query("before != after").reset_index(drop=True)

    def _asked(self) -> dict[str, Any]:
        checked = {key: value for key, value in self.after.about.items() if key != "game"}
        return checked | {"best": self.best, "prior": self.prior, "folds": self.folds}

    def _found(self) -> dict[str, Any]:
        verdicts = {"verdict_before": self.before.verdict if self.before else None, "verdict": self.after.verdict}
        names = ("fit", "cross_validation", "changes", "rating_changes", "unidentified_letters", "files")
        return verdicts | {name: getattr(self, name) for name in names}

    def to_frame(self) -> pd.DataFrame:
        return self.changes


def _measures(checked: CheckResult) -> dict[str, float]:
    """Return each measure of the miss that the check's reference can show."""
    measures = {"Mean round, Quick Play less the reference": checked.difference}
    conditions = checked.conditions
    if "reference_sd" in conditions:
        sd_misses = conditions["quick_play_sd"] - conditions["reference_sd"]
        measures["Mean round, worst conditions"] = conditions["difference"].abs().max()
        measures["SD of a round, worst conditions"] = sd_misses.abs().max()
    if len(checked.golfers):
        measures["Golfers, root mean square"] = np.sqrt((checked.golfers["difference"] ** 2).mean())
        measures["Golfers, worst"] = checked.golfers["difference"].abs().max()
    measures["Hole means, worst"] = checked.holes["difference"].abs().max()
    if checked.holes["total_variation"].notna().any():
        measures["Hole shapes (total variation), worst"] = checked.holes["total_variation"].max()
    return measures


def _held_out_misses(holes: np.ndarray, held_out: Pool, pars: np.ndarray) -> tuple[float, float]:
    """Return the misses in the holes' means and shapes. `holes` is (golfer, combination, hole, strokes)."""
    pooled = held_out.pooled(holes)
    means = np.sqrt(np.mean((dist.mean(pooled) - dist.mean(held_out.holes)) ** 2))
    return means, dist.class_gap(pooled, held_out.holes, pars).mean()


def cross_validation_frame(folds: Sequence[Fold], fitted: Sequence[Cards], prior: Prior) -> pd.DataFrame:
    """Measure the prior, and the cards that were fitted to each fold, on the scores that the fold held out."""
    if not folds:
        return pd.DataFrame()
    misses: dict[str, list[tuple[float, float]]] = {"before": [], "after": []}
    noise = []
    for fold, (course, golfers) in zip(folds, fitted):
        pool = fold.held_out.pool
        holes = solve_holes(course.holes, golfers, pool.combinations).strokes
        misses["before"].append(_held_out_misses(prior(), pool, course.pars))
        misses["after"].append(_held_out_misses(holes, pool, course.pars))
        noise.append(np.sqrt(np.mean(dist.variance(pool.pooled(holes)) / pool.played)))
    frame = pd.DataFrame({"measure": ["Hole means, root mean square", "Hole shapes (total variation), mean"]})
    for side, by_fold in misses.items():
        frame[side] = np.mean(by_fold, axis=0)
        frame[f"{side}_se"] = np.std(by_fold, axis=0, ddof=1) / np.sqrt(len(folds))
    return frame.assign(noise=[np.mean(noise), np.nan])
