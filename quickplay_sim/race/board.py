"""The betting board on which the golfers' chances are most nearly equal."""

import itertools
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import special
from threadpoolctl import threadpool_limits

from quickplay_sim.domain.betting import DEFAULT_TRACK, NUMBERS, BettingRules, Situation
from quickplay_sim.domain.results import Result
from quickplay_sim.race.exact_race import CHANCES
from quickplay_sim.race.solver import Cuts, Solution

Track = tuple[int, ...]
FINALISTS = 4  # the best boards of the first search, around which a wider one is made


def unfairness(win: np.ndarray) -> float:
    return float(((win - 1 / len(NUMBERS)) ** 2).sum())


class BoardSearch:
    """This scores boards quickly, and searches near them for fairer ones.

    Let each golfer move on a Poisson clock. With U_g(t) the chance that g has not holed out by time t, and h_g(t) the
    rate at which g then does, g wins a race with chance ∫ h_g(t) exp(sum of log U over the racers) dt.
    """

    def __init__(self, longest: int) -> None:
        self.longest = longest
        cuts = Cuts()
        made_cut = (cuts.orders[..., None] != np.arange(len(NUMBERS))).all(axis=1)
        self.racing, race_of = np.unique(made_cut, axis=0, return_inverse=True)  # by race and golfer
        # By golfer and race, this is the chance of the race, where the golfer is in it.
        self.weights = (np.bincount(race_of.ravel(), cuts.chances)[:, None] * self.racing).T
        step = min(0.25, 0.45 / longest**0.5)  # the trapezoid rule, in log time
        expected = CHANCES[:, None, None] * np.exp(np.arange(-14, np.log(36 * longest + 400), step))
        lengths = np.arange(1, longest + 1)[:, None]
        # These are log U and h dt, by golfer, length of track and time.
        self.log_unfinished = np.log(np.maximum(special.gammaincc(lengths, expected), 1e-300))
        log_density = lengths * np.log(expected) - expected - special.gammaln(lengths)
        self.finishing = step * np.exp(log_density - self.log_unfinished)
        self.loss = cache(lambda track: unfairness(self.win(track)))

    def win(self, track: Track) -> np.ndarray:
        own = np.arange(len(NUMBERS)), np.array(track) - 1
        undecided = np.exp(self.racing @ self.log_unfinished[own])
        return (self.weights @ undecided * self.finishing[own]).sum(axis=1)

    def descend(self, track: Track, steps: np.ndarray) -> Track:
        """Take the best of the steps again and again, until none makes the board fairer."""
        while True:
            near = track + steps
            near = near[((near >= 1) & (near <= self.longest)).all(axis=1)]
            best = min([track, *map(tuple, near.tolist())], key=self.loss)
            if best == track:
                return track
            track = best


def _steps(places: int, most: int) -> list[list[int]]:
    """Return every way to lengthen or shorten up to `most` of so many tracks by one."""
    steps = []
    for count in range(1, most + 1):
        for chosen in itertools.combinations(range(places), count):
            for signs in itertools.product((-1, 1), repeat=count):
                changes = dict(zip(chosen, signs))
                steps.append([changes.get(place, 0) for place in range(places)])
    return steps


def _mirrored_steps(most: int) -> np.ndarray:
    return np.array([step + step[-2::-1] for step in _steps(6, most)])


def fairest_track(longest: int) -> Track:
    """Search mirrored boards for each length of the middle track, and then take wider steps from the best of them."""
    search = BoardSearch(longest)
    near = _mirrored_steps(2)
    near = near[near[:, 5] == 0]  # the middle track stays as it is
    found = [(1,) * len(NUMBERS)]
    for middle in range(2, longest + 1):
        start = np.rint(np.array(found[-1]) * middle / (middle - 1)).astype(int)
        found.append(search.descend(tuple(start.tolist()), near))
    mirrored = {search.descend(track, _mirrored_steps(6)) for track in sorted(found, key=search.loss)[:FINALISTS]}
    lopsided = np.array(_steps(len(NUMBERS), 2))
    return min((search.descend(track, lopsided) for track in sorted(mirrored)), key=search.loss)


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

    view_name = "betting"
    longest: int
    track: Track
    golfers: pd.DataFrame
    boards: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return {"longest": self.longest}

    def _found(self) -> dict[str, Any]:
        by_golfer = self.golfers.set_index("golfer").to_dict()
        fairest, default = self.boards.drop(columns="board").to_dict("records")
        default |= {"track": DEFAULT_TRACK, "win": by_golfer["default_win"]}
        return {"track": self.track, "win": by_golfer["win"], **fairest, "default": default}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def fairest_board(longest: int) -> BoardResult:
    with threadpool_limits(1, "blas"):  # the products are small, and on a busy machine threads wait for each other
        track = fairest_track(longest)
    fairest, default = (Solution(Situation(2, BettingRules(each))) for each in (track, DEFAULT_TRACK))
    golfers = pd.DataFrame({"golfer": NUMBERS, "track": track, "win": fairest.win})
    boards = [("fairest", unfairness(fairest.win), fairest.rolls), ("default", unfairness(default.win), default.rolls)]
    return BoardResult(
        longest=longest,
        track=track,
        golfers=golfers.assign(default_track=DEFAULT_TRACK, default_win=default.win),
        boards=pd.DataFrame(boards, columns=["board", "sum_of_squares", "rolls"]),
    )
