"""Print the SHAPES of quickplay_sim/checking/tour_holes.py, and their error on courses left out of the fit.

    python scripts/fit_tour_holes.py FOLDER

FOLDER has a table of hole scores for each course. docs/methods/real-golf.md gives their source.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax

from quickplay_sim.checking.tour_holes import Shape, tour_holes
from quickplay_sim.domain import distribution as dist

CLASSES = list(dist.CLASSES)
PARS = CLASSES.index("pars")
FOLDS = 10


def _shape(holes: pd.DataFrame) -> Shape:
    """Fit the multinomial logit to holes of one par, by maximum likelihood."""
    counts = holes[CLASSES].to_numpy()
    to_par = (holes["average"] - holes["par"]).to_numpy()

    def coefficients(free: np.ndarray) -> np.ndarray:
        return np.insert(free.reshape(2, -1), PARS, 0, axis=1)

    def cross_entropy(free: np.ndarray) -> float:
        intercepts, slopes = coefficients(free)
        return -(counts * log_softmax(intercepts + to_par[:, None] * slopes, axis=1)).sum() / counts.sum()

    intercepts, slopes = coefficients(minimize(cross_entropy, np.zeros(10), options={"gtol": 1e-8}).x).round(2).tolist()
    low, high = np.round([to_par.min(), to_par.max()], 2).tolist()
    return Shape((low, high), tuple(intercepts), tuple(slopes))


def _shapes(holes: pd.DataFrame) -> dict[int, Shape]:
    return {int(par): _shape(some) for par, some in holes.groupby("par")}


def main(folder: Path) -> None:
    holes = pd.concat(pd.read_csv(path).assign(course=n) for n, path in enumerate(sorted(folder.glob("*.csv"))))
    for par, shape in _shapes(holes).items():
        print(f"    {par}: Shape{tuple(shape)},")
    gaps = []
    for fold in range(FOLDS):
        shapes = _shapes(holes[holes["course"] % FOLDS != fold])
        for _, course in holes[holes["course"] % FOLDS == fold].groupby("course"):
            pars = course["par"].to_numpy()
            counts = course[CLASSES].to_numpy()
            ours = dist.by_class(tour_holes(pars, course["average"], shapes), pars)
            gaps.append(dist.total_variation(ours, counts / counts.sum(axis=1, keepdims=True)).mean())
    error = np.std(gaps, ddof=1) / np.sqrt(len(gaps))
    print(f"Total variation, {len(gaps)} courses left out: {np.mean(gaps):.3f} ± {error:.3f}, worst {max(gaps):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
