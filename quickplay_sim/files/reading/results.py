"""Round scores that golfers are built from. They may be of many events and courses."""

from collections.abc import Sequence
from pathlib import Path

from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.files.reading.finding import Found, find_table
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.reader import asked_sheets, find_tables
from quickplay_sim.files.reading.scores.forms import (
    HOLE_BY_HOLE,
    PRINTED_SCORECARDS,
    ROUND_COLUMNS,
    ROUND_TOTALS,
    SCORECARDS,
)
from quickplay_sim.files.reading.scores.loading import FOR_NO_COURSE, load_scorecards
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.statistics import GAINS, STATISTICS
from quickplay_sim.files.sources import TableLike, source_of

_ROUNDS = (SCORECARDS, HOLE_BY_HOLE, ROUND_COLUMNS, ROUND_TOTALS, PRINTED_SCORECARDS)


def _found(place: Path | Sheet, forms: Sequence[Form], picks: Picks) -> list[Found]:
    sheets = asked_sheets(read_sheets(place), picks, "")
    return list(filter(None, (find_table(sheet, forms, picks) for sheet in sheets)))


def holds_results(source: TableLike, picks: Picks) -> bool:
    """And not statistics. A table with strokes gained is taken as those, even if it has scores too."""
    place = source_of("rounds", source)
    statistics, results = _found(place, [STATISTICS], picks), _found(place, _ROUNDS, picks)
    if any(not each.missing for each in statistics):
        return False
    has_gains = any(column in each.columns for each in statistics for column in GAINS)
    return any(not each.missing or (each.required_found > 1 and not has_gains) for each in results)


def load_results(source: TableLike, log: Log, picks: Picks) -> tuple[Scorecards, str]:
    """And a name for the golfers that are built from them."""
    place = source_of("rounds", source)
    if all(each.missing for each in _found(place, _ROUNDS, picks)):
        find_tables(place, [ROUND_TOTALS], log, picks)  # refuses it, by what the usual form lacks
    scorecards = load_scorecards(source, log, picks, FOR_NO_COURSE)
    log.remarks[:] = (each for each in log.remarks if each.code != Code.SEVERAL_COURSES)
    return scorecards, place.stem if isinstance(place, Path) else "golfers from results"
