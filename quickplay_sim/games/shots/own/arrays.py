"""A hole's rows and the golfers' cards as arrays, for the solver and the simulator."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from quickplay_sim.domain import limits
from quickplay_sim.domain.golfers import COLUMNS, IRONS, Golfers
from quickplay_sim.domain.shots import HOLED, MARKS, TEE, THROWS, HoleShots
from quickplay_sim.games.shots.own.rules import rank

HOLED_SPOT = 0
TEE_SPOT = 1
_MARK_NUMBERS = {mark: number for number, mark in enumerate(("", *MARKS))}


def _code(column: np.ndarray, reading: np.ndarray) -> np.ndarray:
    return (column * (limits.READING + 1) + reading) * len(_MARK_NUMBERS)


def card_codes(golfers: Golfers) -> np.ndarray:
    """Return a code for each reading with its column and mark, by golfer, column and roll. Codes sort in that order."""
    codes = _code(np.arange(len(COLUMNS))[:, None], golfers.readings)
    codes[:, IRONS] += [[_MARK_NUMBERS[mark] for mark in card.letters] for card in golfers]
    return codes


class Matches(NamedTuple):
    """These pair each code with each row that it is read on. They are in the order of the rows."""

    rows: np.ndarray
    codes: np.ndarray  # places among the codes


class RowArrays:
    """These are the rows of the spots that a ball can reach. Holed is spot 0, and the tee is spot 1.

    Attributes
    ----------
    spots : int
    letters : frozenset of str
        Those that any of the rows has.
    start, finish, penalty : (row,)
    tickets : (row,)
        Its chance, as so many throws of three dice.
    """

    def __init__(self, shots: HoleShots) -> None:
        numbers = {HOLED: HOLED_SPOT, TEE: TEE_SPOT}
        reached = [TEE]
        table: list[int] = []
        letters = []
        for spot in reached:
            for row in shots.spots[spot]:
                if row.to not in numbers:
                    numbers[row.to] = len(numbers)
                    reached.append(row.to)
                shares, parts = row.chance.as_integer_ratio()
                table += numbers[spot], numbers[row.to], row.penalty, THROWS * shares // parts
                table += row.column, row.low, row.high, _MARK_NUMBERS[row.mark], rank(row, shots.letters)
                letters.append(row.letter)
        self.spots = len(numbers)
        self.start, self.finish, self.penalty, self.tickets, *when_read = np.array(table).reshape(len(letters), -1).T
        columns, lows, highs, self._marks, self._ranks = when_read
        self._first_codes = _code(columns, lows)
        self._beyond_codes = _code(columns, highs + 1)
        self._letters = np.array(letters)
        self.letters = frozenset(letters) - {""}

    def matches(self, codes: np.ndarray, in_effect: Collection[str]) -> Matches:
        """Do as `rows_read` does, for every spot and each of these sorted codes."""
        firsts = np.searchsorted(codes, self._first_codes)
        counts = np.searchsorted(codes, self._beyond_codes) - firsts
        counts[~np.isin(self._letters, ["", *in_effect])] = 0
        rows = np.repeat(np.arange(len(counts)), counts)
        places = np.arange(len(rows)) + np.repeat(firsts - (counts.cumsum() - counts), counts)

        marks = self._marks[rows]
        applies = (marks == 0) | (marks == (codes % len(_MARK_NUMBERS))[places])
        ranks = np.where(applies, self._ranks[rows], -1)
        strokes = self.start[rows] * len(codes) + places
        highest = np.zeros(self.spots * len(codes), ranks.dtype)
        np.maximum.at(highest, strokes, ranks)
        wins = ranks == highest[strokes]
        return Matches(rows[wins], places[wins])
