"""What golfers are built from: which kind of table it is, and its rounds, which may be of many events and courses."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.finding import FoundTable, find_in_each
from quickplay_sim.files.reading.forms import Form, matches
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.reader import completing_picks, find_tables
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.forms import BARE_RESULTS, RESULT_TOTALS, RESULTS
from quickplay_sim.files.reading.scores.loading import read_recorded
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.statistics import GAINS, STATISTICS
from quickplay_sim.files.reading.yearbooks import YEARBOOK
from quickplay_sim.files.sources import TableLike, source_of

FOR_BUILDING = ScoresFor(builds_golfers=True)
_NOT_GROSS = "(total)?nett?(score|total)? .*(points|pts|stableford|diff(erential)?)"


class TableKind(Enum):
    ROUNDS = auto()
    STATISTICS = auto()  # strokes gained, by category
    YEARBOOK = auto()


def _whole(sheets: list[Sheet], forms: Sequence[Form], picks: Picks) -> FoundTable | None:
    found = [each for each in find_in_each(sheets, forms, picks) if not each.missing]
    return min(found, key=lambda each: each.sheet.hidden, default=None)


def _has_no_labels(found: FoundTable) -> bool:
    """Return whether all that stands to the left of the holes is a column of ours, and none is of names."""
    if "h1" not in found.columns or "golfer" in found.columns:
        return False
    return all(map(found.form.column_for, found.header[: found.columns["h1"][0]]))


def rounds_in(sheets: list[Sheet], picks: Picks) -> tuple[FoundTable | None, Sequence[Form]]:
    """Return a table of rounds, if there is one, and the forms to read it by. One with names and days comes first."""
    usual = _whole(sheets, RESULTS, picks)
    if usual and not usual.layout:
        return usual, RESULTS
    bare = _whole(sheets, BARE_RESULTS, picks)
    is_a_header = bare and (len(bare.columns) > 1 or any(bare.rows_below()))  # and not a last row named Total
    if bare and is_a_header and (not usual or _has_no_labels(bare)):
        return bare, BARE_RESULTS
    return usual, RESULTS


def _is_a_season(yearbook: FoundTable, scores: FoundTable) -> bool:
    """Return whether a table with a score and no days is a yearbook: the score is a season's, or is a row's label."""
    has_season = any(column in yearbook.columns for column in ("average", "sg_total", "rounds"))
    return has_season or (yearbook.sheet == scores.sheet and yearbook.header_row < scores.header_row)


def _has_other_scores(found: FoundTable) -> bool:
    return any(matches(title, _NOT_GROSS) for title in found.header)


def _refusal(found: FoundTable) -> InputError:
    cause = (
        f"golfers cannot be built from the columns {quoted(', '.join(found.header))}: they need rounds (golfer, date, "
        f"gross score), or golfer with one of handicap, average and sg_total, or golfer with {', '.join(GAINS)}"
    )
    has_no_gross = _has_other_scores(found)
    if has_no_gross:
        cause += ". Net scores, points and differentials are not gross scores"
    way_out = () if has_no_gross else tuple(completing_picks(found))
    return InputError(Fault(cause, found.sheet.file, found.header_row, way_out=way_out))


def table_kind(source: TableLike, picks: Picks) -> TableKind:
    """Return what golfers would be built from, or refuse the table."""
    return kind_of(read_sheets(source_of("rounds", source)), picks)


def kind_of(sheets: list[Sheet], picks: Picks) -> TableKind:
    """Return what kind of table some sheets hold. Strokes gained win, even beside scores."""
    statistics = find_in_each(sheets, [STATISTICS], picks)
    if not statistics or any(not each.missing for each in statistics):
        return TableKind.STATISTICS
    gains = max(sum(column in each.columns for column in GAINS) for each in statistics)
    rounds, forms = rounds_in(sheets, picks)
    if rounds and forms is RESULTS:
        return TableKind.ROUNDS
    yearbook = _whole(sheets, [YEARBOOK], picks)
    if yearbook and gains < len(GAINS) - 1 and (not rounds or _is_a_season(yearbook, rounds)):
        return TableKind.YEARBOOK
    if rounds and (not gains or "date" in rounds.columns):
        return TableKind.ROUNDS
    if gains:  # reading it names what it lacks
        return TableKind.STATISTICS
    if any(each.required_found > 1 and not _has_other_scores(each) for each in find_in_each(sheets, RESULTS, picks)):
        return TableKind.ROUNDS
    nearest = [*find_in_each(sheets, [YEARBOOK], picks), *find_in_each(sheets, [RESULT_TOTALS], picks)]
    raise _refusal(max(nearest, key=lambda each: each.required_found))


def load_results(source: TableLike, log: Log, picks: Picks) -> tuple[Scorecards, str]:
    """Return the rounds, and a name for the golfers that are built from them."""
    file = source_of("rounds", source)
    rounds, forms = rounds_in(read_sheets(file), picks)
    if rounds is None:
        forms = [RESULT_TOTALS]  # this refuses it, naming what the usual form lacks
    scorecards = log.faults.gather(read_recorded, find_tables(file, forms, log, picks), log, picks, FOR_BUILDING)
    log.faults.raise_any()
    assert isinstance(scorecards, Scorecards)
    log.remarks[:] = (each for each in log.remarks if each.code != Code.SEVERAL_COURSES)
    return scorecards, file.stem if isinstance(file, Path) else "golfers from results"
