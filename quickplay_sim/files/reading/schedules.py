"""A season's schedule, with the courses and fields that it names, and a table of prizes."""

import itertools
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from quickplay_sim.contests.event import CUT_AFTER, EventRules
from quickplay_sim.contests.prizes import TOUR_POINTS, TOUR_SHARES, Prizes
from quickplay_sim.contests.season import Scheduled
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, nearest, quoted
from quickplay_sim.files.reading.course import read_course
from quickplay_sim.files.reading.course_parts import course_tables
from quickplay_sim.files.reading.fields import Entrant, entrants_cards, read_entrants
from quickplay_sim.files.reading.forms import COURSE_HEADINGS, Form, is_headed
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.scores.forms import CONDITION_COLUMNS
from quickplay_sim.files.reading.sheets import SUFFIXES, Sheet
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.shipped import shipped

T = TypeVar("T")
SCHEDULE = Form(
    "a schedule",
    ("event", "course"),
    ("rounds", "cut", "purse", "points", "field", "week rule", *CONDITION_COLUMNS),
    ("date",),
    headings={
        "event": "(event|tournament)name tournament competition name",
        "course": COURSE_HEADINGS,
        "date": "(start)?dates? starts?",
        "purse": "prize(money|fund) (total)?purse(usd)? money",
        "points": "winners?points",
        "field": "entrants entrylist players golfers",
        "rounds": "eventrounds",
    },
    takes_picks=True,
)
PRIZES = Form(
    "prizes",
    ("place", "share"),
    ("points",),
    headings={"place": "position pos finish", "share": "purse(pct|share) percent(age)? pct", "points": "points.+"},
    lacks=lambda found: [
        column for column in ("place", "points" if "points" in found else "share") if column not in found
    ],
)
_OTHER_FORMATS = (
    "(modified|nett?)?stableford match(play)? skins(game)? (texas)?scramble shamble (best|better|four|h4|4)ball "
    "foursomes greensomes nett?(strokes?(play)?|medal)? nassau"
)
_MONEY = re.compile(r"([0-9][0-9.,' ]*?) ?(k|m|million)?", re.I)
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "million": 10**6}


class Schedule(NamedTuple):
    events: list[Scheduled]
    golfers: Golfers | None  # the set, and any entrants who play as another card


def _money(text: str) -> float:
    """`20000000`, `$20,000,000`, `8.3m` or `12.50`. A mark before three last digits groups them."""
    match = _MONEY.fullmatch(re.sub(r"[$£€¥]", "", typed.in_ascii(text)).strip())
    if not match:
        return typed.decimal(text, 0, limits.PURSE)
    digits, scale = re.sub("[' ]", "", match[1]), _SCALES[(match[2] or "").lower()]
    cents = re.search(r"[.,]([0-9]*)$", digits)
    if cents and (len(cents[1]) != 3 or scale > 1 or digits.startswith("0")):
        digits = re.sub("[.,]", "", digits[: cents.start()]) + "." + cents[1]
    else:
        digits = re.sub("[.,]", "", digits)
    return round(scale * typed.decimal(digits, 0, limits.PURSE / scale), 6)


def _prize(text: str) -> float:
    """`n/a` may mean that there is none, or that it is not known."""
    if _is_none(text):
        return 0.0
    if typed.is_nothing(text):
        raise InputError(f"{quoted(text)} is not an amount: give it, or write 0")
    return _money(text)


def _is_none(text: str) -> bool:
    return fold(typed.in_ascii(text)) in ("none", "no", "-", "--")


def _cut(text: str) -> int:
    if _is_none(text) or fold(text) == "nocut":
        return 0
    if typed.is_nothing(text):
        raise InputError(f"{quoted(text)} is not a cut: give how many go on, or write none")
    match = re.fullmatch(r"(?:low|top|t)? ?([0-9]+)(?: ?(?:and|&|\+) ?ties)?", text, re.I)
    return typed.whole(match[1] if match else text, 0, limits.GOLFERS)


def _yes(text: str) -> bool:
    if fold(text) not in ("yes", "y", "true", "1", "no", "n", "false", "0"):
        raise InputError(f"{quoted(text)} is neither yes nor no")
    return fold(text)[0] in "yt1"


def _unless_blank(row: Row, column: str, parse: Callable[..., T], *bounds: int) -> T | None:
    """Only a blank takes the default, which `n/a` or a dash would seldom mean."""
    return row.read(column, parse, *bounds) if row.text(column) else None


def _rules(row: Row) -> EventRules:
    usual = EventRules()
    rounds = _unless_blank(row, "rounds", typed.whole, 1, limits.EVENT_ROUNDS) or usual.rounds
    cut = None if rounds <= CUT_AFTER and typed.is_nothing(row.text("cut")) else _unless_blank(row, "cut", _cut)
    return EventRules(rounds, usual.cut if cut is None else cut, bool(row.read_optional("week rule", _yes)))


def _require_stroke_play(table: Table) -> None:
    """An event of any other format would be played as one that it is not."""
    for place in table.other_places:
        title = table.header[place]
        names_format = is_headed(title, "(event|play|scoring)?format scoring(system|method)?")
        for row in table.rows:
            words = re.sub(r"\b(?:individual|singles|gross|scratch|[0-9]+ ?holes?)\b", "", row.at(place), flags=re.I)
            is_stroke_play = typed.is_nothing(words) or is_headed(words, "strokes?(play)? medal(play)?")
            is_net = is_headed(title, "nett?") and is_headed(words, "yes y true h1")
            if is_net or is_headed(words, _OTHER_FORMATS) or (names_format and not is_stroke_play):
                cause = f"{title} is {quoted(row.at(place))}, and only gross stroke play can be played"
                row.fault(cause, way_out=[Pick("where", f"{title}!", row.at(place))])
        if names_format and not table.log.faults:
            table.account.expected.add(place)


class _Reader:
    """Paths are taken from the schedule's own folder. Each course and list of entrants is read once."""

    def __init__(self, table: Table, whole_set: Golfers | None, guests: Collection[str]) -> None:
        self.log, self.whole_set, self.guests = table.log, whole_set, guests
        self.folder = table.sheet.path.parent if table.sheet.path else Path()
        self.courses: dict[str, Course | None] = {}
        self.lists: dict[Path, list[Entrant] | None] = {}
        self.cards: dict[str, GolferCard] = {}
        self.names: set[str] = set()

    def _course(self, text: str) -> Course | None:
        if text not in self.courses:
            names, path = shipped("courses"), self.folder / text
            is_own = text not in names and "\0" not in text and path.exists()
            if not is_own and fold(text) not in map(fold, names):
                hint = nearest(text, [*names, *(each.name for each in self.folder.iterdir())])
                raise InputError(f"{quoted(text)} is not a shipped course, a file or a folder. {hint}")
            own = Log()  # so that one course's faults do not stop another from being read
            course = self.log.faults.gather(lambda: read_course(course_tables(path if is_own else text), own))
            self.log.remarks += own.notices()
            self.log.accounts += (replace(each, titles={}, left_out={}, loose=[]) for each in own.accounts)
            self.courses[text] = replace(course, name=text) if course and is_own else course
        return self.courses[text]

    def _entrants(self, row: Row, event: str) -> list[Entrant]:
        """A file of names, or the names themselves."""
        text = row.text("field")
        if not text.lower().endswith(SUFFIXES):
            is_one = text in (self.whole_set or ()) or re.search("[;|]", text)
            names = filter(None, map(str.strip, re.split("[;|]" if is_one else ",", text)))
            return [Entrant(name, "", "", row) for name in names]
        path = self.folder / text
        if "\0" in text or not path.is_file():
            row.fault(f"there is no file {quoted(text)} beside the schedule", "field")
            return []
        if path not in self.lists:
            self.lists[path] = self.log.faults.gather(partial(read_entrants, path, self.log))
        everyone = self.lists[path] or []
        wanted = {name for name in {each.event for each in everyone} if fold(name) in ("", fold(event))}
        entrants = [each for each in everyone if each.event in wanted]
        if everyone and not entrants:
            row.fault(f"{text} has no entrants for {quoted(event)}", "field")
        return entrants

    def _field(self, row: Row, event: str) -> list[str]:
        if typed.is_nothing(row.text("field")) or fold(row.text("field")) in ("all", "everyone"):
            entrants = [Entrant(name, "", "", row) for name in (self.whole_set.names if self.whole_set else ())]
        else:
            entrants = self._entrants(row, event)
        if self.whole_set is None:
            return [each.name for each in entrants]
        cards = entrants_cards(entrants, self.whole_set, self.cards, self.guests)
        if not cards and not self.log.faults:
            row.fault("the field has no golfer with a card", "field")
        return [card.name for card in cards]

    def _own_name(self, event: str) -> str:
        """An event that comes round again is numbered."""
        name, number = event, 1
        while fold(name) in self.names:
            number += 1
            name = f"{event} ({number})"
        self.names.add(fold(name))
        return name

    def scheduled(self, row: Row) -> Scheduled | None:
        event, course = row.read("event", typed.name) or "", row.read("course", self._course)
        ground, wind, rough = (row.read_optional(column, str) for column in CONDITION_COLUMNS)
        chosen = Conditions(ground, wind, rough)
        purse, points = _unless_blank(row, "purse", _prize), _unless_blank(row, "points", _prize)
        rules, field = _rules(row), self._field(row, event)
        if course is None:
            return None
        try:
            course.conditions.describe(chosen)
        except InputError as error:
            row.fault(f"{course.name}: {error.cause}")
        if row.text("cut") and rules.cut and rules.rounds <= CUT_AFTER and not typed.is_nothing(row.text("cut")):
            row.table.remark(Code.NO_CUT_IN_SHORT_EVENT, event=event)
        return Scheduled(self._own_name(event), row.words("date"), course, chosen, rules, purse or 0.0, points, field)

    def leave_out_other_events(self, events: Collection[str]) -> None:
        scheduled = {"", *map(fold, events)}
        for entrant in (each for entrants in self.lists.values() for each in entrants or ()):
            if fold(entrant.event) not in scheduled:
                entrant.row.leave_out(f"the schedule has no event {quoted(entrant.event)}")

    @property
    def golfers(self) -> Golfers | None:
        if self.whole_set is None:
            return None
        cards = {name_key(card.name): card for card in self.whole_set} | self.cards
        return replace(self.whole_set, cards=tuple(cards.values()))


def read_schedule(
    source: Path | Sheet, whole_set: Golfers | None, log: Log, picks: Picks = NO_PICKS, guests: Collection[str] = ()
) -> Schedule:
    """`guests` may stand in a field with no card. With no set of golfers, anyone may."""
    table = read_table(source, SCHEDULE, log=log, picks=picks, title="schedule")
    if len(table.rows) > limits.SEASON_EVENTS:
        raise table.refusal(f"a season is limited to {limits.SEASON_EVENTS} events")
    _require_stroke_play(table)
    reader = _Reader(table, whole_set, guests)
    events = list(filter(None, map(reader.scheduled, table.rows)))
    log.faults.raise_any()
    reader.leave_out_other_events(table.values("event"))
    return Schedule(events, reader.golfers)


def _require_no_gap(table: Table, column: str) -> None:
    """Prizes may stop before the last row, but a blank above a prize is a slip."""
    for row, below in itertools.pairwise(table.rows):
        if typed.is_nothing(row.text(column)) and not typed.is_nothing(below.text(column)):
            row.fault("it is empty, and the next place has a prize: write 0 if that is meant", column)


def read_prizes(source: Path | Sheet, log: Log) -> Prizes:
    """With no column of shares or of points, those are the tour's."""
    table = read_table(source, PRIZES, log=log, title="prizes")
    shares, points = [], []
    for place, row in enumerate(table.rows, 1):
        if (stated := row.read("place", lambda text: typed.whole(text.rstrip("stndrh"), 1, limits.GOLFERS))) not in (
            None,
            place,
        ):
            row.fault(f"place {stated} stands where {place} should: list every place, from 1", "place")
        shares.append(row.read_optional("share", lambda text: typed.decimal(text.rstrip("% "), 0, 100)) or 0.0)
        points.append(row.read_optional("points", _money) or 0.0)
    for column in filter(table.has, ("share", "points")):
        _require_no_gap(table, column)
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
