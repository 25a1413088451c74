"""Whose round a row is, and its event, day and conditions. Scorecards and round totals share all this."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from quickplay_sim.domain import typed
from quickplay_sim.domain.conditions import NO_CONDITIONS, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError, Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.forms import ROUND_LABEL, header_key
from quickplay_sim.files.reading.picks import guessed_columns, naming_events, telling_apart, where_first
from quickplay_sim.files.reading.scores import days
from quickplay_sim.files.reading.scores.forms import CONDITION_COLUMNS
from quickplay_sim.files.reading.table import Row, Table


class Use(NamedTuple):
    """What scores are read for. `validate` may have neither."""

    course: Course | None = None
    golfers: Golfers | None = None
    takes_parts: bool = False  # an event keeps a round that is entered as far as it has gone


class _Missing(Enum):
    """What missing conditions mean. `pandas.read_csv` makes the same missing value of a blank and of None."""

    NOT_RECORDED = auto()
    NONE = auto()
    EITHER = auto()  # taken as not recorded, with a notice


def _missing_means(table: Table) -> _Missing:
    if table.sheet.labels is None or not all(map(table.has, CONDITION_COLUMNS[:2])):
        return _Missing.NOT_RECORDED
    texts = [[row.text(column) for column in CONDITION_COLUMNS] for row in table.rows]
    if all(map(any, texts)) or any("None" in each for each in texts):
        return _Missing.NOT_RECORDED
    # A tournament's own scorecards have these columns in this order, and never a blank among them.
    ours = ",".join(("total", *CONDITION_COLUMNS)) in ",".join(table.header)
    return _Missing.NONE if ours else _Missing.EITHER


def _conditions(row: Row, missing: _Missing) -> Conditions:
    texts = [row.words(column) for column in CONDITION_COLUMNS]
    if missing is _Missing.NONE and not any(texts):
        return NO_CONDITIONS
    if fold(texts[0]) == fold(texts[1]) == "none" and typed.is_nothing(texts[2]):
        return NO_CONDITIONS
    ground, wind, rough = (None if typed.is_nothing(text) else text for text in texts)
    return Conditions(ground, wind, rough)


def _round(text: str) -> int:
    return typed.whole(re.sub(r"(?i)^(?:round|rd|r|day)\.? ?", "", text), 0, 10**9)


def is_playoff(row: Row) -> bool:
    return header_key(row.text("round")) == "playoff"


def _event(row: Row) -> str:
    return " ".join(filter(None, (row.words("event"), row.words("year"))))


def _only_golfer(table: Table, use: Use) -> str:
    """For a table with no names."""
    if use.golfers is None:
        return "the golfer"
    if len(use.golfers) == 1:
        return use.golfers.names[0]
    named_in = table.named_in or table
    way_out = guessed_columns(named_in.form, named_in.header, ["golfer"], named_in.rows[0].cells)
    likely = [pick for pick in way_out if pick.heading in named_in.header]
    raise InputError(*table.refusal("no column golfer", likely, table.number).faults, advice=Advice.SAY_WHOSE_ROUNDS)


class Occasions:
    """Makes a table's scorecards, one row at a time."""

    def __init__(self, table: Table, use: Use) -> None:
        self.table, self.missing = table, _missing_means(table)
        self.only_golfer = "" if table.values("golfer") or not table.rows else _only_golfer(table, use)
        self.day_keys = days.in_order(list(dict.fromkeys(map(days.day_of, table.values("date")))))
        self.day_names = {key: day for day, key in reversed(self.day_keys.items())}  # one spelling for each
        self.rounds_by_day = self._rounds_by_day()
        self.cards: list[Scorecard] = []
        self.rows: list[Row] = []  # the cards' own

    def _day(self, row: Row) -> str:
        return self.day_names.get(self.day_keys.get(days.day_of(row.words("date")), ()), "")

    def _rounds_by_day(self) -> dict[tuple[str, str], int]:
        """With no column for them, each event's days are its rounds."""
        by_event: dict[str, set[str]] = defaultdict(set)
        for row in () if self.table.has("round") else self.table.rows:
            by_event[_event(row)].add(self._day(row))
        return {
            (event, day): days.counted_day(day) or number
            for event, some in by_event.items()
            for number, day in enumerate(sorted(filter(None, some), key=self.day_keys.__getitem__), 1)
        }

    def _number(self, row: Row) -> int | None:
        if self.table.has("round"):
            return row.read("round", _round)
        if self.table.has("date"):
            return self.rounds_by_day.get((_event(row), self._day(row))) or row.read("date", lambda _: None)
        titled = ROUND_LABEL.fullmatch(self.table.sheet.title) if self.table.sheet.in_workbook else None
        return int(titled[1]) if titled else 1

    def add(self, row: Row, strokes: Sequence[int | None]) -> None:
        """None stands for a score that could not be read. The rest of the row is checked all the same."""
        golfer = self.only_golfer or row.read("golfer", typed.name)
        number, conditions = None if is_playoff(row) else self._number(row), _conditions(row, self.missing)
        event, day = _event(row), self._day(row)
        if golfer and (number is not None or is_playoff(row)) and None not in strokes:
            scores, course = tuple(filter(None, strokes)), f"{row.words('course')} {row.words('layout')}".strip()
            self.cards.append(Scorecard(golfer, number, scores, conditions, event, row.number, day, course=course))
            self.rows.append(row)

    def _check_repeats(self) -> None:
        """Two different rounds on one date are a long day, where the table does not number them."""
        table, repeats, long_days = self.table, [], {}
        firsts: dict[Hashable, tuple[Scorecard, Row]] = {}
        for card, row in zip(self.cards, self.rows):
            key = name_key(card.golfer), fold(card.event), card.round, row.text("date"), fold(card.course)
            first, first_row = firsts.setdefault(key, (card, row))
            if card.round is None or first_row is row:
                continue
            if "golfer" in row.carried:
                cause = f"the name is missing: it cannot be {card.golfer} again, whose round {card.round} is above"
                row.fault(cause, "golfer")
            elif table.has("date") and not table.has("round") and card.strokes != first.strokes:
                long_days[row.number] = first_row.number
            else:
                repeats.append((card, row, first_row))
        if long_days:
            table.remark(Code.REPEATED_SCORECARDS, rows=long_days)
        if repeats:
            self._refuse_repeats(repeats)

    def _refuse_repeats(self, repeats: Sequence[tuple[Scorecard, Row, Row]]) -> None:
        table, (card, row, first) = self.table, repeats[0]
        if not (table.has("round") or table.has("date")):
            cause = f"no column round, and row {row.number} is a second scorecard for the golfer of row {first.number}"
            raise table.refusal(cause, self._round_column(), table.number)
        if len(repeats) > 1 and (way_out := self._apart()):
            cause = f"{len(repeats):,} rounds are given twice, as in a file of several events"
            raise table.refusal(f"{cause}: row {row.number} repeats {card.golfer}'s {card.title}", way_out)
        for card, row, first in repeats:
            row.fault(f"{card.golfer}'s {card.title} is entered twice: it is also in row {first.number}")

    def _check_names(self) -> None:
        """A table that gives each name once for an event or a date leaves the rest blank on purpose."""
        rows = (self.table.named_in or self.table).rows
        typed_rows = (row for row in rows if "golfer" not in row.carried)
        typed_names = [(row.text("event"), row.text("date"), fold(row.text("golfer"))) for row in typed_rows]
        if len(set(typed_names)) < len(typed_names):
            for row in (row for row in rows if "golfer" in row.carried):
                row.fault("the name is missing, in a table whose other rows repeat theirs", "golfer", row.leaving_out)

    def _round_column(self) -> list[Pick]:
        named_in = self.table.named_in or self.table
        return guessed_columns(named_in.form, named_in.header, ["round"], named_in.rows[0].cells)

    def _apart(self) -> list[Pick]:
        table = self.table.named_in or self.table
        naming = ("golfer", "event", "year", "round", "date", "hole")

        def key(row: Row) -> Hashable:
            return tuple(map(row.text, naming))

        return naming_events(table, key) or telling_apart(table, table.rows, key)

    def scorecards(self, holes: int, unfinished: Sequence[tuple[str, int]] = ()) -> Scorecards:
        table = self.table
        self._check_repeats()
        if not table.log.faults:
            self._check_names()
        if not self.cards and not table.log.faults:
            causes = list(dict.fromkeys(table.account.left_out.values()))[:1]
            table.fault("there are no scorecards" + "".join(f": every row is left out ({each})" for each in causes))
        return Scorecards(
            table.origin,
            holes,
            tuple(self.cards),
            maybe_none=self.missing is _Missing.EITHER,
            doubtful_dates=() if table.has("round") else days.in_no_plain_order(list(self.day_keys)),
            one_event=tuple(where_first(table, each) for each in ("event", "year") if len(table.values(each)) > 1),
            names_course=bool(table.values("course")),
            unfinished=tuple(unfinished),
        )
