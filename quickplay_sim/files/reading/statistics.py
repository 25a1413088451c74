"""Golfers' statistics, from tables headed as we, the PGA Tour, ESPN or Data Golf head them."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import first_name_first, name_key
from quickplay_sim.domain.records import GolferStatistics, Statistics
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, Form, header_key, is_headed
from quickplay_sim.files.reading.holes import YARDS_IN_A_METRE
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.names import NAME_PARTS, join_names
from quickplay_sim.files.reading.picks import NO_PICKS, Picks, telling_apart
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.sources import TableLike, source_of

GAINS = ("sg_tee", "sg_approach", "sg_around", "sg_putting")
DRIVE_YARDS = (100, 450)
LEAST_FAIRWAYS = 20  # percent: a column with less is a difference from the field
TOTAL_ALLOWED = 0.25  # tours measure the parts on fewer rounds than the total


def _gained(part: str, short: str) -> str:
    """`SG: Putting`, `Average SG Putts` and Data Golf's `putt_true`, but not a season's `Total SG: Putting`."""
    return f"(avg|average)?(sg|strokesgained)({part})(avg|average|perround)? ({short})(true)?"


STATISTICS = Form(
    "golfer statistics",
    ("golfer", *GAINS),
    ("drive_yards", "fairways_pct"),
    ("drive_metres", "sg_total", "sg_t2g", "round", *NAME_PARTS),
    headings={
        "golfer": GOLFER_HEADINGS,
        "sg_tee": _gained("ott|off(the)?tee|tee|driving", "ott|offthetee"),
        "sg_approach": _gained("app|apr|appr|approach((the|to|tothe)?green)?", "app|approach"),
        "sg_around": _gained("arg|atg|around((the)?green)?", "arg|aroundthegreen"),
        "sg_putting": _gained("putt(s|ing)?|p", "putt"),
        "sg_t2g": _gained("t2g|ttg|teetogreen", "t2g"),
        "round": "round(no|nr|num|number)",
        "sg_total": _gained("total|tot", "totaltrue"),
        "drive_yards": "(avg|average)?(drive|driving|drv)(dist(ance)?|yards|yds)(avg|yards|yds)? ddis (avg)?distance",
        "drive_metres": "(drive|driving)(dist(ance)?)?(m|met(re|er)s)",
        "fairways_pct": "(drive|driving|drv)acc(uracy)?(pct|percent(age)?)? dacc "
        "fairways?(hit)?(pct|percent(age)?) fairways?(hit)? fir accuracy",
        **NAME_PARTS,
    },
    lacks=lambda found: (
        ([] if "golfer" in found or set(NAME_PARTS) <= set(found) else ["golfer"])
        + [column for column in GAINS if column not in found and not (column == "sg_tee" and "sg_t2g" in found)]
    ),
    prepare=join_names,
    takes_picks=True,
)


def _drive(text: str) -> float:
    return typed.decimal(text.removesuffix("yds").removesuffix("yards").strip(), *DRIVE_YARDS)


def _mostly(table: Table, column: str, fits: Callable[[str], bool]) -> bool:
    def passes(text: str) -> bool:
        try:
            return fits(text)
        except InputError:
            return False

    texts = [text for row in table.rows if not typed.is_nothing(text := row.text(column))]
    return 4 * sum(map(passes, texts)) >= 3 * len(texts)


def _ignore_relative_driving(table: Table) -> None:
    """Data Golf gives driving as a difference from the field, under headings that others use for the real thing."""
    tests: dict[str, Callable[[str], bool]] = {
        "drive_yards": lambda text: bool(_drive(text)),
        "fairways_pct": lambda text: typed.percent(text) >= LEAST_FAIRWAYS,
    }
    chosen = {header_key(pick.heading) for pick in table.account.picks}
    for (column, fits), unit in zip(tests.items(), ("a drive's yards", "a share of fairways")):
        guessed = table.has(column) and header_key(table.title(column)) not in (header_key(column), *chosen)
        if guessed and not _mostly(table, column, fits):
            table.ignore(column, f"not {unit}, and perhaps relative to the field")
    if table.has("drive_yards"):
        table.ignore("drive_metres")


def _golfer(row: Row) -> GolferStatistics | None:
    name = row.read("golfer", typed.name)
    columns = ("sg_tee" if row.table.has("sg_tee") else "sg_t2g", *GAINS[1:])
    tee, approach, around, putting = (row.read(column, typed.decimal, -99, 99) or 0.0 for column in columns)
    if "sg_t2g" in columns:  # from tee to green is all but the putting
        tee -= approach + around
    yards = row.read_optional("drive_yards", _drive)
    if metres := row.read_optional("drive_metres", typed.decimal, *DRIVE_YARDS):
        yards = metres * YARDS_IN_A_METRE
    fairways = row.read_optional("fairways_pct", typed.percent)
    if name is None:
        return None
    return GolferStatistics(first_name_first(name), tee, approach, around, putting, yards, fairways, row.number)


def _misses_its_total(row: Row, golfer: GolferStatistics) -> bool:
    try:
        return abs(typed.decimal(row.text("sg_total"), -999, 999) - golfer.total) > TOTAL_ALLOWED
    except InputError:
        return False


def _averaged(rounds: Sequence[GolferStatistics]) -> GolferStatistics:
    """Each figure over the rounds that have it."""
    means: dict[str, Any] = {}
    for figure in ("tee", "approach", "around", "putting", "drive_yards", "fairways_pct"):
        if known := [value for each in rounds if (value := getattr(each, figure)) is not None]:
            means[figure] = statistics.fmean(known)
    return replace(rounds[0], **means)


def _choose_rows(table: Table) -> None:
    table.keep(lambda row: not all(typed.is_nothing(row.text(column)) for column in GAINS), "no strokes gained")
    table.keep(lambda row: not is_headed(row.text("golfer"), "(pga)?(tour|field)(average|avg)"), "not a golfer")
    if table.has("sg_tee"):
        table.ignore("sg_t2g")
    names = {name_key(row.text("golfer")) for row in table.rows}
    if len(names) == len(table.rows):
        table.ignore("round")
    if not table.has("round") and (
        way_out := telling_apart(table, table.rows, lambda row: name_key(row.text("golfer")))
    ):
        raise table.refusal("golfers are repeated, as in a file of several seasons or events", way_out)
    if not 1 <= len(names) <= limits.GOLFERS:
        raise table.refusal(f"{len(names):,} golfers are outside the limit of 1 to {limits.GOLFERS:,} golfers")


def read_statistics(table: Table) -> tuple[GolferStatistics, ...]:
    _choose_rows(table)
    _ignore_relative_driving(table)
    by_golfer: dict[str, list[GolferStatistics]] = {}
    for row in table.rows:
        if (golfer := _golfer(row)) is None:
            continue
        (rows := by_golfer.setdefault(name_key(golfer.name), [])).append(golfer)
        if len(rows) > 1 and not table.has("round"):
            row.fault(f"{quoted(golfer.name)} is repeated: it is also in row {rows[0].row}", "golfer")
        if _misses_its_total(row, golfer):
            cause = f"{quoted(row.text('sg_total'))} is not the sum of its parts, which is {golfer.total:.2f}"
            row.fault(cause, "sg_total", [Pick("column", table.title("sg_total"), "")])
    return tuple(map(_averaged, by_golfer.values()))


def load_statistics(source: TableLike, log: Log | None = None, picks: Picks = NO_PICKS) -> Statistics:
    place = source_of("statistics", source)
    table = read_table(place, STATISTICS, log=log, picks=picks)
    golfers = read_statistics(table)
    table.log.faults.raise_any()
    given_as, name = (str(source), place.stem) if isinstance(place, Path) else (table.file, "golfers from statistics")
    return Statistics(table.origin, given_as, name, golfers)
