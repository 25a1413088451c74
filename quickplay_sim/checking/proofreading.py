"""Slips that show in the cards alone: a cell or a reading out of its column's order, or far from its set's scale."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from quickplay_sim.checking.card_order import MOST_SLIPS, CardOrder, Worse, how_worse
from quickplay_sim.checking.slips import possible_slips
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import COLUMNS, WORST_CLUB_READING, Golfers
from quickplay_sim.domain.holes import Hole, HoleCard
from quickplay_sim.domain.notices import Code, Notice

USUAL_PARS = (4, 3, 5, 6)
BULK = (0.03, 0.97)  # the quantiles between which a set's readings show its scale
FAR = 0.5  # times the width of that bulk, from it to a reading that is far
ALONE = 0.25  # and from that reading to any that is not far
MOST_FAR = 3  # more far readings than this on one card, or of one number, were meant


def _suspects(holes: Sequence[Hole], hole: Hole, column: int, order: CardOrder) -> list[int]:
    """Return the places of the fewest spans without which a column is in order, or none if it takes too many."""
    assert hole.card is not None
    spans = hole.card.columns[column]
    cells = [span.cell for span in spans]
    if not any(order.is_break(hole, column, *pair) for pair in itertools.pairwise(cells)):
        return []
    breaks = order.breaks(hole, column, cells)
    odds = np.zeros(len(spans))
    highs = [span.high for span in spans]
    for slip in possible_slips(holes, hole, order, [column]):
        odds[np.searchsorted(highs, slip.meant.high)] += math.exp(slip.log_odds)
    suspects: list[int] = []
    while breaks.any() and len(suspects) < MOST_SLIPS:
        involved = breaks.sum(axis=0) + breaks.sum(axis=1)
        suspects.append(int(np.lexsort((odds, involved))[-1]))
        breaks[suspects[-1], :] = False
        breaks[:, suspects[-1]] = False
    return [] if breaks.any() else sorted(suspects)


def cells_out_of_order(holes: Sequence[Hole]) -> Iterator[Notice]:
    order = CardOrder(holes, finest=Worse.NEVER_BETTER)
    for hole in holes:
        for column, spans in enumerate(hole.card.columns if hole.card else ()):
            cells = [None, *(str(span.cell) for span in spans), None]
            for place in _suspects(holes, hole, column, order):
                before, cell, after = cells[place : place + 3]
                where = {"hole": hole.number, "column": COLUMNS[column], "readings": spans[place].readings}
                yield Notice(Code.OUT_OF_ORDER, **where, cell=cell, before=before, after=after)


def with_likely_par(number: int, card: HoleCard) -> Hole:
    """Make a hole for a card that comes with no par. Its rating tests lie among the scores near its par."""
    pairs = [(low.cell, high.cell) for column in card.columns for low, high in itertools.pairwise(column)]

    def distance(par: int) -> int:
        return sum(abs(low.listed(par, 0) - high.listed(par, 0)) for low, high in pairs)

    def breaks(par: int) -> int:
        return min(sum(how_worse(*pair[::way], par) >= Worse.NEVER_BETTER for pair in pairs) for way in (1, -1))

    return Hole(number, min(USUAL_PARS, key=lambda par: (breaks(par), distance(par))), card=card)


def _far_readings(golfers: Golfers) -> Iterator[Notice]:
    readings = golfers.readings
    low, high = np.quantile(readings, BULK)
    width = max(high - low, len(ROLLS) / 2)  # a few steady cards may show only a part of their scale
    # A good golfer's readings thin out towards the low end, so a reading there must also be a digit short.
    is_far = (readings > high + FAR * width) | (readings < min(low - 2 * FAR * width, low / 5))
    if golfers.marked:
        is_far = (readings < 1) | (readings > WORST_CLUB_READING)
    if is_far.all():
        return
    lowest = int(readings[~is_far].min())
    highest = int(readings[~is_far].max())
    is_far &= (readings > highest + ALONE * width) | (readings < lowest - ALONE * width)
    by_number = Counter(readings[is_far].tolist())
    by_golfer = is_far.sum(axis=(1, 2))
    for golfer, column, roll in np.argwhere(is_far):
        reading = int(readings[golfer, column, roll])
        is_repeated = reading in readings[golfer, column, :roll]  # one typed cell may serve a range of rolls
        if max(by_number[reading], by_golfer[golfer]) <= MOST_FAR and not is_repeated:
            where = {"golfer": golfers.cards[golfer].name, "column": COLUMNS[column], "roll": ROLLS[roll]}
            yield Notice(Code.FAR_READING, **where, reading=reading, lowest=lowest, highest=highest)


def _out_of_order(readings: np.ndarray) -> int | None:
    """Return the place of the one reading without which a column runs one way. Of two, it is the further adrift."""
    if len(set(readings)) < len(readings) / 3:  # a few plateaus show no order
        return None
    for rising in (readings, -readings):
        (falls,) = np.nonzero(np.diff(rising) < 0)
        if len(falls) != 1:
            continue
        suspects = [place for place in (falls[0], falls[0] + 1) if np.all(np.diff(np.delete(rising, place)) >= 0)]
        usual = np.median(readings[max(falls[0] - 2, 0) : falls[0] + 4])
        return max(suspects, key=lambda place: abs(readings[place] - usual), default=None)
    return None


def _readings_out_of_order(golfers: Golfers) -> Iterator[Notice]:
    found = [
        (card, column, place)
        for card, columns in zip(golfers.cards, golfers.readings.astype(int))
        for column, readings in enumerate(columns)
        if (place := _out_of_order(readings)) is not None
    ]
    by_roll = Counter(place for *_, place in found)
    for card, column, place in found:
        if by_roll[place] < len(COLUMNS):  # a lucky or unlucky roll in every column, or on many cards, was meant
            where = {"golfer": card.name, "column": COLUMNS[column], "roll": ROLLS[place]}
            yield Notice(Code.READING_OUT_OF_ORDER, **where, reading=card.columns[column][place])


def doubtful_readings(golfers: Golfers) -> list[Notice]:
    """Return a notice for each reading that is far from the set's scale, or else out of its column's order."""
    by_place: dict[tuple[object, ...], Notice] = {}
    for notice in (*_far_readings(golfers), *_readings_out_of_order(golfers)):
        by_place.setdefault(tuple(notice.data[key] for key in ("golfer", "column", "roll")), notice)
    return list(by_place.values())
