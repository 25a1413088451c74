"""How a calibration does on scores that it was not given."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from quickplay_sim.analysis.references import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.games.quickplay.solver import solve_holes

FOLDS = 5
_Fit = Callable[[Reference], tuple[Course, Golfers]]


def cross_validate(
    course: Course, folds: list[tuple[Reference, Reference]], prior_holes: np.ndarray, fit: _Fit
) -> pd.DataFrame:
    def misses(holes: np.ndarray, held: Reference) -> list[float]:
        pooled = held.pooled(holes)
        shapes = dist.total_variation(*(dist.by_class(each, course.pars) for each in (pooled, held.holes)))
        return [np.sqrt(np.mean((dist.mean(pooled) - dist.mean(held.holes)) ** 2)), shapes.mean()]

    rows = []
    for kept, held in folds:
        holes = solve_holes(*fit(kept), held.combinations)
        assert held.played is not None
        noise = np.sqrt(np.mean(dist.variance(held.pooled(holes)) / held.played))
        rows.append([misses(prior_holes, held), misses(holes, held), [noise, np.nan]])
    (before, after, noise), errors = np.mean(rows, axis=0), np.std(rows, axis=0, ddof=1) / np.sqrt(len(rows))
    measures = ["Hole means, root mean square", "Hole shapes (total variation), mean"]
    return pd.DataFrame(
        {
            "measure": measures,
            "before": before,
            "before_se": errors[0],
            "after": after,
            "after_se": errors[1],
            "noise": noise,
        }
    )
