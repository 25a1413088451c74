"""Stableford points."""

import numpy as np

from quickplay_sim.domain.choices import Scoring

_MODIFIED = np.array([8, 5, 2, 0, -1, -3], np.int16)  # from an albatross or better to a double bogey or worse


def points(net_to_par: np.ndarray, scoring: Scoring) -> np.ndarray:
    """Return the points for these net scores on holes, each as strokes over par."""
    if scoring is Scoring.MODIFIED_STABLEFORD:
        return _MODIFIED.take(net_to_par + 3, mode="clip")
    return np.maximum(2 - net_to_par, 0)
