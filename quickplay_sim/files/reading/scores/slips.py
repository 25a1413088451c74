"""Round totals that are too far from a golfer's others to be golf, as when 85 is typed 58."""

import statistics
from collections.abc import Callable, Hashable, Mapping

from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Scorecard
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.table import Row
from quickplay_sim.files.reading.values import grouped

FEWEST = 4  # rounds to know a golfer or a day by
DEVIATIONS = 6  # a slip is out by more standard deviations than this
SHARE = 0.25  # and by more than this share of the round that was expected
SD_TO_MEDIAN_MISS = 1.48  # on a normal curve


def _group_medians(values: Mapping[Row, float], key: Callable[[Row], Hashable]) -> dict[Row, float]:
    """Return for each row the median of its group, if that group is large enough."""
    medians: dict[Row, float] = {}
    for rows in grouped(values, key).values():
        if len(rows) >= FEWEST:
            medians |= dict.fromkeys(rows, statistics.median(values[row] for row in rows))
    return medians


def check_for_slips(cards: Mapping[Row, Scorecard]) -> None:
    """Log each total that is far from what its golfer and its day would lead one to expect."""
    totals = {row: sum(card.strokes) for row, card in cards.items()}
    usual = _group_medians(totals, lambda row: name_key(cards[row].golfer))
    over_usual = {row: total - usual[row] for row, total in totals.items() if row in usual}
    days = {row: (card.event, card.round, card.day, card.course) for row, card in cards.items()}
    harder = _group_medians(over_usual, days.get)
    expected = {row: usual[row] + harder.get(row, 0) for row in over_usual}
    misses = {row: abs(totals[row] - total) for row, total in expected.items()}
    by_luck = DEVIATIONS * SD_TO_MEDIAN_MISS * statistics.median(misses.values() or [0])
    for row, total in expected.items():
        if misses[row] > max(by_luck, SHARE * total):
            row.fault(f"{quoted(row.text('total'))} looks like a slip, where about {round(total)} was likely", "total")
