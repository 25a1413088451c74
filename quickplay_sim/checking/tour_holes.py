"""How the scores on a tour hole are spread, given only its par and its average.

Each class's share is a multinomial logit in the hole's average to par. `scripts/fit_tour_holes.py` fits it to the PGA
Tour's courses of 2024, and docs/methods/calibrating.md has its error on courses that were left out.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from quickplay_sim.domain import distribution as dist

WORSE = (0.85, 0.12, 0.03)  # how scores worse than a double are shared, from a triple up
MOST_TILT = 0.5  # strokes beyond the tour's range. The rest is made up by moving every score alike.


class Shape(NamedTuple):
    """A shape is the model for one par. Each of the six classes of score has its log odds against a par."""

    to_par: tuple[float, float]  # the lowest and highest average on tour
    intercepts: Sequence[float]
    slopes: Sequence[float]


SHAPES = {
    3: Shape((-0.25, 0.34), (-7.72, -1.57, 0.0, -1.76, -4.27, -6.55), (1.01, -2.79, 0.0, 3.33, 5.07, 5.63)),
    4: Shape((-0.59, 0.5), (-6.67, -1.34, 0.0, -1.57, -3.83, -5.8), (-6.87, -2.76, 0.0, 2.59, 3.55, 4.15)),
    5: Shape((-0.89, 0.18), (-4.8, -1.05, 0.0, -1.43, -3.18, -4.57), (-4.71, -2.56, 0.0, 1.2, 1.62, 2.85)),
}


def _one_hole(par: int, average: float, shapes: Mapping[int, Shape]) -> np.ndarray:
    shape = shapes[min(shapes, key=lambda known: abs(known - par))]
    beyond_range = average - par - np.clip(average - par, *shape.to_par)
    shift = int(np.sign(beyond_range) * np.ceil(max(abs(beyond_range) - MOST_TILT, 0)))
    to_par = np.clip(average - par - shift, *shape.to_par)
    *shares, worse = softmax(shape.intercepts + np.multiply(shape.slopes, to_par))
    shares += [worse * share for share in WORSE]
    chances = np.bincount(np.maximum(par + shift - 2 + np.arange(len(shares)), 1), shares)
    return dist.tilted(chances, average - dist.mean(chances))


def tour_holes(pars: np.ndarray, averages: np.ndarray, shapes: Mapping[int, Shape] = SHAPES) -> np.ndarray:
    """Return distributions by hole and strokes, with exactly these means."""
    return np.array(dist.aligned(*(_one_hole(par, average, shapes) for par, average in zip(pars, averages))))
