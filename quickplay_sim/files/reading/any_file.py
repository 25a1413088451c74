"""Reading a file of unknown kind, and the result that says how it was read and what is wrong."""

import contextlib
from dataclasses import field, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import pandas as pd

from quickplay_sim.domain import typed
from quickplay_sim.domain.coverage import gaps
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.domain.shot_paths import golfers_faults
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.conditions import CONDITIONS, read_conditions
from quickplay_sim.files.reading.course import FITTED_TO, draft_course, read_averages, read_holes
from quickplay_sim.files.reading.course_tables import course_tables, is_course_table
from quickplay_sim.files.reading.fields import FIELD, entrants_cards, read_entrants
from quickplay_sim.files.reading.finding import FoundTable, find_table, find_whole_table
from quickplay_sim.files.reading.forms import Form, header_key
from quickplay_sim.files.reading.golfers import GOLFER_CARDS, cards_in, sound_golfers
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS, read_hole_cards
from quickplay_sim.files.reading.holes import HOLES
from quickplay_sim.files.reading.indexes import HANDICAP_HEADINGS
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.reader import completing_picks, file_name, find_tables, read_table
from quickplay_sim.files.reading.schedules import PRIZES, SCHEDULE, read_prizes, read_schedule
from quickplay_sim.files.reading.scores.builder import ScoresFor
from quickplay_sim.files.reading.scores.forms import PRINTED_SCORECARDS, RECORDED, WITH_HANDICAPS
from quickplay_sim.files.reading.scores.hole_figures import HOLE_AVERAGES, HOLES_WITH_AN_AVERAGE
from quickplay_sim.files.reading.scores.loading import has_rounds, read_recorded
from quickplay_sim.files.reading.scores.results import FOR_BUILDING, TableKind, kind_of, rounds_in
from quickplay_sim.files.reading.scores.round_average import take_round_averages
from quickplay_sim.files.reading.sheets import Sheet, is_folder, read_sheets, table_files
from quickplay_sim.files.reading.shots import SHOTS, holds_a_game, read_shots
from quickplay_sim.files.reading.statistics import STATISTICS, read_statistics
from quickplay_sim.files.reading.yearbooks import YEARBOOK, read_yearbook

# A header that would do for two of these is taken as the first.
_FORMS = (HOLE_CARDS, CONDITIONS, FITTED_TO, STATISTICS, *RECORDED, HOLES)
_KINDS = dict.fromkeys(
    form.name for form in (GOLFER_CARDS, *_FORMS, SHOTS, YEARBOOK, SCHEDULE, PRIZES, FIELD) if form is not FITTED_TO
)


class ValidateResult(Result):
    """This lists all that is wrong with a course and its golfers' cards, or with one file and how it was read.

    Attributes
    ----------
    valid : bool
    faults : tuple
        As on `InputError`.
    kind : str or None
        Such as ``"scorecards"``.
    layout : str or None
        Such as ``"holes across the top"``. A plain table has none.
    rows : int
        How many of the file's rows were used.
    used : dict
        Our columns, by the file's headings.
    ignored : list of str
        Columns and sheets.
    left_out : list of dict
        Each has a ``row`` and a ``cause``.
    tees, rating, slope
        As on `Course`, for a file that holds a course or its holes.
    average : float or None
        The scoring average that a scorecard gives for the round alone.
    """

    view_name = "validate"
    inputs: Inputs = field(default_factory=Inputs)
    golfer_count: int = 0
    hole_count: int = 0
    faults: tuple[Fault, ...] = ()
    file: str | None = None  # this and the rest say how one file was read
    kind: str | None = None
    layout: str | None = None
    rows: int = 0
    names: list[str] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    left_out: list[dict[str, Any]] = field(default_factory=list)
    title: str = ""  # a course's own
    tees: str = ""
    rating: float | None = None
    slope: int | None = None
    is_for_building: bool = False  # it was read as `build golfers` reads it
    average: float | None = None

    @property
    def valid(self) -> bool:
        return not self.faults

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | {"golfer_count": self.golfer_count, "hole_count": self.hole_count}

    def _found(self) -> dict[str, Any]:
        keys = self._fault_keys()
        faults = [{key: getattr(each, key) for key in keys} | {"cause": each.cause_with_flags} for each in self.faults]
        of_a_file = ("file", "kind", "layout", "rows", "names", "used", "ignored", "left_out") if self.file else ()
        of_a_course = [key for key in ("tees", "rating", "slope", "average") if getattr(self, key)]
        return {"valid": self.valid, "faults": faults} | {key: getattr(self, key) for key in (*of_a_file, *of_a_course)}

    def _fault_keys(self) -> list[str]:
        keys = ["cause", "file", "row", "column", "cell"]
        return [*keys, "index"] if any(fault.index for fault in self.faults) else keys

    def to_frame(self) -> pd.DataFrame:
        """Return the faults, one to a row."""
        return pd.DataFrame(self._found()["faults"], columns=self._fault_keys()).astype({"row": "Int64"})


def _golfers(source: Path | Sheet, log: Log, use: ScoresFor) -> ValidateResult:
    golfers = sound_golfers("", [source] if isinstance(source, Sheet) else source, log)
    course = use.course
    faults = gaps(course.name, course.holes, golfers, course.cards_file) if golfers and course else []
    return ValidateResult(kind=GOLFER_CARDS.name, names=list(golfers.names) if golfers else [], faults=tuple(faults))


def _course(path: Path, log: Log, picks: Picks, use: ScoresFor) -> ValidateResult:
    draft = draft_course(course_tables(path), log, picks)
    faults = gaps(draft.name, draft.holes, use.golfers, draft.cards_file) if use.golfers else []
    return ValidateResult(
        kind="course", hole_count=len(draft.holes), faults=tuple(faults), title=draft.title, **draft.ratings._asdict()
    )


def _shots(sheet: Sheet, log: Log, use: ScoresFor) -> ValidateResult:
    """Read a shots table alone. With no course, it is for the holes that it names, and its letters are not judged."""
    course = use.course
    numbers = course.numbers if course else None
    by_hole = log.faults.gather(read_shots, sheet, log, numbers, course.conditions if course else None) or {}
    for fault in golfers_faults(by_hole, use.golfers, sheet.file) if use.golfers else ():
        log.faults.add(fault)
    return ValidateResult(kind=SHOTS.name, hole_count=len(by_hole))


def _holes(source: Path | Sheet, log: Log, picks: Picks) -> ValidateResult:
    rows, ratings = read_holes(source, HOLES_WITH_AN_AVERAGE, log, picks)
    averages = read_averages(rows[0].row.table, rows, to_design=True) if rows else None
    average = averages.total if averages else None
    return ValidateResult(kind=HOLES.name, hole_count=len(rows), average=average, **ratings._asdict())


def _scores(source: Path | Sheet, log: Log, picks: Picks, use: ScoresFor) -> ValidateResult:
    forms: tuple[Form, ...] = RECORDED
    if any(pick.value in HANDICAP_HEADINGS for pick in picks.columns):  # as a net bet or event reads them
        forms = WITH_HANDICAPS
        use = use._replace(net=True)
    found = find_tables(source, forms, log, picks)
    kind = found[0].form.name
    recorded = read_recorded(found, log, picks, use)
    if not isinstance(recorded, Scorecards):
        return ValidateResult(kind=kind, hole_count=len(recorded.averages))
    names = {name_key(card.golfer): card.golfer for card in recorded.cards}
    notices = recorded.without_cards(use.golfers) if use.golfers else ()
    return ValidateResult(kind=kind, names=list(names.values()), hole_count=recorded.holes, notices=tuple(notices))


def _read_as(form: Form, source: Path | Sheet, log: Log, picks: Picks, use: ScoresFor) -> ValidateResult:
    """Read a file as one form. Names and letters are judged only against the golfers and course in `use`."""
    if form is GOLFER_CARDS:
        return _golfers(source, log, use)
    if form in RECORDED:
        return _scores(source, log, picks, use)
    if form is FIELD:
        entrants = read_entrants(source, log, picks)
        if use.golfers:
            entrants_cards(entrants, use.golfers, {})
        return ValidateResult(kind=form.name, names=[entrant.name for entrant in entrants])
    if form is SCHEDULE:
        events = read_schedule(source, use.golfers, log, picks).events
        return ValidateResult(kind=form.name, names=[name for event in events for name in event.field])
    if form is PRIZES:
        read_prizes(source, log)
        return ValidateResult(kind=form.name)
    if form is HOLES:
        return _holes(source, log, picks)
    table = read_table(source, form, log, picks)
    if form is STATISTICS:
        return ValidateResult(kind=form.name, names=[golfer.name for golfer in read_statistics(table)])
    if form is HOLE_CARDS:
        pars = {hole.number: hole.par for hole in use.course.holes} if use.course else {}
        cards = read_hole_cards([table], pars, use.course.conditions if use.course else None)
        return ValidateResult(kind=form.name, hole_count=len(cards))
    if form is CONDITIONS:
        read_conditions(table)
    return ValidateResult(kind=form.name)


def _season_table(sheet: Sheet, picks: Picks) -> FoundTable | None:
    """Find entrants, a schedule or prizes. Faulty scores look like entrants, but have other columns and no card."""
    entrants = find_whole_table(sheet, [FIELD], picks)
    if entrants and ("plays as" in entrants.columns or all(map(FIELD.column_for, filter(None, entrants.header)))):
        return entrants
    found = find_whole_table(sheet, [SCHEDULE, PRIZES], picks)
    if found and any(FIELD.column_for(title) and not found.form.column_for(title) for title in found.header):
        return None
    return found


def _has_a_rounds_average(found: FoundTable) -> bool:
    """Return whether a table gives an average for the round in place of some or all of its holes' own."""
    trial = Log()
    rows, _ = trial.faults.gather(read_holes, found.sheet, HOLES_WITH_AN_AVERAGE, trial, Picks()) or ([], None)
    is_stated = bool(rows and take_round_averages(rows[0].row.table, rows))
    return is_stated and any(typed.is_nothing(each.row.text("average")) for each in rows)


def _by_its_header(sheet: Sheet, picks: Picks) -> FoundTable | None:
    found = cards_in(sheet) or find_table(sheet, _FORMS, picks)
    if found is None:
        return None
    if found.missing:
        return _season_table(sheet, picks) or found
    if found.layout and found.form in RECORDED and not has_rounds(found):
        return find_whole_table(sheet, [HOLES], picks) or found
    if found.form is HOLE_AVERAGES and _has_a_rounds_average(found):
        return find_whole_table(sheet, [HOLES], picks) or found
    if found.form is HOLES:  # golfers' scores may stand beside the pars
        scores = find_table(sheet, [PRINTED_SCORECARDS], picks)
        return scores if scores and has_rounds(scores) else found
    return found


def _fits(found: FoundTable, picks: Picks) -> bool:
    return len(picks.chosen(found.form, found.header)) == len(picks.columns)


def identify(sheet: Sheet, picks: Picks) -> FoundTable | None:
    """Find a sheet's table, of any kind. One that could be scores or holes is holes if the chosen columns say so."""
    found = _by_its_header(sheet, picks)
    if found and found.form in RECORDED and not _fits(found, picks):
        holes = find_whole_table(sheet, [HOLES], picks)
        if holes and _fits(holes, picks):
            return holes
    return found


def _is_only_misspelled(found: FoundTable) -> bool:
    """Return whether some of a table's own headings are close to the columns that it lacks."""
    picks = completing_picks(found)
    likenesses = (SequenceMatcher(None, header_key(pick.heading), header_key(pick.value)).ratio() for pick in picks)
    return all(pick.heading in found.header for pick in picks) and min(likenesses, default=0) >= 0.75


def _likeliest_form(sheets: list[Sheet], picks: Picks) -> tuple[Form, int]:
    """Return the form that a file is likeliest to hold, and how many of its sheets are of that form."""
    found = [each for sheet in sheets if (each := identify(sheet, picks))]
    if not found:
        raise InputError(Fault("the file is empty", sheets[0].file))
    if whole := [each for each in found if not each.missing]:
        best = min(whole, key=lambda each: each.sheet.hidden)
    else:
        best = min(found, key=lambda each: (each.sheet.hidden, -each.required_found))
    if not best.is_meant and not _is_only_misspelled(best):
        cause = f"{quoted(', '.join(best.header))} does not head any table that we read: {listed(_KINDS)}"
        raise InputError(Fault(cause, best.sheet.file, best.header_row))
    return best.form, sum(each.form is best.form for each in found)


def _has_cards_with_pars(sheet: Sheet) -> bool:
    found = find_whole_table(sheet, [HOLE_CARDS])
    return found is not None and "par" in found.columns


def _for_building(source: Path | Sheet, sheets: list[Sheet], log: Log, picks: Picks) -> ValidateResult | None:
    """Read a table that only `build golfers` takes, or rounds with ratings, which only it uses."""
    kind = None
    with contextlib.suppress(InputError):
        kind = kind_of(sheets, picks)
    whole = [found for sheet in sheets if (found := identify(sheet, picks)) and not found.missing]
    are_only_names = all(found.form is FIELD and not {"plays as", "event"} & set(found.columns) for found in whole)
    if kind is TableKind.YEARBOOK and are_only_names:
        entries = log.faults.gather(lambda: read_yearbook(read_table(source, YEARBOOK, log, picks))) or ()
        return ValidateResult(kind=YEARBOOK.name, names=[entry.name for entry in entries if entry.name])
    rounds, forms = rounds_in(sheets, picks) if kind is TableKind.ROUNDS else (None, ())
    if not rounds or not all(found.form.holds_rounds for found in whole):
        return None
    is_one_persons = not whole and not {"golfer", "first name"} & set(rounds.columns)
    if not (is_one_persons or {"rating", "slope"} & set(rounds.columns)):
        return None
    read = log.faults.gather(lambda: read_recorded(find_tables(source, forms, log, picks), log, picks, FOR_BUILDING))
    if not isinstance(read, Scorecards):
        return ValidateResult(kind=rounds.form.name)
    return ValidateResult(kind=rounds.form.name, names=[card.golfer for card in read.cards], hole_count=read.holes)


def _read(source: Path | Sheet, log: Log, picks: Picks, use: ScoresFor) -> ValidateResult:
    if isinstance(source, Path) and is_folder(source):
        stems = [file.stem for file in table_files(source)]
        is_course = any(is_course_table(stem) or stem.lower().startswith("hole") for stem in stems)
        return _course(source, log, picks, use) if is_course else _golfers(source, log, use)
    sheets = picks.sheets_among(read_sheets(source))
    if isinstance(source, Path) and len(sheets) == 1 and _has_cards_with_pars(sheets[0]):
        return _course(source, log, picks, use)
    if len(sheets) == 1 and holds_a_game(sheets[0]):
        return _shots(sheets[0], log, use)
    if not (use.course or use.golfers) and (for_building := _for_building(source, sheets, log, picks)):
        return replace(for_building, is_for_building=True)
    form, count = _likeliest_form(sheets, picks)
    if isinstance(source, Path) and len(sheets) > 1:
        has_cards = form is HOLE_CARDS and (count > 1 or _has_cards_with_pars(sheets[0]))
        if has_cards or any(is_course_table(sheet.title) for sheet in sheets):
            return _course(source, log, picks, use)
    return log.faults.gather(_read_as, form, source, log, picks, use) or ValidateResult(kind=form.name)


def read_any(source: Path | Sheet, log: Log, picks: Picks, use: ScoresFor) -> ValidateResult:
    """Read a file or a folder as whatever it holds. The result's faults are only those that the log does not have."""
    result = log.faults.gather(_read, source, log, picks, use) or ValidateResult()
    if not log.faults and set(picks) - log.picks_used():
        cause = f"columns and rows can be chosen for scores, statistics and holes, and not {result.kind}"
        log.faults.add(Fault(cause))
    used: dict[str, str] = {}
    ignored: list[str] = []
    left_out: list[dict[str, object]] = []
    for account in log.accounts:
        used |= {account.titles.get(index, ours): ours for index, ours in sorted(account.used.items())}
        ignored += account.ignored.values()
        causes = {row: "text outside the table" for row, _ in account.loose if row not in account.rows}
        causes |= account.left_out
        sheet = {"sheet": account.where.sheet or account.where.file} if len(log.accounts) > 1 else {}
        left_out += ({"row": row, "cause": causes[row], **sheet} for row in sorted(causes))
    ignored += (part.name for parts in log.unused().values() for part in parts if part.noun in ("sheet", "file"))
    return replace(
        result,
        file=file_name(source),
        golfer_count=len(set(result.names)),
        names=list(dict.fromkeys(result.names)),
        layout=next((account.layout for account in log.accounts if account.layout), None),
        rows=sum(len(account.rows) for account in log.accounts),
        used=used,
        ignored=list(dict.fromkeys(ignored)),
        left_out=left_out,
    )
