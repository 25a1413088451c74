"""Scorecards, hole scores and golfer statistics, from tables."""

import re
from enum import Enum, auto
from pathlib import Path

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import NO_CONDITIONS, Conditions
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.errors import Fault, InputError, raise_any
from quickplay_sim.domain.records import GolferStatistics, HoleScores, Scorecard, Scorecards, Statistics
from quickplay_sim.domain.text import fold, listed, quoted, spans
from quickplay_sim.tables.holes import HOLES, HoleRow, hole_rows
from quickplay_sim.tables.reader import Form, Row, Table, header_key, read_table
from quickplay_sim.tables.sources import TableLike, source_of

CONDITION_COLUMNS = ("course condition", "wind", "rough")
SCORECARDS = Form("scorecards", ("golfer", "round"), ("event", *CONDITION_COLUMNS))
HOLE_SCORES = Form("hole scores", (*HOLES.required, *CLASSES), HOLES.optional)
GAINS = ("sg_tee", "sg_approach", "sg_around", "sg_putting")
STATISTICS = Form("golfer statistics", ("golfer", *GAINS), ("drive_yards", "fairways_pct"))
_HEADINGS = ("par", "yards", "handicap", "hcp", "strokeindex")  # rows of a printed scorecard


def _round(text: str) -> int:
    return typed.whole(re.sub(r"(?i)^(?:round|rd|r)\.? ?", "", text), 0, 10**9)


def _hole_columns(table: Table) -> list[str]:
    numbers = sorted(int(key[1:]) for key in table.places if re.fullmatch(r"h[0-9]+", key))
    if not 1 <= len(numbers) <= limits.HOLES:
        cause = f"scorecards need a column for each hole, h1 to hN, up to the limit of {limits.HOLES}"
        raise InputError(Fault(cause, table.file))
    if missing := set(range(numbers[0], numbers[-1])) - set(numbers):
        raise InputError(Fault(f"there is no column for hole {listed(spans(missing))}", table.file))
    return [f"h{number}" for number in numbers]


def _check_totals(row: Row, strokes: list[int]) -> None:
    turn = 9 if len(strokes) <= 18 else len(strokes) // 2
    for column, holes in (("Out", strokes[:turn]), ("In", strokes[turn:]), ("Total", strokes)):
        given = row.read_optional(column, typed.whole, 0, 10**6) if holes else None
        if given is not None and given != sum(holes):
            row.fault(f"{quoted(row.text(column))} is not the sum of its holes, which is {sum(holes)}", column)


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
    texts = [row.text(column) for column in CONDITION_COLUMNS]
    if missing is _Missing.NONE and not any(texts):
        return NO_CONDITIONS
    if fold(texts[0]) == fold(texts[1]) == "none" and typed.is_nothing(texts[2]):
        return NO_CONDITIONS
    ground, wind, rough = (None if typed.is_nothing(text) else text for text in texts)
    return Conditions(ground, wind, rough)


def _strokes(text: str) -> int:
    try:
        return typed.whole(text, 1, limits.STROKES)
    except InputError:
        raise InputError(f"{quoted(text)} is an impossible score: a hole takes 1 to {limits.STROKES}") from None


def _doubtful_names(table: Table) -> tuple[int, ...]:
    """A table that gives each name once, on its first row of an event, leaves the rest blank on purpose."""
    typed_names, event = [], ""
    for row in table.rows:
        event = row.text("event") or event
        if row.text("golfer"):
            typed_names.append((event, fold(row.text("golfer"))))
    if len(set(typed_names)) == len(typed_names):
        return ()
    return tuple(row.number for row in table.rows if not row.text("golfer"))


def _scorecards(table: Table) -> Scorecards:
    columns, cards = _hole_columns(table), []
    golfer, event, missing = None, "", _missing_means(table)
    seen: set[tuple[str, str, int | None]] = set()
    for row in table.rows:
        if header_key(row.text("golfer")) in _HEADINGS and not row.text("round"):
            continue
        if row.text("golfer") or golfer is None:  # an empty name or event is the one above
            golfer = row.read("golfer", typed.name)
        event = row.text("event") or event
        playoff = header_key(row.text("round")) == "playoff"
        number = None if playoff else row.read("round", _round)
        played = max((n for n, column in enumerate(columns, 1) if row.text(column)), default=1)
        read = [row.read(column, _strokes) for column in (columns[:played] if playoff else columns)]
        if golfer and (playoff or number is not None) and None not in read:
            strokes = list(filter(None, read))
            _check_totals(row, strokes)
            if not playoff and (golfer, event, number) in seen and not row.text("golfer"):
                row.fault(f"the name is missing: it cannot be {golfer} again, whose round {number} is above", "golfer")
            seen.add((golfer, event, number))
            cards.append(Scorecard(golfer, number, tuple(strokes), _conditions(row, missing), event, row.number))
    if not cards and not table.faults:
        table.fault("there are no scorecards")
    return Scorecards(
        table.origin, len(columns), tuple(cards), _doubtful_names(table), maybe_none=missing is _Missing.EITHER
    )


def _hole_scores(table: Table, rows: list[HoleRow]) -> HoleScores:
    holes, counts, averages = [], [], []
    for number, hole, row in rows:
        read = [row.read(column, typed.whole, 0, 10**8) for column in CLASSES]
        if read == [0] * len(CLASSES):
            row.fault(f"hole {number} has no scores")
        for column, count, to_par in zip(CLASSES, read, (-2, -1)):
            if count and hole and hole.par + to_par < 1:
                row.fault(f"{column} are an impossible score on a par {hole.par}", column)
        holes.append(hole)
        counts.append(tuple(count or 0 for count in read))
        averages.append(row.read_optional("average", typed.decimal, -limits.STROKES, limits.STROKES))
    return HoleScores(table.origin, tuple(filter(None, holes)), tuple(counts), tuple(averages))


def load_recorded(source: TableLike) -> Scorecards | HoleScores:
    """Scorecards or hole scores, whichever the table holds."""
    table = read_table(source_of("scores", source), SCORECARDS, HOLE_SCORES)
    recorded = _scorecards(table) if table.form is SCORECARDS else _hole_scores(table, hole_rows(table))
    raise_any(table.faults)
    return recorded


def load_scorecards(source: TableLike) -> Scorecards:
    table = read_table(source_of("scorecards", source), SCORECARDS)
    scorecards = _scorecards(table)
    raise_any(table.faults)
    return scorecards


def hole_scores_in(table: Table, rows: list[HoleRow]) -> HoleScores | None:
    """The counts in a holes table, if it has any."""
    missing = HOLE_SCORES.missing(table.header)
    if len(missing) == len(CLASSES):
        return None
    if missing:
        raise InputError(Fault(f"no column {listed(missing)}: counts need {', '.join(CLASSES)}", table.file))
    return _hole_scores(table, rows)


def load_statistics(source: TableLike) -> Statistics:
    place = source_of("statistics", source)
    table = read_table(place, STATISTICS)
    if len(table.rows) > limits.GOLFERS:
        raise InputError(Fault(f"the table is over the limit of {limits.GOLFERS:,} golfers", table.file))
    golfers: dict[str, GolferStatistics] = {}
    for row in table.rows:
        name = row.read("golfer", typed.name)
        tee, approach, around, putting = (row.read(column, typed.decimal, -99, 99) or 0.0 for column in GAINS)
        yards = row.read_optional("drive_yards", typed.decimal, 100, 450)
        fairways = row.read_optional("fairways_pct", typed.percent)
        if name and fold(name) in golfers:
            row.fault(f"{quoted(name)} is repeated: it is also in row {golfers[fold(name)].row}", "golfer")
        elif name:
            golfers[fold(name)] = GolferStatistics(name, tee, approach, around, putting, yards, fairways, row.number)
    raise_any(table.faults)
    given_as, name = (str(source), place.stem) if isinstance(place, Path) else (table.file, "golfers from statistics")
    return Statistics(table.origin, given_as, name, tuple(golfers.values()))
