"""The readings that new cards must cover, and which end of them is good."""

from dataclasses import dataclass

from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, WORST_READING, Golfers


@dataclass(frozen=True)
class Scale:
    columns: list[range]  # W, I and P
    best: BestEnd

    @classmethod
    def of(cls, course: Course, golfers: Golfers, best: BestEnd | None) -> "Scale":
        """Every reading on the golfers' cards or the course's. Unless told, the good end is the existing cards'."""
        columns = []
        for column in range(len(COLUMNS)):
            ends = [int(golfers.readings[:, column].min()), int(golfers.readings[:, column].max())]
            if golfers.marked:
                ends += [1, WORST_READING]
            for card in (hole.card for hole in course.holes if hole.card):
                ends += [card.columns[column][0].low, card.columns[column][-1].high]
            columns.append(range(min(ends), max(ends) + 1))
        return cls(columns, best or best_end(course) or BestEnd.LOW)

    @property
    def highest(self) -> int:
        return max(column[-1] for column in self.columns)

    def shared(self) -> "Scale":
        """With the same readings in every column, so that no row is only for some of them."""
        return Scale([range(min(each[0] for each in self.columns), self.highest + 1)] * len(COLUMNS), self.best)

    def best_first(self, column: int) -> range:
        return self.columns[column][:: self.best.sign]


def best_end(course: Course) -> BestEnd | None:
    """As the hole cards show it, if they do."""
    slope = sum(
        spans[-1].cell.listed(hole.par, 0) - spans[0].cell.listed(hole.par, 0)
        for hole in course.holes
        for spans in (hole.card.columns if hole.card else ())
    )
    if slope == 0:
        return None
    return BestEnd.LOW if slope > 0 else BestEnd.HIGH
