"""Golfers' statistics, from tables headed as we, the PGA Tour, ESPN or Data Golf head them."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.names import first_name_first, name_key
from quickplay_sim.domain.records import GolferStatistics, Statistics
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, NAME_PARTS, Form, header_key, matches
from quickplay_sim.files.reading.holes import YARDS_IN_A_METRE
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.ways_out import keeping_one_table
from quickplay_sim.files.sources import TableLike, source_of

GAINS = ("sg_tee", "sg_approach", "sg_around", "sg_putting")
DRIVE_YARDS = (100, 450)
LEAST_FAIRWAYS = 20  # percent: a column with less is a difference from the field
TOTAL_ALLOWED = 0.25  # tours measure the parts on fewer rounds than the total


def _gained(part: str, short: str) -> str:
    """Match `SG: Putting`, `Average SG Putts` and Data Golf's `putt_true`, but not a season's `Total SG: Putting`."""
    return f"(avg|average)?(sg|strokesgained)({part})(avg|average|perround)? ({short})(true)?"


STATISTICS = Form(
    "golfer statistics",
    required=("golfer", *GAINS),
    optional=("drive_yards", "fairways_pct"),
    extra=("drive_metres", "sg_total", "sg_t2g", "round", *NAME_PARTS),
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
    substitutes={"golfer": NAME_PARTS, "sg_tee": ["sg_t2g"]},
    prepare=Table.join_names,
    takes_picks=True,
)


def _drive(text: str) -> float:
    return typed.decimal(text.removesuffix("yds").removesuffix("yards").strip(), *DRIVE_YARDS)


def _metres(text: str) -> float:
    return typed.decimal(text.removesuffix("m").strip(), *DRIVE_YARDS)


def _ignore_if_relative(table: Table, column: str, what: str, fits: Callable[[str], object]) -> None:
    """Ignore driving that is a difference from the field, which Data Golf heads as others head the real thing."""
    certain = {header_key(column), *(header_key(pick.heading) for pick in table.account.picks)}
    if table.has(column) and header_key(table.title(column)) not in certain:
        texts = [text for row in table.rows if not typed.is_nothing(text := row.text(column))]
        if sum(bool(typed.parsed_or_none(fits, text)) for text in texts) < 0.75 * len(texts):
            table.ignore(column, f"not {what}, and perhaps relative to the field")


def choose_driving(table: Table) -> None:
    _ignore_if_relative(table, "drive_yards", "a drive's yards", _drive)
    _ignore_if_relative(table, "fairways_pct", "a share of fairways", lambda pct: typed.percent(pct) >= LEAST_FAIRWAYS)
    if table.has("drive_yards"):
        table.ignore("drive_metres")


def driving(row: Row) -> tuple[float | None, float | None]:
    """Return a golfer's yards and percentage of fairways, where the row has them."""
    yards = row.read_optional("drive_yards", _drive)
    if metres := row.read_optional("drive_metres", _metres):
        yards = metres * YARDS_IN_A_METRE
    return yards, row.read_optional("fairways_pct", typed.percent)


def _golfer(row: Row) -> GolferStatistics | None:
    name = row.read("golfer", typed.name)
    columns = ("sg_tee" if row.table.has("sg_tee") else "sg_t2g", *GAINS[1:])
    tee, approach, around, putting = (row.read(column, typed.decimal, -99, 99) or 0.0 for column in columns)
    if "sg_t2g" in columns:  # from tee to green is all but the putting
        tee -= approach + around
    yards, fairways = driving(row)
    if name is None:
        return None
    return GolferStatistics(first_name_first(name), tee, approach, around, putting, yards, fairways, row.number)


def _averaged(rounds: Sequence[GolferStatistics]) -> GolferStatistics:
    """Average each figure over the rounds that have it."""
    means: dict[str, Any] = {}
    for figure in ("tee", "approach", "around", "putting", "drive_yards", "fairways_pct"):
        if known := [value for each in rounds if (value := getattr(each, figure)) is not None]:
            means[figure] = statistics.fmean(known)
    return replace(rounds[0], **means)


def _choose_rows(table: Table) -> None:
    table.keep(lambda row: not all(map(typed.is_nothing, row.texts(GAINS))), "no strokes gained")
    table.keep(lambda row: not matches(row.text("golfer"), "(pga)?(tour|field)(average|avg)"), "not a golfer")
    names = {name_key(row.text("golfer")) for row in table.rows}
    if len(names) == len(table.rows):
        table.ignore("round")
    if not table.has("round") and (way_out := keeping_one_table(table, lambda row: name_key(row.text("golfer")))):
        raise table.refusal("golfers are repeated, as in a file of several seasons or events", way_out)
    if not 1 <= len(names) <= limits.GOLFERS:
        raise table.refusal(f"{len(names):,} golfers are outside the limit of 1 to {limits.GOLFERS:,} golfers")


def read_statistics(table: Table) -> tuple[GolferStatistics, ...]:
    if table.has("sg_tee"):
        table.ignore("sg_t2g")
    _choose_rows(table)
    choose_driving(table)
    by_golfer: dict[str, list[GolferStatistics]] = {}
    for row in table.rows:
        if (golfer := _golfer(row)) is None:
            continue
        rounds = by_golfer.setdefault(name_key(golfer.name), [])
        if rounds and not table.has("round"):
            row.fault(f"{quoted(golfer.name)} is repeated: it is also in row {rounds[0].row}", "golfer")
        rounds.append(golfer)
        stated = typed.parsed_or_none(typed.decimal, row.text("sg_total"), -999, 999)
        if stated is not None and abs(stated - golfer.total) > TOTAL_ALLOWED:
            cause = f"{quoted(row.text('sg_total'))} is not the sum of its parts, which is {golfer.total:.2f}"
            row.fault(cause, "sg_total", table.leaving_out("sg_total"))
    return tuple(map(_averaged, by_golfer.values()))


def load_statistics(source: TableLike, log: Log | None = None, picks: Picks = NO_PICKS) -> Statistics:
    file = source_of("statistics", source)
    table = read_table(file, STATISTICS, log, picks)
    golfers = read_statistics(table)
    table.log.faults.raise_any()
    if isinstance(file, Path):
        return Statistics(table.origin, str(source), file.stem, golfers)
    return Statistics(table.origin, table.origin.file, "golfers from statistics", golfers)
