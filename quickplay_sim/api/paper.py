"""Cards as boxes of text, which are typed in from paper. This serves the app, and is not public."""

import itertools
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from quickplay_sim.api.reading import Reading
from quickplay_sim.checking.proofreading import cells_out_of_order, doubtful_readings
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.cell_rules import cell_rules
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.conditions import Condition, ConditionsTable, parse_letter, unrolled
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import COLUMNS, GolferCard, Golfers
from quickplay_sim.domain.handicaps import SLOPES, index_text, parse_index
from quickplay_sim.domain.holes import Hole, HoleCard, Span, stroke_index_faults
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import quoted, spans
from quickplay_sim.files.reading.conditions import default_conditions, parse_faces, parse_kind
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import parse_iron_reading

Cards = TypeVar("Cards", Course, Golfers)
T = TypeVar("T")
Boxes = dict[str, str]  # A box in a grid is named by its column and row, as in `W-11`.

CARD_COLUMNS = ("reading", *COLUMNS)
CONDITION_COLUMNS = ("kind", "condition", "letter", "rolls")
HOLE_COLUMNS = ("par", "yards", "index")
CARD_ROWS = 100  # blank ones, after those that a card has
CONDITION_ROWS = 3 * limits.CONDITIONS_OF_A_KIND
NO_CELL = "-"


@dataclass
class Typed:
    """What the boxes hold, and the first fault found in each."""

    boxes: Mapping[str, str]
    faults: dict[str, str] = field(default_factory=dict)

    def text(self, box: str) -> str:
        return " ".join(self.boxes.get(box, "").split())

    def fault(self, box: str, cause: str) -> None:
        self.faults.setdefault(box, cause)

    def optional(self, box: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        try:
            if any(unicodedata.category(letter) == "Cc" for letter in self.text(box)):
                raise InputError("this has a control character, which a file cannot hold: type it again")
            return parse(self.text(box), *bounds) if self.text(box) else None
        except InputError as error:
            self.fault(box, error.cause)
            return None

    def needed(self, box: str, parse: Callable[..., T], *bounds: Any) -> T | None:
        if not self.text(box):
            self.fault(box, "this box is still empty")
        return self.optional(box, parse, *bounds)

    def rows(self, columns: Sequence[str]) -> list[int]:
        """Return the rows of a grid that have anything in them."""
        rows = itertools.takewhile(lambda row: f"{columns[0]}-{row}" in self.boxes, itertools.count(1))
        return [row for row in rows if any(self.text(f"{column}-{row}") for column in columns)]


def _grid(columns: Sequence[str], rows: Iterable[int], lines: Iterable[Sequence[object]]) -> Boxes:
    """Return a grid's boxes. The rows beyond its lines are blank."""
    return {
        f"{column}-{row}": "" if value is None else str(value)
        for row, line in itertools.zip_longest(rows, lines)
        for column, value in itertools.zip_longest(columns, line or ())
    }


class Paper(ABC, Generic[Cards]):
    boxes: Boxes  # as they stand before anything is typed

    def to_keep(self, given: Boxes) -> Boxes:
        """Return the boxes that differ. Where rows can come and go, one box means nothing without its whole grid."""
        kept = {box: text for box, text in given.items() if text != self.boxes[box]}
        for columns in (CARD_COLUMNS, CONDITION_COLUMNS):
            grid = {box: text for box, text in given.items() if box.partition("-")[0] in columns}
            if f"{columns[0]}-1" in grid and grid.keys() & kept.keys():
                kept |= grid
        return kept

    @abstractmethod
    def read(self, given: Typed) -> Cards | None:
        """Return the cards with what was typed, or None if a box has a fault. A fault of the whole is raised."""


class GolferPaper(Paper[Golfers]):
    """A golfer of a set, or with no name a new one. With no set, the golfer begins one."""

    def __init__(self, golfers: Golfers | None, name: str = "") -> None:
        self.golfers = golfers
        self.card = card = golfers[name] if golfers and name else None
        self.boxes = {
            "name": card.name if card else "",
            "qp": str(card.qp) if card else "",
            "handicap": index_text(card.handicap) if card and card.handicap is not None else "",
            "set": "",
            **_grid(COLUMNS, ROLLS, [line[1:] for line in card.lines()] if card else []),
        }

    def read(self, given: Typed) -> Golfers | None:
        name = given.needed("name", typed.name)
        qp = given.needed("qp", typed.whole, 0, limits.RATING)
        handicap = given.optional("handicap", parse_index)
        if self.card and given.text("handicap") == self.boxes["handicap"]:  # The box shows it rounded.
            handicap = self.card.handicap
        if self.golfers and name and name in self.golfers and self.golfers[name] is not self.card:
            given.fault("name", f"{self.golfers.name} already has a card for {self.golfers[name].name}")
        lines = []
        for roll in ROLLS:
            wood = given.needed(f"W-{roll}", typed.whole, 0, limits.READING)
            iron, letter = given.needed(f"I-{roll}", parse_iron_reading) or (None, "")
            putt = given.needed(f"P-{roll}", typed.whole, 0, limits.READING)
            lines.append((wood, iron, putt, letter))
        if given.faults or name is None or qp is None:
            return None
        *columns, letters = zip(*lines)
        card = GolferCard(name, qp, tuple(columns), letters, bool(self.card and self.card.marked), handicap)
        return self.golfers.with_card(card, self.card) if self.golfers else Golfers(name, (card,))


def _hole_line(hole: Hole) -> tuple[int | None, ...]:
    return hole.par, hole.yards, hole.stroke_index


def _read_hole(given: Typed, hole: Hole) -> Hole:
    """Return the hole with its typed par, yards and stroke index."""
    par = given.needed(f"par-{hole.number}", typed.whole, 1, limits.PAR)
    yards = given.optional(f"yards-{hole.number}", typed.whole, 1, limits.YARDS)
    index = given.optional(f"index-{hole.number}", typed.whole, 1, limits.HOLES)
    return replace(hole, par=par or hole.par, yards=yards, stroke_index=index)


def _card_boxes(card: HoleCard | None) -> Boxes:
    lines = [[text or NO_CELL for text in line] for line in card.lines()] if card else []
    return _grid(CARD_COLUMNS, range(1, len(lines) + CARD_ROWS + 1), lines)


def _read_card(given: Typed, par: int, conditions: ConditionsTable | None) -> HoleCard | None:
    def cell_of(text: str) -> Cell | None:
        if text == NO_CELL:
            return None
        cell = parse_cell(text)
        if cause := cell_rules(conditions).new_fault(cell, par):
            raise InputError(f"{quoted(text)} {cause}")
        return cell

    columns: list[list[Span]] = [[] for _ in COLUMNS]
    for row in given.rows(CARD_COLUMNS) or [1]:
        box = f"reading-{row}"
        ends = given.needed(box, typed.plain_span, 0, limits.READING)
        for title, column in zip(COLUMNS, columns):
            if (cell := given.needed(f"{title}-{row}", cell_of)) and ends:
                low, high = ends
                if twice := [max(low, span.low) for span in column if span.low <= high and low <= span.high]:
                    given.fault(box, f"reading {min(twice)} is also in a row above")
                column.append(Span(low, high, cell))
    return None if given.faults else HoleCard.joined(columns)


def _conditions_boxes(conditions: ConditionsTable) -> Boxes:
    lines = [(row.kind.split()[0], row.name, row.letter, ", ".join(spans(row.faces))) for row in conditions.rows]
    return _grid(CONDITION_COLUMNS, range(1, CONDITION_ROWS + 1), lines)


def _read_conditions(given: Typed) -> ConditionsTable | None:
    def or_nothing(parse: Callable[[str], T]) -> Callable[[str], T | None]:
        return lambda text: None if typed.is_nothing(text) else parse(text)

    earlier_faults = len(given.faults)
    conditions: list[Condition] = []
    last_rolls = {}  # the box, by kind
    for row in given.rows(CONDITION_COLUMNS):
        kind = given.needed(f"kind-{row}", parse_kind)
        name = given.needed(f"condition-{row}", typed.name)
        letter = given.optional(f"letter-{row}", or_nothing(parse_letter))
        faces = given.optional(f"rolls-{row}", or_nothing(parse_faces))
        if kind is None or name is None:
            continue
        condition = Condition(kind, name, letter or "", faces or ())
        for cause in condition.name_faults(conditions):
            given.fault(f"condition-{row}", f"{quoted(name)} {cause}")
        for cause in condition.roll_faults(conditions):
            given.fault(f"rolls-{row}", f"the roll for {name} {cause}")
        conditions.append(condition)
        if faces:
            last_rolls[kind] = f"rolls-{row}"
    if len(given.faults) == earlier_faults:
        for rolled, box in last_rolls.items():
            for cause in unrolled([each for each in conditions if each.kind == rolled]):
                given.fault(box, cause)
    return ConditionsTable(tuple(conditions)) if len(given.faults) == earlier_faults else None


class HolePaper(Paper[Course]):
    """A hole of a course, or with no number the next one. That has a card if the other holes have."""

    def __init__(self, course: Course, number: int | None) -> None:
        self.course = course
        self.is_new = number is None
        self.hole = Hole(course.numbers[-1] + 1, 4) if number is None else course.hole(number)
        self.boxes = _grid(HOLE_COLUMNS, [self.hole.number], [] if self.is_new else [_hole_line(self.hole)])
        self.has_card = course.has_cards or not self.is_new
        if self.has_card:
            self.boxes |= _card_boxes(self.hole.card)

    def read(self, given: Typed) -> Course | None:
        hole = _read_hole(given, self.hole)
        if self.has_card:
            hole = replace(hole, card=_read_card(given, hole.par, self.course.conditions))
        holes = {each.number: each for each in (*self.course.holes, hole)}
        for _, cause in stroke_index_faults({number: each.stroke_index for number, each in holes.items()}):
            given.fault(f"index-{hole.number}", cause)
        return None if given.faults else replace(self.course, holes=tuple(holes.values()), cards_file=None)


class NewCoursePaper(Paper[Course]):
    """A course's title, its first hole and its conditions."""

    hole = Hole(1, 4)

    def __init__(self) -> None:
        first_hole = _grid(HOLE_COLUMNS, [1], []) | _card_boxes(None)
        self.boxes = {"title": "", **first_hole, **_conditions_boxes(default_conditions())}

    def read(self, given: Typed) -> Course | None:
        title = given.needed("title", typed.name)
        hole = _read_hole(given, self.hole)
        conditions = _read_conditions(given)
        card = _read_card(given, hole.par, conditions)
        for _, cause in stroke_index_faults({1: hole.stroke_index}):
            given.fault("index-1", cause)
        if given.faults or title is None or conditions is None:
            return None
        return Course(title, (replace(hole, card=card),), conditions, own_title=title)


class CoursePaper(Paper[Course]):
    """A course's title, scorecard and conditions."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.boxes = {
            "title": course.own_title,
            "tees": course.tees,
            "rating": "" if course.rating is None else str(course.rating),
            "slope": str(course.slope or ""),
            **_grid(HOLE_COLUMNS, course.numbers, map(_hole_line, course.holes)),
            **_conditions_boxes(course.conditions),
        }

    def read(self, given: Typed) -> Course | None:
        title = given.optional("title", typed.name) or ""
        tees = given.optional("tees", typed.name) or ""
        rating = given.optional("rating", typed.decimal, 0, limits.HOLES * limits.PAR)
        slope = given.optional("slope", typed.whole, *SLOPES)
        holes = [_read_hole(given, hole) for hole in self.course.holes]
        for number, cause in stroke_index_faults({hole.number: hole.stroke_index for hole in holes}):
            given.fault(f"index-{number}", cause)
        conditions = _read_conditions(given)
        if given.faults or conditions is None:
            return None
        if title != self.course.own_title:  # A column of the user's that holds the old title would win over it.
            holes = [
                replace(hole, extras=tuple(each for each in hole.extras if header_key(each[0]) != "course"))
                for hole in holes
            ]
        about: dict[str, Any] = {"own_title": title, "tees": tees, "rating": rating, "slope": slope}
        return replace(self.course, holes=tuple(holes), conditions=conditions, cards_file=None, **about)


def without_golfer(golfers: Golfers, name: str) -> Golfers:
    card = golfers[name]
    if len(golfers) == 1:
        raise InputError("a set needs at least one golfer: remove its file instead")
    return replace(golfers, cards=tuple(each for each in golfers if each is not card))


def without_hole(course: Course, number: int) -> Course:
    """Return the course with its later holes moved up. Its rating and slope were for all the holes, so they go too."""
    if len(course.holes) == 1:
        raise InputError("a course needs at least one hole: remove its folder instead")
    if course.has_shots:
        raise InputError("this hole is also in the course's shots table: remove it in the files")
    others = (hole for hole in course.holes if hole.number != number)
    holes = tuple(replace(hole, number=new) for new, hole in zip(course.numbers, others))
    return replace(course, holes=holes, rating=None, slope=None, cards_file=None)


def require_read_back(cards: Course | Golfers) -> None:
    """Refuse cards that their own tables would not give back, so that saving never breaks a file."""
    again = Reading().course(cards.to_frames()) if isinstance(cards, Course) else Reading().golfers(cards.to_frame())
    if again != cards:
        raise InputError("a name here would be read from the file as something else: write it another way")


def slips(cards: Course | Golfers) -> list[Notice]:
    """Return what `validate` says may be slips of typing."""
    return list(cells_out_of_order(cards.holes) if isinstance(cards, Course) else doubtful_readings(cards))
