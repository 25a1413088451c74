"""The betting board on which the golfers' chances are most nearly equal."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from quickplay_sim.domain import limits
from quickplay_sim.domain.betting import DEFAULT_TRACK, NUMBERS, BettingRules, Position
from quickplay_sim.domain.errors import require_whole
from quickplay_sim.games.betting.solver import CHANCES, cut_orders, solve
from quickplay_sim.results import Result, View, show

Track = tuple[int, ...]
POLISHED = 4  # of the best boards found, those searched more widely


def unfairness(win: np.ndarray) -> float:
    return float(((win - 1 / len(NUMBERS)) ** 2).sum())


class Boards:
    """Scores boards quickly. With a Poisson clock for each golfer, a win chance is one integral over time."""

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
    track: Track
    golfers: pd.DataFrame  # this board beside the default
    boards: pd.DataFrame  # for each, the sum of squares from equal chances and the race's rolls

    def to_frame(self) -> pd.DataFrame:
        return self.golfers

    def _data(self) -> dict[str, Any]:
        golfers, (found, default) = (
            self.golfers.set_index("golfer"),
            self.boards.drop(columns="board").to_dict("records"),
        )
        default |= {"track": DEFAULT_TRACK, "win": golfers["default_win"].to_dict()}
        return {"track": self.track, "win": golfers["win"].to_dict(), **found, "default": default}

    def _view(self) -> View:
        columns = {"golfer": ("Golfer", "d"), "track": ("Track", "d"), "win": ("Wins", ".2%")}
        columns |= {"default_track": ("Default track", "d"), "default_win": ("Wins", ".2%")}
        totals = {
            "board": ("Board", ""),
            "sum_of_squares": ("Sum of squares", ".6f"),
            "rolls": ("Rolls in a race", ".1f"),
        }
        return [
            show(self.golfers, columns, f"The fairest board found with no track over {self.about['longest']}; exact"),
            show(self.boards, totals),
            f"Play it with --track {','.join(map(str, self.track))}",
        ]


def board(longest: int) -> BoardResult:
    """The board, with no track longer than `longest`, whose win chances are nearest to equal by least squares."""
    require_whole("the longest track", longest, 1, limits.TRACK)
    track = fairest_track(longest)
    found, default = solved = [solve(2, BettingRules(each), Position()) for each in (track, DEFAULT_TRACK)]
    return BoardResult(
        about={"longest": longest},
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
