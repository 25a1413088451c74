"""A course: holes and a conditions table that are valid together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.cell_rules import cell_rules
from quickplay_sim.domain.cells import parse_cell
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.edits import Place
from quickplay_sim.domain.errors import Advice, Fault, InputError, raise_any
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.handicaps import SLOPES, rating_bounds
from quickplay_sim.domain.holes import Hole, HoleCard, stroke_index_faults, uncovered
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.shot_rules import shots_by_hole
from quickplay_sim.domain.shots import ShotRow
from quickplay_sim.domain.text import counted, listed, quoted, spans, without_folders

if TYPE_CHECKING:
    import pandas as pd

SLOPE_ALONE = "a slope means nothing without the course rating: give both"


def rating_fault(rating: float, holes: Sequence[Hole]) -> str | None:
    """Return why these holes cannot have this course rating, or None if they can."""
    par = sum(hole.par for hole in holes)
    low, high = rating_bounds(par, len(holes))
    if low <= rating <= high:
        return None
    course = f"{counted(len(holes), 'hole')} of par {par}"
    return f"a rating of {rating:g} does not fit {course}: it must be from {low:g} to {high:g}"


class Fitted(Choice):
    LAYOUT = "layout"
    CARDS = "cards"


@dataclass(frozen=True)
class Source:
    """Recorded scores that a course's layout or cards were fitted to."""

    part: str  # one of Fitted, or whatever else a user's file says
    name: str = field(compare=False)
    fingerprint: str


@dataclass(frozen=True)
class Course:
    """Holes, with their Quick Play cards and their own shot-by-shot game if they have them, and a conditions table.

    Get one from `load_course`. It never changes, and it is always valid: `with_cells` gives a new one or refuses.
    Two are equal if their tables say the same in the same order, whatever their names, their tees' names and your
    own columns.

    Attributes
    ----------
    name : str
    title : str
        As it is printed: from the ``course`` column of its holes, or else from its name.
    par : int
    holes : tuple
        In playing order. Each has a ``number``, ``par``, ``yards`` and ``stroke_index``, and a notebook shows its card.
        Every hole has a stroke index of its own, or none has one.
    has_shots : bool
        Whether it has a ``shots`` table, which is then the shot-by-shot game on this course.
    tees : str
        Such as ``"White"``. It is empty if the scorecard does not name them.
    rating : float or None
        What a scratch golfer should score on just these holes, so about 36 for a nine.
    slope : int or None
        From 55 to 155. A course with a slope has a rating too.
    notices : tuple
        What `load_course` did not use of its files. Results made from the course repeat them.

    Examples
    --------
    >>> course = qp.load_course("example")
    >>> course.par, len(course.holes), course.hole(2).yards
    (70, 18, 504)
    """

    name: str = field(compare=False)
    holes: tuple[Hole, ...] = field(repr=False)
    conditions: ConditionsTable = field(default_factory=ConditionsTable, repr=False)
    sources: tuple[Source, ...] = field(default=(), repr=False)
    cards_file: str | None = field(default=None, compare=False, repr=False)  # for faults to name
    notices: tuple[Notice, ...] = field(default=(), compare=False, repr=False)
    own_title: str = field(default="", compare=False, repr=False, kw_only=True)
    tees: str = field(default="", compare=False, repr=False, kw_only=True)
    rating: float | None = field(default=None, repr=False, kw_only=True)  # for just these holes
    slope: int | None = field(default=None, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        given.text("a course's name", self.name)
        object.__setattr__(self, "own_title", typed.name(" ".join(given.text("a title", self.own_title).split())))
        given.instance("a course's conditions", self.conditions, ConditionsTable, "another course's conditions")
        for name, kind in (("holes", Hole), ("sources", Source), ("notices", Notice)):
            what = f"each of a course's {name}"
            allowed = f"one of a loaded course's {name}"
            object.__setattr__(self, name, given.instances(what, getattr(self, name), kind, allowed))
        given.whole("the number of holes", len(self.holes), 1, limits.HOLES)
        first = self.holes[0].number
        if self.numbers != list(range(first, first + len(self.holes))):
            raise InputError(Fault(f"holes must be numbered in order, with no gap: {listed(self.numbers)}", self.name))
        self._check_ratings()
        indexes = stroke_index_faults({hole.number: hole.stroke_index for hole in self.holes})
        raise_any([*(Fault(cause, self.name) for _, cause in indexes), *self._cell_faults(), *self._gaps()])
        self._check_shots()

    def _check_ratings(self) -> None:
        object.__setattr__(self, "tees", typed.name(" ".join(given.text("the tees' name", self.tees).split())))
        if self.rating is not None:
            object.__setattr__(self, "rating", given.number("a course's rating", self.rating))
            if cause := rating_fault(self.rating, self.holes):
                raise InputError(Fault(cause, self.name))
        if self.slope is not None:
            object.__setattr__(self, "slope", given.whole("a course's slope", self.slope, *SLOPES))
            if self.rating is None:
                raise InputError(Fault(SLOPE_ALONE, self.name))

    def _cell_faults(self) -> Iterator[Fault]:
        rules = cell_rules(self.conditions)
        for hole in self.holes:
            for title, column in zip(COLUMNS, hole.card.columns if hole.card else ()):
                for span in column:
                    if cause := rules.fault(span.cell, hole.par):
                        cause = f"on hole {hole.number}, {quoted(str(span.cell))} {cause}"
                        yield Fault(cause, self.name, self._row_of(hole.number, span.low), title)

    def _gaps(self) -> Iterator[Fault]:
        """Find readings that a hole skips. A scale may skip numbers (10, 20, 30) if every hole skips the same ones."""
        for column, title in enumerate(COLUMNS):
            covered = {hole.number: hole.card.covered(column) for hole in self.holes if hole.card}
            scale = set().union(*covered.values())
            for number, readings in covered.items():
                if gap := scale.intersection(range(min(readings), max(readings))) - readings:
                    cause = f"hole {number} has a gap: no cell for reading {listed(spans(gap))}"
                    yield Fault(cause, self.name, column=title)

    def _row_of(self, number: int, reading: int) -> int | None:
        """Return the row of a hole's reading in the written table of hole cards, whose header is row 1."""
        rows = ((hole.number, readings) for hole in self.holes if hole.card for readings, _ in hole.card.rows())
        for row, (hole, readings) in enumerate(rows, 2):
            if hole == number and reading in readings:
                return row
        return None

    def _repr_html_(self) -> str:
        from quickplay_sim.views.cards import course_html

        return course_html(self)

    @property
    def title(self) -> str:
        return self.own_title or without_folders(self.name)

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
    def has_shots(self) -> bool:
        """Whether the course has a shot-by-shot game of its own."""
        return all(hole.shots for hole in self.holes)

    @property
    def shots(self) -> tuple[ShotRow, ...]:
        """The rows of that game, with the shared ones last."""
        origins = [hole.shots.origin if hole.shots else None for hole in self.holes]
        table = origins[0].table if origins[0] else ()
        if all(each and each.table is table and each.hole == number for each, number in zip(origins, self.numbers)):
            wanted = {None, *self.numbers}
            return tuple(sorted((row for row in table if row.hole in wanted), key=lambda row: row.hole is None))
        # These holes were put together from several courses, so they share no rows.
        return tuple(replace(row, hole=hole.number) for hole in self.holes if hole.shots for row in hole.shots.rows)

    def with_stroke_index(self, indexes: Iterable[int]) -> "Course":
        holes = (replace(hole, stroke_index=index) for hole, index in zip(self.holes, indexes, strict=True))
        return replace(self, holes=tuple(holes))

    def with_shots(self, rows: Sequence[ShotRow]) -> "Course":
        return replace(self, holes=self._holes_playing(rows))

    def _holes_playing(self, rows: Sequence[ShotRow]) -> tuple[Hole, ...]:
        by_hole, faults = shots_by_hole(rows, self.numbers, self.conditions)
        raise_any([Fault(fault.cause, self.name, column=fault.column) for fault in faults])
        return tuple(replace(hole, shots=by_hole[hole.number]) for hole in self.holes)

    def _check_shots(self) -> None:
        """Check the shots table, unless it was found sound for these same holes and conditions."""
        origins = [hole.shots.origin if hole.shots else None for hole in self.holes]
        is_checked = all(
            each and each.hole == number and each.conditions == self.conditions
            for each, number in zip(origins, self.numbers)
        )
        if not is_checked and any(hole.shots for hole in self.holes):
            object.__setattr__(self, "holes", self._holes_playing(self.shots))

    @property
    def cards(self) -> list[HoleCard]:
        self.require_cards()
        return [hole.card for hole in self.holes if hole.card]

    def require_cards(self) -> None:
        if not self.has_cards:
            raise InputError(f"{self.name} has no quickplay table of hole cards", advice=Advice.CALIBRATE_FIRST)

    def uncovered(self, golfers: Golfers) -> list[Fault]:
        return uncovered(self.holes, golfers, self.cards_file or self.name)

    def hole(self, number: int) -> Hole:
        """Return the hole of this number.

        Parameters
        ----------
        number : int

        Returns
        -------
        Hole

        Examples
        --------
        >>> qp.load_course("example").hole(5).par
        5
        """
        number = given.whole("the hole", number, 0)
        if number not in self.numbers:
            raise InputError(f"{self.name} has no hole {number}: its holes are {listed(spans(self.numbers))}")
        return self.holes[self.numbers.index(number)]

    def to_frames(self) -> dict[str, "pd.DataFrame"]:
        """Return the course's tables, which `load_course` takes back.

        Returns
        -------
        dict of DataFrame
            ``"holes"``, and those of ``"quickplay"``, ``"conditions"``, ``"shots"`` and ``"fitted-to"`` that the
            course has.

        Examples
        --------
        >>> course = qp.load_course("example")
        >>> frames = course.to_frames()
        >>> frames["quickplay"].query("hole == 1 and reading == '9 to 25'")
           hole  reading  W  I  P
        7     1  9 to 25  4  4  4
        >>> qp.load_course(frames) == course
        True
        """
        from quickplay_sim.files.writing.frames import course_frames

        return course_frames(self)

    def with_cells(self, *edits: str | Iterable[str]) -> "Course":
        """Return a new course with some cells of its hole cards changed.

        Parameters
        ----------
        *edits : str, or collections of them
            Each is ``HOLE:COLUMN:READINGS=CELL``, such as ``"5:W:9-12=4A"``. Holes and readings may be ranges. Edits
            are made in order, and only to readings that the card has.

        Returns
        -------
        Course

        Raises
        ------
        InputError
            With a fault for each bad edit. A fault's row is that of the written ``quickplay`` table.

        Examples
        --------
        >>> course = qp.load_course("example")
        >>> harder = course.with_cells("1:W:9-12=5", "1-3:P:36=7+")
        >>> str(harder.hole(1).card.cell(0, 9)), str(course.hole(1).card.cell(0, 9))
        ('5', '4')
        """
        cards = dict(zip(self.numbers, self.cards))
        texts = [edit for some in edits for edit in given.names("an edit", [None] if some is None else some)]
        faults = []
        for edit in texts:
            try:
                cards |= self._edited(cards, edit)
            except InputError as error:
                faults.append(replace(error.faults[0], file=f"the edit {quoted(edit)}"))
        raise_any(faults)
        holes = tuple(replace(hole, card=cards[hole.number]) for hole in self.holes)
        return replace(self, holes=holes, cards_file=None)

    def _edited(self, cards: dict[int, HoleCard], edit: str) -> dict[int, HoleCard]:
        """Return the cards that one edit changes, by hole."""
        place = Place.parse(edit)
        if place is None or place.column is None or place.cell is None:
            raise InputError("write a hole, a column (W, I or P), readings and the new cell, as in 5:W:9-12=4A")
        rules = cell_rules(self.conditions)
        changed = {}
        for hole in map(self.hole, place.holes):
            columns = [cards[hole.number].cells(column) for column in range(len(COLUMNS))]
            cells = columns[place.column]
            readings = []
            try:
                readings = [each for each in place.readings_within(min(cells), max(cells)) if each in cells]
                if not readings:
                    raise InputError(f"the card has no reading {place.readings}")
                cell = parse_cell(place.cell)
                if cause := rules.new_fault(cell, hole.par):
                    raise InputError(f"{quoted(place.cell)} {cause}")
            except InputError as error:
                row = self._row_of(hole.number, readings[0]) if readings else None
                cause = f"on hole {hole.number}, {error.cause}"
                raise InputError(Fault(cause, row=row, column=COLUMNS[place.column])) from None
            cells.update(dict.fromkeys(readings, cell))
            changed[hole.number] = HoleCard.of_cells(columns)
        return changed
