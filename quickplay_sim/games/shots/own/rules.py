"""Which rows of a spot a stroke is read on, and how a further throw is shared among them."""

import itertools
import math
from collections.abc import Collection, Sequence

from quickplay_sim.domain.dice import FACES, Throw
from quickplay_sim.domain.golfers import IRONS, GolferCard
from quickplay_sim.domain.shots import HoleShots, ShotRow

MOST_DICE = 3


def rank(row: ShotRow, letters: Sequence[str]) -> int:
    """Return a row's precedence. A later letter beats an earlier one, and a mark beats any letter alone."""
    by_letter = letters.index(row.letter) + 1 if row.letter else 0
    return by_letter + len(letters) + 1 if row.mark else by_letter


def mark_of(golfer: GolferCard, place: int, column: int) -> str:
    """Return the mark after the reading in this place of a column. Only I readings have any."""
    return golfer.letters[place] if column == IRONS else ""


def rows_read(shots: HoleShots, spot: str, reading: int, mark: str, in_effect: Collection[str]) -> tuple[ShotRow, ...]:
    """Return the rows that decide a stroke. If there are several, they share a further throw."""
    rows = [
        row
        for row in shots.spots[spot]
        if row.low <= reading <= row.high and row.mark in ("", mark) and (not row.letter or row.letter in in_effect)
    ]
    highest = max((rank(row, shots.letters) for row in rows), default=0)
    return tuple(row for row in rows if rank(row, shots.letters) == highest)


def dice_for(rows: Sequence[ShotRow]) -> int:
    """Return the fewest dice that can throw these rows' chances."""
    parts = math.lcm(*(row.chance.denominator for row in rows))
    return next(dice for dice in range(1, MOST_DICE + 1) if len(FACES) ** dice % parts == 0)


def shared_throws(rows: Sequence[ShotRow]) -> list[list[Throw]]:
    """Return the throws that give each row. The dice are read in order, and the first row takes the lowest."""
    throws = list(itertools.product(FACES, repeat=dice_for(rows)))
    edges = itertools.accumulate((int(row.chance * len(throws)) for row in rows), initial=0)
    return [throws[first:beyond] for first, beyond in itertools.pairwise(edges)]
