"""How a calibration does on scores that it was not given."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from quickplay_sim.calibrating.fitting import Cards
from quickplay_sim.calibrating.result import Measure
from quickplay_sim.checking.references.base import Fold, Pool, Prior, Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.games.quickplay.solver import solve_holes

FOLDS = 5


def _misses(holes: np.ndarray, held_out: Pool, pars: np.ndarray) -> tuple[float, float]:
    """In the holes' means and shapes, from distributions by golfer, combination, hole and strokes."""
    pooled = held_out.pooled(holes)
    means = np.sqrt(np.mean((dist.mean(pooled) - dist.mean(held_out.holes)) ** 2))
    return means, dist.class_gap(pooled, held_out.holes, pars).mean()


def cross_validate(folds: Sequence[Fold], prior: Prior, fit: Callable[[Reference], Cards]) -> pd.DataFrame:
    if not folds:
        return pd.DataFrame()
    before, after, noise = [], [], []
    for kept, held_out in folds:
        course, golfers = fit(kept)
        pool = held_out.pool
        holes = solve_holes(course.holes, golfers, pool.combinations).strokes
        before.append(_misses(prior(), pool, course.pars))
        after.append(_misses(holes, pool, course.pars))
        noise.append(np.sqrt(np.mean(dist.variance(pool.pooled(holes)) / pool.played)))

    table = pd.DataFrame({"measure": [Measure.HOLE_MEANS_RMS, Measure.HOLE_SHAPES_MEAN]})
    for name, by_fold in (("before", before), ("after", after)):
        table[name] = np.mean(by_fold, axis=0)
        table[f"{name}_se"] = np.std(by_fold, axis=0, ddof=1) / np.sqrt(len(folds))
    table["noise"] = [np.mean(noise), np.nan]
    return table
