"""What scorecards and round totals share: whose round a row is, and its event, day and conditions."""

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from quickplay_sim.domain import typed
from quickplay_sim.domain.conditions import AS_ROLLED, CONDITION_COLUMNS, NO_CONDITIONS, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import fold, grouped
from quickplay_sim.files.reading.forms import ROUND_LABEL, header_key
from quickplay_sim.files.reading.indexes import handicap_in
from quickplay_sim.files.reading.picks import where_first
from quickplay_sim.files.reading.scores import days
from quickplay_sim.files.reading.scores.event_days import events_by_day
from quickplay_sim.files.reading.scores.ratings import figures_of
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.ways_out import keeping_one_table, naming_events, supplying

_PLACE = ("course", "layout", "tees")


class ScoresFor(NamedTuple):
    """A use is what scores are read for. `validate` may have neither a course nor golfers."""

    course: Course | None = None
    golfers: Golfers | None = None
    takes_parts: bool = False  # an event keeps a round that is entered as far as it has gone
    builds_golfers: bool = False  # nines, ratings and one person's rounds are read too
    net: bool | None = None  # whether a bet or an event is net, and so reads handicaps; None for any other use
    takes_pick_ups: bool = False  # a hole that was not played out is read as PICKED_UP
    settles_a_bet: bool = False  # the scorecards' own pars, stroke index and ratings are read too
    four_ball: bool = False  # the bet reads each golfer's team
    holes: tuple[int, ...] = ()  # the bet's, in the order of play, if the user names them
    event_dates: Mapping[str, str] | None = None  # a season's, by event, for rows that give only a date or a week


def _may_have_lost_none(table: Table) -> bool:
    """Return whether a frame has rounds with no conditions, which `pandas.read_csv` makes of a blank and of None."""
    if table.sheet.labels is None or not all(map(table.has, CONDITION_COLUMNS[:2])):
        return False
    conditions = [row.texts(CONDITION_COLUMNS) for row in table.rows]
    return not all(map(any, conditions)) and not any("None" in each for each in conditions)


def _round(text: str) -> int:
    return typed.whole(re.sub(r"(?i)^(?:round|rd|r|day)\.? ?", "", text), 0, 10**9)


def is_playoff(row: Row) -> bool:
    return header_key(row.text("round")) == "playoff"


def _occasion(row: Row) -> Hashable:
    return row.texts(("golfer", "event", "year", "round", "date", "hole"))


def _only_golfer(table: Table, golfers: Golfers | None) -> str:
    """Return whose rounds they are, in a table with no names."""
    if golfers is None:
        return "the golfer"
    if len(golfers) == 1:
        return golfers.names[0]
    way_out = [pick for pick in supplying(table, "golfer") if pick.heading in (table.original or table).header]
    raise table.refusal("no column golfer", way_out, table.header_row, Advice.SAY_WHOSE_ROUNDS)


def require_round_numbers(table: Table, totals: dict[Row, int]) -> None:
    """Refuse a Round column that holds each round's score, which would make every score a day of its own."""
    if sum(row.text("round") == str(total) for row, total in totals.items()) > max(len(totals) / 2, 1):
        cause = f"the column {table.title('round')} holds each round's total, and not its number"
        raise table.refusal(cause, [Pick("column", table.title("round"), "total")], table.header_row)


class ScorecardBuilder:
    """The builder makes a table's scorecards, one row at a time."""

    def __init__(self, table: Table, use: ScoresFor) -> None:
        self.table = table
        self.use = use
        self.is_one_person = use.builds_golfers and len(set(map(name_key, table.values("golfer")))) == 1
        self.cards: dict[Row, Scorecard] = {}
        self.only_golfer = "" if table.values("golfer") or not table.rows else _only_golfer(table, use.golfers)
        self.may_have_lost_none = _may_have_lost_none(table)
        # A tournament's own scorecards have these columns in this order, and never a blank among them.
        self.is_our_own = ",".join(("total", *CONDITION_COLUMNS)) in ",".join(table.header)
        self.day_keys = days.in_order(list(dict.fromkeys(map(days.day_of, table.values("date")))))
        self.day_names = {key: day for day, key in reversed(self.day_keys.items())}  # one spelling for each
        self.events_by_day = events_by_day(table, use.event_dates) if use.event_dates else {}
        self.rounds_by_day = {} if table.has("round") else self._rounds_by_day()
        self.places = {row: place for place, row in enumerate(table.rows, 1)} if self.is_one_person else {}
        table.rows_may_go = True

    def _event(self, row: Row) -> str:
        named = f"{row.read_text('event')} {row.read_text('year')}".strip()
        return named if row.text("event") else self.events_by_day.get(row.text("date"), named)

    def _day(self, row: Row) -> str:
        return self.day_names.get(self.day_keys.get(days.day_of(row.read_text("date")), ()), "")

    def _rounds_by_day(self) -> dict[tuple[str, str], int]:
        """Number each event's days as its rounds, for a table with no column of rounds."""
        rounds = {}
        occasions = dict.fromkeys((self._event(row), self._day(row)) for row in self.table.rows)
        for event, some in grouped(occasions, lambda occasion: occasion[0]).items():
            for number, day in enumerate(sorted((day for _, day in some if day), key=self.day_keys.__getitem__), 1):
                rounds[event, day] = number if day in self.events_by_day else days.counted_day(day) or number
        return rounds

    def _number(self, row: Row) -> int | None:
        if self.table.has("round"):
            return row.read("round", _round)
        if self.is_one_person and not row.text("date"):
            return self.places[row]
        if self.table.has("date"):  # a date that gives no round is empty or broken, and reading it logs that
            return self.rounds_by_day.get((self._event(row), self._day(row))) or row.read("date", lambda _: None)
        titled = ROUND_LABEL.fullmatch(self.table.sheet.title) if self.table.sheet.in_workbook else None
        return int(titled[1]) if titled else 1

    def _conditions(self, row: Row) -> Conditions:
        texts = [row.read_text(column) for column in CONDITION_COLUMNS]
        if not any(texts):
            return NO_CONDITIONS if self.may_have_lost_none and self.is_our_own else AS_ROLLED
        ground, wind, rough = (None if typed.is_nothing(text) else text for text in texts)
        says_none = fold(texts[0]) == fold(texts[1]) == "none" and rough is None
        return NO_CONDITIONS if says_none else Conditions(ground, wind, rough)

    def add(self, row: Row, strokes: Sequence[int | None], mark: str = "", **described: Any) -> None:
        """Add a row's scorecard. If a score could not be read it is None, and the rest of the row is only checked."""
        golfer = self.only_golfer or row.read("golfer", typed.name)
        number = None if is_playoff(row) else self._number(row)
        conditions = self._conditions(row)
        event = self._event(row)
        day = self._day(row)
        handicap = handicap_in(row) if self.use.net else None
        if golfer and (number is not None or is_playoff(row)) and None not in strokes:
            scores = tuple(filter(None, strokes))
            course = f"{row.read_text('course')} {row.read_text('layout')}".strip()
            more: dict[str, Any] = {"course": course, "plays_off": handicap, "mark": mark} | described
            self.cards[row] = Scorecard(golfer, number, scores, conditions, event, row.number, day, **more)

    def description(self, row: Row, holes: int | None, first_hole: int, par: int | None = None) -> dict[str, Any]:
        """Return all else that golfers are built from, by a scorecard's names for it."""
        name, layout, tees = ("" if typed.is_nothing(text) else text for text in map(row.read_text, _PLACE))
        course = " ".join(filter(None, (row.text("course"), row.text("layout"), tees)))
        described = {"course": course, "course_name": name, "layout": layout, "tees": tees}
        return described | {"holes": holes, "first_hole": first_hole} | figures_of(row, holes, par)

    def _is_a_long_day(self, card: Scorecard, first: Scorecard) -> bool:
        """Return whether a golfer's second card for a date is another round. One person's totals may well be equal."""
        is_different = card.strokes != first.strokes or (self.is_one_person and len(card.strokes) == 1)
        return self.table.has("date") and not self.table.has("round") and is_different

    def _check_repeats(self) -> None:
        """Refuse a round given twice. Where rounds are not numbered, two different ones on a date are a long day."""
        firsts: dict[Hashable, Row] = {}
        long_days = {}
        repeats = {}
        for row, card in self.cards.items():
            key = name_key(card.golfer), fold(card.event), card.round, row.text("date"), fold(card.course)
            first = firsts.setdefault((key, card.first_hole), row)
            if card.round is None or first is row:
                continue
            if self.is_one_person and "date" in row.carried and not self.table.has("round"):
                continue  # a round with no date of its own
            if "golfer" in row.carried and not self.is_one_person:
                cause = f"the name is missing: it cannot be {card.golfer} again, whose round {card.round} is above"
                row.fault(cause, "golfer")
            elif self._is_a_long_day(card, self.cards[first]):
                long_days[row.number] = first.number
            else:
                repeats[row] = first.number
        if long_days:
            self.table.add_notice(Code.REPEATED_SCORECARDS, rows=long_days)
        if repeats:
            self._refuse_repeats(repeats)

    def _refuse_repeats(self, repeats: dict[Row, int]) -> None:
        table = self.table
        names = {row: f"{self.cards[row].golfer}'s {self.cards[row].title}" for row in repeats}
        row = next(iter(repeats))
        if not (table.has("round") or table.has("date")):
            cause = f"no column round, and row {row.number} is a second scorecard for the golfer of row {repeats[row]}"
            raise table.refusal(cause, supplying(table, "round"), table.header_row)
        original = table.original or table
        if len(repeats) > 1 and (picks := naming_events(original, _occasion) or keeping_one_table(original, _occasion)):
            cause = f"{len(repeats):,} rounds are given twice, as in a file of several events"
            raise table.refusal(f"{cause}: row {row.number} repeats {names[row]}", picks)
        for row, first in repeats.items():
            row.fault(f"{names[row]} is entered twice: it is also in row {first}")

    def _check_names(self) -> None:
        """Refuse blank names, unless the table gives each name just once for an event or a date."""
        by_blank = grouped((self.table.original or self.table).rows, lambda row: "golfer" in row.carried)
        names = [(row.text("event"), row.text("date"), fold(row.text("golfer"))) for row in by_blank.get(False, ())]
        if len(set(names)) < len(names):
            for row in by_blank.get(True, ()):
                row.fault("the name is missing, in a table whose other rows repeat theirs", "golfer", row.leaving_out())

    def scorecards(self, holes: int, unfinished: Sequence[tuple[str, int]] = ()) -> Scorecards:
        table = self.table
        self._check_repeats()
        if not table.log.faults:
            self._check_names()
        if not self.cards and not table.log.faults:
            why = next(iter(table.account.left_out.values()), None)
            table.fault(f"there are no scorecards: every row is left out ({why})" if why else "there are no scorecards")
        is_a_day_each = len(set(self.events_by_day.values())) == len(self.day_keys)
        return Scorecards(
            table.origin,
            holes,
            tuple(self.cards.values()),
            conditions_may_be_lost=self.may_have_lost_none and not self.is_our_own,
            doubtful_dates=() if table.has("round") or is_a_day_each else days.ambiguous_days(list(self.day_keys)),
            one_event=tuple(where_first(table, each) for each in ("event", "year") if len(table.values(each)) > 1),
            names_course=bool(table.values("course")),
            unfinished=tuple(unfinished),
        )
