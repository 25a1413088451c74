"""A hole, with its Quick Play card and its layout for the shot-by-shot game."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.shots import HoleShots
from quickplay_sim.domain.text import listed, span_text, spans

FULL_ROUND = 18  # holes
MOST_SHIFT = 18
MOST_HAZARD = 12
PLAYING_YARDS = (40, 900)
LAYOUT_BOUNDS = {
    "tee_shift": (-MOST_SHIFT, MOST_SHIFT),
    "approach_shift": (-MOST_SHIFT, MOST_SHIFT),
    "short_shift": (-MOST_SHIFT, MOST_SHIFT),
    "putt_shift": (-MOST_SHIFT, MOST_SHIFT),
    "tee_hazard": (0, MOST_HAZARD),
    "green_hazard": (0, MOST_HAZARD),
    "playing_yards": PLAYING_YARDS,
    "drop_hazard": (0, MOST_HAZARD),
}

FAR_BEYOND = 1.25  # times the highest reading


@dataclass(frozen=True)
class Span:
    """A range of readings in one column of a hole card, and its cell."""

    low: int
    high: int
    cell: Cell

    def __post_init__(self) -> None:
        if not 0 <= self.low <= self.high <= limits.READING:
            raise InputError(f"{self.low} to {self.high} is not a range of readings within 0 to {limits.READING}")

    @property
    def readings(self) -> range:
        return range(self.low, self.high + 1)


def readings_in(column: Sequence[Span]) -> set[int]:
    if column and [span.low for span in column[1:]] == [span.high + 1 for span in column[:-1]]:  # as nearly all are
        return set(range(column[0].low, column[-1].high + 1))
    return set().union(*(span.readings for span in column))


@dataclass(frozen=True)
class HoleCard:
    columns: tuple[tuple[Span, ...], ...]  # W, I and P

    def __post_init__(self) -> None:
        if len(self.columns) != len(COLUMNS) or not all(self.columns):
            raise InputError(f"a hole card needs cells under each of {listed(COLUMNS)}")
        for title, column in zip(COLUMNS, self.columns):
            for first, second in itertools.pairwise(column):
                if second.low <= first.high:
                    raise InputError(Fault(f"reading {second.low} is given twice, or out of order", column=title))

    @classmethod
    def joined(cls, columns: Sequence[Iterable[Span]]) -> "HoleCard":
        """Make a card with its spans in order, and touching spans of one cell made one."""
        tidy: list[list[Span]] = [[] for _ in columns]
        for column, kept in zip(columns, tidy):
            for span in sorted(column, key=lambda span: span.low):
                if kept and kept[-1].cell == span.cell and kept[-1].high + 1 == span.low:
                    kept[-1] = Span(kept[-1].low, span.high, span.cell)
                else:
                    kept.append(span)
        return cls(tuple(map(tuple, tidy)))

    @classmethod
    def of_cells(cls, columns: Sequence[dict[int, Cell]]) -> "HoleCard":
        """Make a card from each column's cells by reading."""
        return cls.joined([[Span(reading, reading, cell) for reading, cell in each.items()] for each in columns])

    def cells(self, column: int) -> dict[int, Cell]:
        """Return a column's cells by reading."""
        return {reading: span.cell for span in self.columns[column] for reading in span.readings}

    def cell(self, column: int, reading: int) -> Cell | None:
        for span in self.columns[column]:
            if span.low <= reading <= span.high:
                return span.cell
        return None

    def covered(self, column: int) -> set[int]:
        return readings_in(self.columns[column])

    def rows(self) -> Iterator[tuple[range, list[Cell | None]]]:
        """Yield the card's rows: a range of readings and its three cells."""
        edges = {edge for column in self.columns for span in column for edge in (span.low, span.high + 1)}
        for low, beyond in itertools.pairwise(sorted(edges)):
            cells = [self.cell(column, low) for column in range(len(COLUMNS))]
            if any(cells):
                yield range(low, beyond), cells

    @property
    def row_count(self) -> int:
        return sum(1 for _ in self.rows())

    def lines(self) -> Iterator[list[str]]:
        """Yield the rows as they are written on the card."""
        for readings, cells in self.rows():
            yield [span_text(readings[0], readings[-1]), *(str(cell or "") for cell in cells)]


@dataclass(frozen=True)
class Layout:
    """How a hole plays in the shot-by-shot game. A shift is added to the reading: higher is harder."""

    tee_shift: int = 0
    approach_shift: int = 0
    short_shift: int = 0
    putt_shift: int = 0
    tee_hazard: int = 1  # how many of the worst readings find a penalty area
    green_hazard: int = 0
    playing_yards: int | None = None  # None: worked out from par and yards
    drop_hazard: int = 0  # how many of the worst readings find the penalty area again, on the stroke after a drop

    def __post_init__(self) -> None:
        for name, bounds in LAYOUT_BOUNDS.items():
            if name != "playing_yards" or self.playing_yards is not None:
                object.__setattr__(self, name, given.whole(name, getattr(self, name), *bounds))


@dataclass(frozen=True)
class Hole:
    number: int
    par: int
    yards: int | None = None
    layout: Layout = field(default_factory=Layout)
    card: HoleCard | None = field(default=None, repr=False)
    # The user's own columns. They play no part, and a frame has 4.12 where its file has 4.120.
    extras: tuple[tuple[str, str], ...] = field(default=(), repr=False, compare=False)
    stroke_index: int | None = field(default=None, kw_only=True)  # 1 is the hole that gets the first handicap stroke
    shots: HoleShots | None = field(default=None, repr=False, kw_only=True)  # in the owner's own game

    def __post_init__(self) -> None:
        object.__setattr__(self, "number", given.whole("a hole's number", self.number, 1, limits.HOLE_NUMBER))
        object.__setattr__(self, "par", given.whole(f"hole {self.number}'s par", self.par, 1, limits.PAR))
        if self.yards is not None:
            object.__setattr__(self, "yards", given.whole(f"hole {self.number}'s yards", self.yards, 1, limits.YARDS))
        if self.stroke_index is not None:
            index = given.whole(f"hole {self.number}'s stroke index", self.stroke_index, 1, limits.HOLES)
            object.__setattr__(self, "stroke_index", index)
        given.instance(f"hole {self.number}'s layout", self.layout, Layout, "another hole's layout")
        if self.card is not None:
            given.instance(f"hole {self.number}'s card", self.card, HoleCard, "a hole card or None")

    @property
    def title(self) -> str:
        title = f"Hole {self.number}, par {self.par}"
        return f"{title}, {self.yards} yards" if self.yards else title

    def _repr_html_(self) -> str:
        from quickplay_sim.views.cards import hole_html

        return hole_html(self)


def stroke_index_faults(indexes: Mapping[int, int | None]) -> Iterator[tuple[int, str]]:
    """Yield each hole whose stroke index is unsound, with the cause. A nine may keep its numbers from 1 to 18."""
    if not any(indexes.values()):
        return
    highest = max(len(indexes), FULL_ROUND)
    first_with: dict[int, int] = {}
    for hole, index in indexes.items():
        if index is None:
            yield hole, f"hole {hole} has no stroke index: give one for every hole, or for none"
        elif index > highest:
            yield hole, f"hole {hole} has stroke index {index}: it must be from 1 to {highest}"
        elif first_with.setdefault(index, hole) != hole:
            yield hole, f"stroke index {index} is repeated: holes {first_with[index]} and {hole} both have it"


def last_row_unreached(holes: Sequence[Hole], golfers: Golfers) -> int | None:
    """Return where the cards' last row begins, if it is so far beyond every golfer that they are on another scale."""
    starts = [max(column[-1].low for column in hole.card.columns) for hole in holes if hole.card]
    return min(starts) if starts and min(starts) > FAR_BEYOND * golfers.readings.max() else None


def uncovered(holes: Sequence[Hole], golfers: Golfers, file: str | None = None) -> list[Fault]:
    """Return a fault for each column of a hole card that lacks a reading on the golfers' cards."""
    faults = []
    for column, title in enumerate(COLUMNS):
        readings = golfers.readings[:, column]
        used = set(np.flatnonzero(np.bincount(readings.ravel())).tolist())
        for hole in holes:
            if hole.card and (missing := used - hole.card.covered(column)):
                holder = golfers.cards[int((readings == min(missing)).any(axis=1).argmax())]
                cause = (
                    f"hole {hole.number} has a gap: no cell for reading {listed(spans(missing))}, "
                    f"and {holder.name}'s card in {golfers.name} reads {min(missing)}"
                )
                faults.append(Fault(cause, file, column=title))
    return faults
