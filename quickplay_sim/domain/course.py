"""Holes, hole cards and courses."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.markup import html_table
from quickplay_sim.domain.text import listed, span_text, spans


@dataclass(frozen=True)
class Span:
    """A range of readings in one column of a hole card, and its cell."""

    low: int
    high: int
    cell: Cell


@dataclass(frozen=True)
class HoleCard:
    columns: tuple[tuple[Span, ...], ...]  # W, I and P

    @classmethod
    def joined(cls, columns: list[list[Span]]) -> "HoleCard":
        """A card with its spans in order, and touching spans of one cell made one."""
        tidy: list[list[Span]] = [[] for _ in columns]
        for column, kept in zip(columns, tidy):
            for span in sorted(column, key=lambda span: span.low):
                if kept and kept[-1].cell == span.cell and kept[-1].high + 1 == span.low:
                    kept[-1] = Span(kept[-1].low, span.high, span.cell)
                else:
                    kept.append(span)
        return cls(tuple(map(tuple, tidy)))

    def cell(self, column: int, reading: int) -> Cell | None:
        return next((span.cell for span in self.columns[column] if span.low <= reading <= span.high), None)

    def covered(self, column: int) -> set[int]:
        return {reading for span in self.columns[column] for reading in range(span.low, span.high + 1)}

    def lines(self) -> Iterator[list[str]]:
        """The card as printed: a range of readings and its three cells."""
        edges = {edge for column in self.columns for span in column for edge in (span.low, span.high + 1)}
        for low, beyond in itertools.pairwise(sorted(edges)):
            cells = [str(self.cell(column, low) or "") for column in range(len(COLUMNS))]
            if any(cells):
                yield [span_text(low, beyond - 1), *cells]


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


MOST_SHIFT = 18
MOST_HAZARD = 12
PLAYING_YARDS = (40, 900)


@dataclass(frozen=True)
class Hole:
    number: int
    par: int
    yards: int | None = None
    layout: Layout = field(default_factory=Layout)
    card: HoleCard | None = field(default=None, repr=False)
    extras: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # the user's own columns

    @property
    def title(self) -> str:
        return f"Hole {self.number}, par {self.par}" + (f", {self.yards} yards" if self.yards else "")

    def _repr_html_(self) -> str:
        return html_table(self.title, ("Reading", *COLUMNS), self.card.lines() if self.card else ())


@dataclass(frozen=True)
class Source:
    """Recorded scores that a course's layout or cards were fitted to."""

    part: str  # "layout" or "cards"
    name: str
    fingerprint: str


@dataclass(frozen=True)
class Course:
    """Holes, with their Quick Play cards if they have any, and a conditions table."""

    name: str = field(compare=False)
    holes: tuple[Hole, ...] = field(repr=False)
    conditions: ConditionsTable = field(default_factory=ConditionsTable, repr=False)
    sources: tuple[Source, ...] = field(default=(), repr=False)
    cards_file: str | None = field(default=None, compare=False, repr=False)

    def _repr_html_(self) -> str:
        rows = (["Par", *self.pars], ["Yards", *(hole.yards or "" for hole in self.holes)])
        return html_table(f"{self.name}, par {self.par}", ["Hole", *self.numbers], rows)

    @property
    def pars(self) -> np.ndarray:
        return np.array([hole.par for hole in self.holes])

    @property
    def par(self) -> int:
        return sum(hole.par for hole in self.holes)

    @property
    def numbers(self) -> list[int]:
        return [hole.number for hole in self.holes]

    @property
    def has_cards(self) -> bool:
        return all(hole.card for hole in self.holes)

    @property
    def cards(self) -> list[HoleCard]:
        if not self.has_cards:
            raise InputError(f"{self.name} has no quickplay table of hole cards: `quickplay calibrate` writes one")
        return [hole.card for hole in self.holes if hole.card]

    def hole(self, number: int) -> Hole:
        if number not in self.numbers:
            raise InputError(f"{self.name} has no hole {number}: its holes are {listed(spans(self.numbers))}")
        return self.holes[self.numbers.index(number)]

    def uncovered(self, golfers: Golfers) -> list[Fault]:
        """A fault for each column of a hole card that lacks a reading on the golfers' cards."""
        faults = []
        for column, title in enumerate(COLUMNS):
            readings = golfers.readings[:, column]
            used = set(np.unique(readings).tolist())
            for hole in self.holes:
                if hole.card and (missing := used - hole.card.covered(column)):
                    holder = golfers.cards[int((readings == min(missing)).any(axis=1).argmax())]
                    cause = (
                        f"hole {hole.number} has a gap: no cell for reading {listed(spans(missing))}, "
                        f"and {holder.name}'s card in {golfers.name} reads {min(missing)}"
                    )
                    faults.append(Fault(cause, self.cards_file or self.name, column=title))
        return faults
