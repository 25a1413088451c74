"""Round scores that golfers are built from. They may be of many events and courses."""

from collections.abc import Sequence
from pathlib import Path

from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.files.reading.finding import FoundTable, find_in_each
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.reader import find_tables
from quickplay_sim.files.reading.scores.forms import ROUND_TOTALS
from quickplay_sim.files.reading.scores.loading import FOR_NO_COURSE, RECORDED, load_scorecards
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.statistics import GAINS, STATISTICS
from quickplay_sim.files.sources import TableLike, source_of

_ROUNDS = [form for form in RECORDED if form.holds_rounds]


def _find(source: Path | Sheet, forms: Sequence[Form], picks: Picks) -> list[FoundTable]:
    return find_in_each(picks.sheets_among(read_sheets(source)), forms, picks)


def holds_results(source: TableLike, picks: Picks) -> bool:
    """Return whether a table is results and not statistics. Strokes gained make it statistics, even beside scores."""
    file = source_of("rounds", source)
    statistics = _find(file, [STATISTICS], picks)
    if any(not each.missing for each in statistics):
        return False
    has_gains = any(column in each.columns for each in statistics for column in GAINS)
    return any(not each.missing or (each.required_found > 1 and not has_gains) for each in _find(file, _ROUNDS, picks))


def load_results(source: TableLike, log: Log, picks: Picks) -> tuple[Scorecards, str]:
    """Return the rounds, and a name for the golfers that are built from them."""
    file = source_of("rounds", source)
    if all(each.missing for each in _find(file, _ROUNDS, picks)):
        find_tables(file, [ROUND_TOTALS], log, picks)  # this refuses it, naming what the usual form lacks
    scorecards = load_scorecards(source, log, picks, FOR_NO_COURSE)
    log.remarks[:] = (each for each in log.remarks if each.code != Code.SEVERAL_COURSES)
    return scorecards, file.stem if isinstance(file, Path) else "golfers from results"
