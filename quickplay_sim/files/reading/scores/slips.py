"""Round totals that are too far from a golfer's others to be golf, as when 85 is typed 58."""

import statistics
from collections import defaultdict
from collections.abc import Hashable, Sequence

from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Scorecard

FEWEST = 4  # rounds to know a golfer or a day by
# A slip is beyond both: so many standard deviations, and this share of the round that was expected.
DEVIATIONS, SHARE = 6, 0.25
SD_TO_MEDIAN_MISS = 1.48  # on a normal curve


def _medians(keys: Sequence[Hashable], values: Sequence[float]) -> dict[Hashable, float]:
    groups = defaultdict(list)
    for key, value in zip(keys, values):
        groups[key].append(value)
    return {key: statistics.median(group) for key, group in groups.items() if len(group) >= FEWEST}


def slips(cards: Sequence[Scorecard]) -> dict[int, int]:
    """By place among the cards, the total that the golfer and the day would lead one to expect."""
    golfers, totals = [name_key(card.golfer) for card in cards], [sum(card.strokes) for card in cards]
    usual = _medians(golfers, totals)
    known = [place for place, golfer in enumerate(golfers) if golfer in usual]
    days = [(cards[place].event, cards[place].round, cards[place].day, cards[place].course) for place in known]
    harder = _medians(days, [totals[place] - usual[golfers[place]] for place in known])
    expected = {place: usual[golfers[place]] + harder.get(day, 0) for place, day in zip(known, days)}
    misses = {place: abs(totals[place] - total) for place, total in expected.items()}
    by_luck = DEVIATIONS * SD_TO_MEDIAN_MISS * statistics.median(misses.values() or [0])
    return {place: round(total) for place, total in expected.items() if misses[place] > max(by_luck, SHARE * total)}
