"""Money and points by place."""

from dataclasses import dataclass

import numpy as np

# The PGA Tour's, for 2024: each place's percentage of the purse, and its points in a regular event. The first 65 places
# take the whole purse, and the tour adds to it for any more who make the cut.
# fmt: off
TOUR_SHARES = (
    18, 10.9, 6.9, 4.9, 4.1, 3.625, 3.375, 3.125, 2.925, 2.725, 2.525, 2.325, 2.125, 1.925, 1.825, 1.725, 1.625,
    1.525, 1.425, 1.325, 1.225, 1.125, 1.045, 0.965, 0.885, 0.805, 0.775, 0.745, 0.715, 0.685, 0.655, 0.625, 0.595,
    0.57, 0.545, 0.52, 0.495, 0.475, 0.455, 0.435, 0.415, 0.395, 0.375, 0.355, 0.335, 0.315, 0.295, 0.279, 0.265,
    0.257, 0.251, 0.245, 0.241, 0.237, 0.235, 0.233, 0.231, 0.229, 0.227, 0.225, 0.223, 0.221, 0.219, 0.217, 0.215,
    0.213, 0.211, 0.209, 0.207, 0.205, 0.203, 0.201, 0.199, 0.197, 0.195, 0.193, 0.191, 0.189, 0.187, 0.185, 0.183,
    0.181, 0.179, 0.177, 0.175,
)
TOUR_POINTS = (
    500, 300, 190, 135, 110, 100, 90, 85, 80, 75, 70, 65, 60, 57, 55, 53, 51, 49, 47, 45, 43, 41, 39, 37, 35.5, 34,
    32.5, 31, 29.5, 28, 26.5, 25, 23.5, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10.5, 10, 9.5, 9, 8.5, 8,
    7.5, 7, 6.5, 6, 5.8, 5.6, 5.4, 5.2, 5, 4.8, 4.6, 4.4, 4.2, 4, 3.8, 3.6, 3.4, 3.2, 3, 2.9, 2.8, 2.7, 2.6, 2.5,
    2.4, 2.3, 2.2, 2.1, 2, 1.9, 1.8, 1.7, 1.6, 1.5,
)
# fmt: on


@dataclass(frozen=True)
class Prizes:
    """Each place's share of the purse, and its points.

    The methods take arrays with an item for each finisher: how many are `ahead` of them, and how many are `tied` there.
    """

    shares: tuple[float, ...] = TOUR_SHARES
    points: tuple[float, ...] = TOUR_POINTS
    scaled: bool = True  # whether too few finishers share what the empty places would have had

    def money(self, purse: float, ahead: np.ndarray, tied: np.ndarray, finishers: np.ndarray) -> np.ndarray:
        shares = _shared(self.shares, ahead, tied)
        if self.scaled:
            so_far = np.cumsum([0, *self.shares])
            on_offer = min(so_far[-1], 100)
            taken = so_far.take(finishers, mode="clip")
            is_short = (taken > 0) & (taken < on_offer - 1e-9)
            shares = shares * np.where(is_short, on_offer / np.maximum(taken, 1e-9), 1)
        return purse * shares / 100

    def points_of(self, winners: float, ahead: np.ndarray, tied: np.ndarray) -> np.ndarray:
        """Return the points in an event whose winner gets so many. The rest are in proportion."""
        return winners * _shared(self.points, ahead, tied) / self.points[0]


def _shared(by_place: tuple[float, ...], ahead: np.ndarray, tied: np.ndarray) -> np.ndarray:
    """Share among tied golfers the places that they cover. Places beyond the table bring nothing."""
    so_far = np.cumsum([0, *by_place])
    return (so_far.take(ahead + tied, mode="clip") - so_far.take(ahead, mode="clip")) / tied
