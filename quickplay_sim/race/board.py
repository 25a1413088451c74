"""The betting board on which the golfers' chances are most nearly equal."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import special
from threadpoolctl import threadpool_limits

from quickplay_sim.domain.betting import DEFAULT_TRACK, NUMBERS, BettingRules, Position
from quickplay_sim.domain.results import Result
from quickplay_sim.race.exact_race import CHANCES
from quickplay_sim.race.solver import cut_orders, solve

Track = tuple[int, ...]
POLISHED = 4  # of the best boards found, those searched more widely


def unfairness(win: np.ndarray) -> float:
    return float(((win - 1 / len(NUMBERS)) ** 2).sum())


class Boards:
    """Scores boards quickly.

    Let each golfer move on a Poisson clock. With U_g(t) the chance that g has not holed out by time t, and h_g(t) the
    rate at which g then does, g wins a race with chance ∫ h_g(t) exp(sum of log U over the racers) dt.

    Attributes
    ----------
    racing : (race, golfer)
    weights : (golfer, race)
        The race's chance, where the golfer is in it.
    log_unfinished, finishing : (golfer, length of track, time)
        log U, and h dt.
    """

    def __init__(self, longest: int) -> None:
        self.longest = longest
        orders, chances = cut_orders()
        self.racing, race_of = np.unique(
            (orders[..., None] != np.arange(len(NUMBERS))).all(axis=1), axis=0, return_inverse=True
        )
        self.weights = (np.bincount(race_of.ravel(), chances)[:, None] * self.racing).T
        step = min(0.25, 0.45 / longest**0.5)  # the trapezoid rule, in log time
        expected = CHANCES[:, None, None] * np.exp(np.arange(-14, np.log(36 * longest + 400), step))
        lengths = np.arange(1, longest + 1)[:, None]
        self.log_unfinished = np.log(np.maximum(special.gammaincc(lengths, expected), 1e-300))
        self.finishing = step * np.exp(
            lengths * np.log(expected) - expected - special.gammaln(lengths) - self.log_unfinished
        )
        self.loss = cache(lambda track: unfairness(self.win(track)))

    def win(self, track: Track) -> np.ndarray:
        own = np.arange(len(NUMBERS)), np.array(track) - 1
        return (self.weights @ np.exp(self.racing @ self.log_unfinished[own]) * self.finishing[own]).sum(axis=1)

    def descend(self, track: Track, steps: np.ndarray) -> Track:
        while True:
            near = track + steps
            near = near[((near >= 1) & (near <= self.longest)).all(axis=1)]
            best = min([track, *map(tuple, near.tolist())], key=self.loss)
            if best == track:
                return track
            track = best


def _steps(places: int, most: int) -> Iterator[list[int]]:
    """Every change by one of up to `most` lengths."""
    for count in range(1, most + 1):
        for chosen, signs in itertools.product(
            itertools.combinations(range(places), count), itertools.product((-1, 1), repeat=count)
        ):
            yield [dict(zip(chosen, signs)).get(place, 0) for place in range(places)]


def fairest_track(longest: int) -> Track:
    """Local search: mirrored boards for each length of the middle track, then wider steps from the best of those."""
    boards = Boards(longest)
    near, wide = (np.array([step + step[-2::-1] for step in _steps(6, most)]) for most in (2, 6))
    near = near[near[:, 5] == 0]
    found = [(1,) * len(NUMBERS)]
    for middle in range(2, longest + 1):
        start = np.rint(np.array(found[-1]) * middle / (middle - 1)).astype(int)
        found.append(boards.descend(tuple(start.tolist()), near))
    mirrored = {boards.descend(track, wide) for track in sorted(found, key=boards.loss)[:POLISHED]}
    lopsided = np.array(list(_steps(len(NUMBERS), 2)))
    return min((boards.descend(track, lopsided) for track in sorted(mirrored)), key=boards.loss)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BoardResult(Result):
    """The fairest board found, beside the default. The chances are exact.

    Attributes
    ----------
    track : tuple of int
        For `BettingRules`.
    golfers : DataFrame
    boards : DataFrame
        For each board, the sum of squares from equal chances, and the mean rolls in a race.
    """

    view_name = "board"
    longest: int
    track: Track
    golfers: pd.DataFrame
    boards: pd.DataFrame


def board(longest: int) -> BoardResult:
    with threadpool_limits(1, "blas"):  # the products are small, and on a busy machine threads wait for each other
        track = fairest_track(longest)
    found, default = solved = [solve(2, BettingRules(each), Position()) for each in (track, DEFAULT_TRACK)]
    return BoardResult(
        longest=longest,
        track=track,
        golfers=pd.DataFrame(
            {
                "golfer": NUMBERS,
                "track": track,
                "win": found.win,
                "default_track": DEFAULT_TRACK,
                "default_win": default.win,
            }
        ),
        boards=pd.DataFrame(
            {
                "board": ["fairest", "default"],
                "sum_of_squares": [unfairness(each.win) for each in solved],
                "rolls": [each.rolls for each in solved],
            }
        ),
    )
