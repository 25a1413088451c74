"""What was recorded at a table or on a tour: scorecards, hole scores and golfer statistics."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Fault, InputError, Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.handicaps import Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import counted, listed

MOST_BEYOND_TRIPLE = 3  # strokes that a hole's average may add to each of its worse scores
FEWEST_A_HOLE = 2.4  # strokes. Even a course of par 3s takes more, and points and putts come to about 2.
PICKED_UP = 99  # as the strokes on a hole that was not played out, which no net score can reach
EIGHTEEN_HOLES = 64  # a usual round of this or more is of 18 holes


def gross(strokes: Sequence[int]) -> int | None:
    """Return the strokes taken on these holes, or None if one was not played out."""
    return None if PICKED_UP in strokes else sum(strokes)


def as_written(strokes: int) -> int | str:
    """Return a hole's strokes as a scorecard has them."""
    return "X" if strokes == PICKED_UP else strokes


def parse_score(text: str) -> int:
    """Read a hole's strokes as they are typed at the table."""
    if not text:
        raise InputError("give the number of strokes")
    return PICKED_UP if typed.is_pick_up(text) else typed.whole(text, 1, limits.STROKES)


@dataclass(frozen=True)
class Origin:
    """An origin says where a table came from, so that a fault can name the place."""

    file: str  # as a fault names it
    name: str  # as a result names it
    labels: Mapping[int, str] = field(default_factory=dict)  # a frame's index, by row

    def fault(self, cause: str, row: int | None = None) -> Fault:
        return Fault(cause, self.file, row, index=self.labels.get(row or 0))

    def card_fault(self, cause: str, card: "Scorecard") -> Fault:
        return replace(self.fault(cause, card.row), file=card.file or self.file)

    def require_same_holes(self, holes: int, course: Course) -> None:
        if holes != len(course.holes):
            cause = f"the scores are for {counted(holes, 'hole')}, and {course.name} has {len(course.holes)}"
            raise InputError(self.fault(cause))


@dataclass(frozen=True)
class Scorecard:
    golfer: str
    round: int | None  # None for a playoff, which holds only the holes played
    strokes: tuple[int, ...]
    conditions: Conditions = AS_ROLLED
    event: str = ""
    row: int | None = field(default=None, compare=False)
    day: str = field(default="", compare=False)  # its date, if it has one
    file: str | None = field(default=None, compare=False)  # its sheet, where each round has its own
    course: str = field(default="", compare=False)  # with its layout and tees, where the table names them
    plays_off: Handicap | None = field(default=None, compare=False)  # in this event, where it is read for net play
    mark: str = field(default="", compare=False)  # such as WD or DQ, which takes the golfer out of an event
    team: str = field(default="", compare=False)  # in a four-ball
    # These are read only for building golfers, and the rating and slope for a bet too.
    course_name: str = field(default="", compare=False)  # this and the next two make up `course`
    layout: str = field(default="", compare=False)
    tees: str = field(default="", compare=False)
    par: int | None = field(default=None, compare=False)  # of the holes that were played
    rating: float | None = field(default=None, compare=False)  # of the course, for the holes that were played
    slope: int | None = field(default=None, compare=False)
    handicap: float | None = field(default=None, compare=False)  # the golfer's index on the day
    holes: int | None = field(default=None, compare=False)  # that were played, if the table shows it
    first_hole: int = field(default=1, compare=False)  # of `strokes`: 10 for a back nine

    @property
    def title(self) -> str:
        return "playoff" if self.round is None else f"round {self.round}"


@dataclass(frozen=True)
class Scorecards:
    origin: Origin
    holes: int  # 0 for round totals, whose cards each hold one number
    cards: tuple[Scorecard, ...]
    conditions_may_be_lost: bool = False  # a frame has missing conditions, which its file may have had as None
    doubtful_dates: tuple[str, ...] = ()  # the rounds are numbered from these, which have two possible orders
    one_event: tuple[Pick, ...] = ()  # what would keep only the first event
    names_course: bool = False
    unfinished: tuple[tuple[str, int], ...] = ()  # the golfer and row of each round that was left out
    pars: tuple[int, ...] = ()  # from the lowest hole played, if they are given and hold for every round
    own_course: Course | None = None  # the holes as the scorecards give them, where they were read for a bet
    stroke_index: Mapping[int, int] = field(default_factory=dict)  # likewise, by hole. It may come without pars.
    numbers: tuple[int, ...] = ()  # a bet's holes, in the order of play

    def notices(self, course: Course, chosen: Conditions) -> Iterator[Notice]:
        """Warn that a frame may have lost its conditions, if that could change the scores."""
        if self.conditions_may_be_lost and not chosen.off and course.conditions.letters:
            yield Notice(Code.CONDITIONS_MAY_BE_LOST)

    @property
    def by_hole(self) -> bool:
        return self.holes > 0

    def unmatched(self, golfers: Golfers) -> tuple[str, ...]:
        """Return the names that have no card."""
        return tuple(name for name in dict.fromkeys(card.golfer for card in self.rounds) if name not in golfers)

    def without_cards(self, golfers: Golfers) -> Iterator[Notice]:
        if names := self.unmatched(golfers):
            rounds = sum(card.golfer not in golfers for card in self.rounds)
            yield Notice(Code.UNMATCHED_GOLFERS, rounds=rounds, golfers=names)

    def require_order(self) -> None:
        """Refuse dates whose order is in doubt, since an event's rounds are played in turn."""
        if self.doubtful_dates:
            cause = (
                f"the dates {listed(self.doubtful_dates, 4)} could have the day or the month first, which changes "
                "their order: write them as 2025-05-01, or add a column round"
            )
            raise InputError(self.origin.fault(cause))

    def require_holes(self, why: str) -> None:
        if not self.by_hole:
            raise InputError(self.origin.fault(f"it holds only round totals, and {why}"))

    @property
    def rounds(self) -> list[Scorecard]:
        """Return the scorecards that are not of playoffs."""
        return [card for card in self.cards if card.round is not None]


@dataclass(frozen=True)
class HoleScores:
    """Hole scores count each class of score on each hole, as tours publish them."""

    origin: Origin
    holes: tuple[Hole, ...]
    counts: tuple[tuple[int, ...], ...]  # by hole and class
    averages: tuple[float | None, ...]

    def by_strokes(self) -> np.ndarray:
        """Return counts by hole and strokes. Worse scores are triples, unless the hole's average says more."""
        tallies = np.zeros((len(self.holes), max(hole.par for hole in self.holes) + 8))
        for row, hole, counts, average in zip(tallies, self.holes, self.counts, self.averages):
            np.add.at(row, np.maximum(hole.par + np.arange(-2, 4), 1), counts)
            if average is not None and (worse := counts[-1]):
                missing_strokes = average * row.sum() - row @ np.arange(len(row))
                whole, part = divmod(np.clip(missing_strokes / worse, 0, MOST_BEYOND_TRIPLE), 1)
                triple = hole.par + 3
                row[triple] = 0
                row[triple + int(whole) :][:2] = worse * np.array([1 - part, part])
        return tallies


@dataclass(frozen=True)
class HoleAverages:
    origin: Origin
    averages: tuple[float | None, ...]  # by hole
    rounds: tuple[int, ...] = ()  # by hole, if the table says
    total: float | None = None  # the average for the whole round, if some or all of the holes have none


Recorded = Scorecards | HoleScores | HoleAverages


@dataclass(frozen=True)
class GolferStatistics:
    """A golfer's statistics are the strokes gained a round, and how they drive if that is known."""

    name: str
    tee: float
    approach: float
    around: float
    putting: float
    drive_yards: float | None = None
    fairways_pct: float | None = None
    row: int | None = field(default=None, compare=False)

    @property
    def total(self) -> float:
        return self.tee + self.approach + self.around + self.putting


@dataclass(frozen=True)
class Statistics:
    origin: Origin
    source: str  # as the user gave it
    name: str  # for the set of cards
    golfers: tuple[GolferStatistics, ...]

    @property
    def gains(self) -> np.ndarray:
        """Return the strokes gained that belong to W, I and P, by golfer."""
        return np.array([(each.tee, each.approach + each.around, each.putting) for each in self.golfers])

    @property
    def driving(self) -> np.ndarray:
        """Return fairways (percent) and yards by golfer, with NaN where they are not known."""
        return np.array([(each.fairways_pct, each.drive_yards) for each in self.golfers], float)


@dataclass(frozen=True)
class Entry:
    """An entry is one golfer's line in a yearbook or a handicap list. It has one or more of the first three figures."""

    name: str
    average: float | None = None  # strokes a round
    handicap: float | None = None  # an index, which is negative if it is better than scratch
    sg_total: float | None = None
    rounds: int | None = None
    drive_yards: float | None = None
    fairways_pct: float | None = None
    greens_pct: float | None = None
    putts: float | None = None  # a round
    row: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Yearbook:
    origin: Origin
    source: str  # as the user gave it
    name: str  # for the set of cards
    entries: tuple[Entry, ...]
