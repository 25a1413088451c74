"""A season's schedule, with the courses and fields that it names, and a table of prizes."""

import itertools
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.contests.events.event import CUT_AFTER, EventRules
from quickplay_sim.contests.seasons.prizes import TOUR_POINTS, TOUR_SHARES, Prizes
from quickplay_sim.contests.seasons.season import Scheduled
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import CONDITION_COLUMNS, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.handicaps import Basis
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, listed, nearest, quoted
from quickplay_sim.files.reading.course import read_course
from quickplay_sim.files.reading.course_folders import courses_by_title
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.event_formats import FORMAT_HEADINGS, require_no_other_format, with_format
from quickplay_sim.files.reading.fields import Entrant, entrants_cards, entrants_handicaps, read_entrants
from quickplay_sim.files.reading.forms import COURSE_HEADINGS, EVENT_HEADINGS, Form
from quickplay_sim.files.reading.log import Account, Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.sheets import SUFFIXES, Sheet
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.shipped import shipped

SCHEDULE = Form(
    "a schedule",
    required=("event", "course"),
    optional=("rounds", "cut", "purse", "points", "field", "week rule", "scoring", *CONDITION_COLUMNS),
    extra=("date", "net", "allowance", "share first"),
    headings={
        "event": f"{EVENT_HEADINGS} name",
        "course": COURSE_HEADINGS,
        "date": "(start)?dates? starts?",
        "purse": "prize(money|fund) (total)?purse(usd)? money",
        "points": "winners?points",
        "field": "entrants entrylist players golfers",
        "rounds": "eventrounds",
        **FORMAT_HEADINGS,
    },
    takes_picks=True,
)
PRIZES = Form(
    "prizes",
    required=("place", "share"),
    optional=("points",),
    headings={"place": "position pos finish", "share": "purse(pct|share) percent(age)? pct", "points": "points.+"},
    substitutes={"share": ["points"]},
)
_MONEY = re.compile(r"([0-9][0-9.,' ]*?) ?(k|m|million)?", re.I)
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "million": 10**6}
_NONE = ("none", "no", "-", "--")  # but not n/a, which may also mean that it is not known


class Schedule(NamedTuple):
    events: list[Scheduled]
    golfers: Golfers | None  # the set, and any entrants who play as another card


def _money(text: str) -> float:
    """Parse `20000000`, `$20,000,000`, `8.3m` or `12.50`. A mark before the last three digits groups them."""
    match = _MONEY.fullmatch(re.sub(r"[$£€¥]", "", typed.in_ascii(text)).strip())
    if not match:
        return typed.decimal(text, 0, limits.PURSE)
    scale = _SCALES[(match[2] or "").lower()]
    *groups, last = re.split("[.,]", re.sub("[' ]", "", match[1]))
    has_fraction = groups and (len(last) != 3 or scale > 1 or match[1].startswith("0"))
    digits = "".join(groups) + ("." if has_fraction else "") + last
    return round(scale * typed.decimal(digits, 0, limits.PURSE / scale), 6)


def _prize(text: str) -> float:
    if fold(typed.in_ascii(text)) in _NONE:
        return 0.0
    if typed.is_nothing(text):
        raise InputError(f"{quoted(text)} is not an amount: give it, or write 0")
    return _money(text)


def _cut(text: str) -> int:
    if fold(typed.in_ascii(text)) in (*_NONE, "nocut"):
        return 0
    if typed.is_nothing(text):
        raise InputError(f"{quoted(text)} is not a cut: give how many go on, or write none")
    match = re.fullmatch(r"(?:low|top|t)? ?([0-9]+)(?: ?(?:and|&|\+) ?ties)?", text, re.I)
    return typed.whole(match[1] if match else text, 0, limits.GOLFERS)


def _yes(text: str) -> bool:
    if fold(text) not in ("yes", "y", "true", "1", "no", "n", "false", "0"):
        raise InputError(f"{quoted(text)} is neither yes nor no")
    return fold(text)[0] in "yt1"


def _rules(row: Row) -> EventRules:
    """Read an event's rules. Only a blank takes the default, which `n/a` or a dash would seldom mean."""
    usual = EventRules()
    rounds = row.read_unless_blank("rounds", typed.whole, 1, limits.EVENT_ROUNDS) or usual.rounds
    cut = row.read_optional("cut", _cut) if rounds <= CUT_AFTER else row.read_unless_blank("cut", _cut)
    week = bool(row.read_optional("week rule", _yes))
    share_first = bool(row.read_optional("share first", _yes))
    return with_format(EventRules(rounds, usual.cut if cut is None else cut, week, share_first=share_first), row)


def _is_everyone(field: str) -> bool:
    return typed.is_nothing(field) or fold(field) in ("all", "everyone")


def _is_typed(field: str) -> bool:
    return not _is_everyone(field) and not field.lower().endswith(SUFFIXES)


class _ScheduleReader:
    """The reader loads each course and list of entrants once, taking paths from the schedule's own folder."""

    def __init__(
        self, table: Table, whole_set: Golfers | None, guests: Collection[str], visitors: Iterable[GolferCard]
    ) -> None:
        self.log = table.log
        self.whole_set = whole_set
        self.guests = guests
        self.folder = table.sheet.path.parent if table.sheet.path else Path()
        self.courses: dict[str, Course | None] = {}
        self.lists: dict[Path, list[Entrant]] = {}
        self.cards = {name_key(card.name): card for card in visitors}
        self.rules = {row: _rules(row) for row in table.rows}
        self.event_names: set[str] = set()
        self.handicap_courses: dict[Row, str] = {}  # where each course or playing handicap is first used

    @cached_property
    def _by_title(self) -> dict[str, list[Path]]:
        return courses_by_title(self.folder)

    def _folder_titled(self, title: str) -> str:
        """Return the name of the folder beside the schedule whose course has this title."""
        found = [path.name for path in self._by_title.get(fold(title), ())]
        if len(found) > 1:
            raise InputError(f"{quoted(title)} is the title of {listed(map(quoted, found))}: give one folder's name")
        if not found:
            hint = nearest(title, [*shipped("courses"), *(each.name for each in self.folder.iterdir())])
            raise InputError(f"{quoted(title)} is not a shipped course, a file or a folder. {hint}")
        return f"./{found[0]}" if found[0] in shipped("courses") else found[0]

    def _course(self, text: str) -> Course | None:
        if text not in self.courses:
            names = shipped("courses")
            path = self.folder / text
            is_own = text not in names and "\0" not in text and path.exists()
            if not is_own and fold(text) not in map(fold, names):
                return self._course(self._folder_titled(text))
            own_log = Log()  # so that one course's faults do not stop another from being read
            course = self.log.faults.gather(lambda: read_course(course_tables(path if is_own else text), own_log))
            self.log.remarks += own_log.notices()
            self.log.accounts += (Account(each.where, each.kind, "", {}, {}) for each in own_log.accounts)
            self.courses[text] = replace(course, name=text) if course and is_own else course
        return self.courses[text]

    def _entrants(self, row: Row, event: str) -> list[Entrant]:
        """Read an event's field, which is everyone, or some names, or a file of names."""
        text = row.text("field")
        if _is_everyone(text):
            return [Entrant(card.name, row) for card in self.whole_set or ()]
        if _is_typed(text):
            names_have_commas = text in (self.whole_set or ()) or re.search("[;|]", text)
            names = map(str.strip, re.split("[;|]" if names_have_commas else ",", text))
            return [Entrant(name, row) for name in names if name]
        path = self.folder / text
        if "\0" in text or not path.is_file():
            row.fault(f"there is no file {quoted(text)} beside the schedule", "field")
            return []
        if path not in self.lists:
            net = any(rules.net and self.folder / each.text("field") == path for each, rules in self.rules.items())
            self.lists[path] = self.log.faults.gather(read_entrants, path, self.log, net=net) or []
        wanted = ("", fold(event))
        entrants = [each for each in self.lists[path] if fold(each.event) in wanted]
        if self.lists[path] and not entrants:
            row.fault(f"{text} has no entrants for {quoted(event)}", "field")
        return entrants

    def _field(self, row: Row, entrants: list[Entrant]) -> list[str]:
        if self.whole_set is None:
            return [each.name for each in entrants]
        cards = entrants_cards(entrants, self.whole_set, self.cards, self.guests)
        if not cards and not self.log.faults:
            row.fault("the field has no golfer with a card", "field")
        return [card.name for card in cards]

    def _guests(self, entrants: list[Entrant], field: list[str]) -> list[str]:
        without_cards = {name_key(each.name) for each in entrants} - set(map(name_key, field))
        return list({name_key(name): name for name in self.guests if name_key(name) in without_cards}.values())

    def _require_own_course(self, row: Row, entrants: list[Entrant], course: Course) -> None:
        """Refuse a field's course or playing handicaps on a second course."""
        for each in entrants:
            if each.handicap and each.handicap.basis is not Basis.INDEX:
                first = self.handicap_courses.setdefault(each.row, course.name)
                if first != course.name:
                    cause = f"a {each.handicap.basis} cannot serve both {first} and {course.name}"
                    row.fault(f"{cause}: give indexes in {row.text('field')}, or a field for each course", "field")
                    return

    def _unique_name(self, event: str) -> str:
        """Return an event's name, with a number if it has come round before."""
        names = itertools.chain([event], (f"{event} ({number})" for number in itertools.count(2)))
        name = next(name for name in names if fold(name) not in self.event_names)
        self.event_names.add(fold(name))
        return name

    def scheduled(self, row: Row) -> Scheduled | None:
        event = row.read("event", typed.name) or ""
        course = row.read("course", self._course)
        ground, wind, rough = (row.read_optional(column, str) for column in CONDITION_COLUMNS)
        chosen = Conditions(ground, wind, rough)
        purse = row.read_unless_blank("purse", _prize) or 0.0
        points = row.read_unless_blank("points", _prize)
        rules = self.rules[row]
        entrants = self._entrants(row, event)
        field = self._field(row, entrants)
        handicaps = entrants_handicaps(entrants)
        if course is None:
            return None
        try:
            course.conditions.describe(chosen)
        except InputError as error:
            row.fault(f"{course.name}: {error.cause}")
        if rules.cut and rules.rounds <= CUT_AFTER and not typed.is_nothing(row.text("cut")):
            row.table.add_notice(Code.NO_CUT_IN_SHORT_EVENT, event=event)
        if rules.net:
            self._require_own_course(row, entrants, course)
        name = self._unique_name(event)
        date = row.read_text("date")
        is_typed = _is_typed(row.text("field"))
        is_open = _is_everyone(row.text("field"))
        guests = self._guests(entrants, field) if self.guests else []
        return Scheduled(name, date, course, chosen, rules, purse, points, field, handicaps, is_typed, is_open, guests)


def read_schedule(
    source: Path | Sheet,
    whole_set: Golfers | None,
    log: Log,
    picks: Picks = NO_PICKS,
    guests: Collection[str] = (),
    visitors: Iterable[GolferCard] = (),
) -> Schedule:
    """Read a schedule. `guests` may stand in a field with no card. With no set of golfers, anyone may.

    `visitors` are cards from outside the set, which play only where a field names them.
    """
    table = read_table(source, SCHEDULE, log, picks, title="schedule")
    if len(table.rows) > limits.SEASON_EVENTS:
        raise table.refusal(f"a season is limited to {limits.SEASON_EVENTS} events")
    require_no_other_format(table)
    reader = _ScheduleReader(table, whole_set, guests, visitors)
    events = list(filter(None, map(reader.scheduled, table.rows)))
    log.faults.raise_any()
    scheduled = {"", *map(fold, table.values("event"))}
    for entrant in itertools.chain(*reader.lists.values()):
        if fold(entrant.event) not in scheduled:
            entrant.row.leave_out(f"the schedule has no event {quoted(entrant.event)}")
    if whole_set is None:
        return Schedule(events, None)
    cards = {name_key(card.name): card for card in whole_set} | reader.cards
    return Schedule(events, replace(whole_set, cards=tuple(cards.values())))


def read_prizes(source: Path | Sheet, log: Log) -> Prizes:
    """Read a table of prizes. With no column of shares or of points, those are the tour's."""
    table = read_table(source, PRIZES, log, title="prizes")
    shares = []
    points = []
    for place, row in enumerate(table.rows, 1):
        stated = row.read("place", lambda text: typed.whole(text.rstrip("stndrh"), 1, limits.GOLFERS))
        if stated not in (None, place):
            row.fault(f"place {stated} stands where {place} should: list every place, from 1", "place")
        shares.append(row.read_optional("share", lambda text: typed.decimal(text.rstrip("% "), 0, 100)) or 0.0)
        points.append(row.read_optional("points", _money) or 0.0)
    for column, (row, below) in itertools.product(("share", "points"), itertools.pairwise(table.rows)):
        if typed.is_nothing(row.text(column)) and not typed.is_nothing(below.text(column)):
            row.fault("it is empty, and the next place has a prize: write 0 if that is meant", column)
    if table.has("points") and not points[0] and not log.faults:
        table.rows[0].fault("the winner must have points, since the other places' are in proportion", "points")
    log.faults.raise_any()
    if sum(shares) < 1.5:  # a spreadsheet stores 18% as 0.18
        shares = [100 * share for share in shares]
    if sum(shares) > sum(TOUR_SHARES) + 1:
        raise table.refusal(f"the shares are percentages of a purse, and add up to {sum(shares):g}")
    return Prizes(
        tuple(shares) if table.has("share") else TOUR_SHARES, tuple(points) if table.has("points") else TOUR_POINTS
    )
