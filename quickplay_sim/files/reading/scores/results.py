"""Round scores that golfers are built from. They may be of many events and courses."""

from enum import Enum, auto
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.finding import find_in_each
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.reader import completing_picks, find_tables
from quickplay_sim.files.reading.scores.forms import RECORDED, ROUND_TOTALS
from quickplay_sim.files.reading.scores.loading import FOR_NO_COURSE, load_scorecards
from quickplay_sim.files.reading.sheets import read_sheets
from quickplay_sim.files.reading.statistics import GAINS, STATISTICS
from quickplay_sim.files.reading.yearbooks import YEARBOOK
from quickplay_sim.files.sources import TableLike, source_of

_ROUNDS = [form for form in RECORDED if form.holds_rounds]


class TableKind(Enum):
    ROUNDS = auto()
    STATISTICS = auto()  # strokes gained, by category
    YEARBOOK = auto()


def table_kind(source: TableLike, picks: Picks) -> TableKind:
    """Return what golfers would be built from, or refuse the table. Strokes gained win, even beside scores."""
    sheets = read_sheets(source_of("rounds", source))
    statistics = find_in_each(sheets, [STATISTICS], picks)
    if any(not each.missing for each in statistics):
        return TableKind.STATISTICS
    rounds = find_in_each(sheets, _ROUNDS, picks)
    if any(not each.missing for each in rounds):
        return TableKind.ROUNDS
    gains = max((sum(column in each.columns for column in GAINS) for each in statistics), default=0)
    yearbooks = find_in_each(sheets, [YEARBOOK], picks)
    if gains < len(GAINS) - 1 and any(not each.missing for each in yearbooks):
        return TableKind.YEARBOOK
    if gains or not yearbooks:  # reading it names what it lacks
        return TableKind.STATISTICS
    if any(each.required_found > 1 for each in rounds):
        return TableKind.ROUNDS
    found = max(yearbooks, key=lambda each: each.required_found)
    cause = (
        f"golfers cannot be built from the columns {quoted(', '.join(found.header))}: they need rounds (golfer, "
        f"date, score), or golfer with one of handicap, average and sg_total, or golfer with {', '.join(GAINS)}"
    )
    raise InputError(Fault(cause, found.sheet.file, found.header_row, way_out=tuple(completing_picks(found))))


def holds_results(source: TableLike, picks: Picks) -> bool:
    """Return whether a table is results and not statistics. Strokes gained make it statistics, even beside scores."""
    sheets = read_sheets(source_of("rounds", source))
    statistics = find_in_each(sheets, [STATISTICS], picks)
    if any(not each.missing for each in statistics):
        return False
    has_gains = any(column in each.columns for each in statistics for column in GAINS)
    rounds = find_in_each(sheets, _ROUNDS, picks)
    return any(not each.missing or (each.required_found > 1 and not has_gains) for each in rounds)


def load_results(source: TableLike, log: Log, picks: Picks) -> tuple[Scorecards, str]:
    """Return the rounds, and a name for the golfers that are built from them."""
    file = source_of("rounds", source)
    if all(each.missing for each in find_in_each(read_sheets(file), _ROUNDS, picks)):
        find_tables(file, [ROUND_TOTALS], log, picks)  # this refuses it, naming what the usual form lacks
    scorecards = load_scorecards(source, log, picks, FOR_NO_COURSE)
    log.remarks[:] = (each for each in log.remarks if each.code != Code.SEVERAL_COURSES)
    return scorecards, file.stem if isinstance(file, Path) else "golfers from results"
