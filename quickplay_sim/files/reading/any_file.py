"""Reading a file of unknown kind, and giving an account of how it was read."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain.errors import Fault, InputError, Pick
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Scorecards
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.conditions import CONDITIONS, read_conditions
from quickplay_sim.files.reading.course import FITTED_TO, draft_course
from quickplay_sim.files.reading.course_parts import course_tables, is_course_table
from quickplay_sim.files.reading.fields import FIELD, entrants_cards, read_entrants
from quickplay_sim.files.reading.finding import Found, find_table
from quickplay_sim.files.reading.forms import Form, header_key
from quickplay_sim.files.reading.golfers import GOLFER_CARDS, cards_in, sound_golfers
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS, read_hole_cards
from quickplay_sim.files.reading.holes import HOLES, hole_rows, remark_on_doubts
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.reader import asked_sheets, find_tables, guessed_ways_out, read_table
from quickplay_sim.files.reading.schedules import PRIZES, SCHEDULE, read_prizes, read_schedule
from quickplay_sim.files.reading.scores.forms import PRINTED_SCORECARDS
from quickplay_sim.files.reading.scores.loading import RECORDED, has_rounds, read_recorded
from quickplay_sim.files.reading.scores.occasions import Use
from quickplay_sim.files.reading.sheets import Sheet, is_folder, read_sheets, table_files
from quickplay_sim.files.reading.statistics import STATISTICS, read_statistics
from quickplay_sim.files.reading.validation import FileRead

COURSE = "course"
# A header that would do for two of them is taken as the first.
_FORMS = (GOLFER_CARDS, HOLE_CARDS, CONDITIONS, FITTED_TO, STATISTICS, *RECORDED, HOLES)
_SEASON_FORMS = (SCHEDULE, PRIZES, FIELD)


class Read(NamedTuple):
    kind: str | None
    value: object = None
    names: Sequence[str] = ()
    holes: int = 0


def _golfers(source: Path | Sheet, log: Log) -> Read:
    golfers = sound_golfers("", [source] if isinstance(source, Sheet) else source, log)
    return Read(GOLFER_CARDS.name, golfers, names=golfers.names if golfers else ())


def _course(path: Path, log: Log, picks: Picks) -> Read:
    draft = draft_course(course_tables(path), log, picks)
    return Read(COURSE, draft, holes=len(draft.holes))


def _scores(source: Path | Sheet, log: Log, picks: Picks, use: Use) -> Read:
    found = find_tables(source, RECORDED, log, picks)
    recorded = read_recorded(found, log, picks, use)
    if not isinstance(recorded, Scorecards):
        return Read(found[0].form.name, recorded, holes=len(recorded.averages))
    return Read(
        found[0].form.name,
        recorded,
        list({name_key(card.golfer): card.golfer for card in recorded.cards}.values()),
        recorded.holes,
    )


def _of_a_season(source: Path | Sheet, form: Form, log: Log, picks: Picks, use: Use) -> Read:
    """Names are judged only if golfers are given."""
    if form is SCHEDULE:
        events = read_schedule(source, use.golfers, log, picks).events
        return Read(form.name, names=list(dict.fromkeys(name for event in events for name in event.field)))
    if form is PRIZES:
        return Read(form.name, read_prizes(source, log))
    entrants = read_entrants(source, log, picks)
    if use.golfers:
        entrants_cards(entrants, use.golfers, {})
    return Read(form.name, names=list(dict.fromkeys(each.name for each in entrants)))


def _table(source: Path | Sheet, form: Form, log: Log, picks: Picks, use: Use) -> Read:
    if form in _SEASON_FORMS:
        return _of_a_season(source, form, log, picks, use)
    if form is GOLFER_CARDS:
        return _golfers(source, log)
    if form in RECORDED:
        return _scores(source, log, picks, use)
    table = read_table(source, form, log=log, picks=picks)
    if form is STATISTICS:
        return Read(form.name, names=[golfer.name for golfer in read_statistics(table)])
    if form is HOLES:
        rows = hole_rows(table)
        if not log.faults:
            remark_on_doubts(table, rows)
        return Read(form.name, holes=len(rows))
    if form is HOLE_CARDS:  # alone, so its letters are judged only if a course is given
        pars, conditions = {}, None
        if use.course:
            pars, conditions = {hole.number: hole.par for hole in use.course.holes}, use.course.conditions
        return Read(form.name, holes=len(read_hole_cards([table], pars, conditions)))
    if form is CONDITIONS:
        read_conditions(table)
    return Read(form.name)


def _for_a_season(sheet: Sheet, picks: Picks) -> Found | None:
    """Faulty scores could pass for these, so golfers need "plays as" beside them, or nothing unknown."""
    entrants = find_table(sheet, [FIELD], picks)
    if entrants and not entrants.missing:
        is_all_known = all(FIELD.meaning(title) for title in entrants.header if title)
        if is_all_known or "plays as" in entrants.columns:
            return entrants
    found = find_table(sheet, [SCHEDULE, PRIZES], picks)
    if found is None or found.missing:
        return None
    others = (title for title in found.header if not found.form.meaning(title))
    return None if any(FIELD.meaning(title) for title in others) else found


def _by_its_header(sheet: Sheet, picks: Picks) -> Found | None:
    found = cards_in(sheet) or find_table(sheet, _FORMS[1:], picks)
    if found and found.missing:
        found = _for_a_season(sheet, picks) or found
    if found and found.layout and found.form in RECORDED and not has_rounds(found):
        holes = find_table(sheet, [HOLES], picks)
        return holes if holes and not holes.missing else found
    if found and found.form is HOLES and not found.missing:  # golfers' scores may stand beside the pars
        scores = find_table(sheet, [PRINTED_SCORECARDS], picks)
        return scores if scores and has_rounds(scores) else found
    return found


def _fits(found: Found, picks: Picks) -> bool:
    return len(picks.chosen(found.form, found.header)) == len(picks.columns)


def form_of(sheet: Sheet, picks: Picks) -> Found | None:
    """A table that could be scores or holes is holes if the chosen columns say so."""
    found = _by_its_header(sheet, picks)
    if found and found.form in RECORDED and not _fits(found, picks):
        holes = find_table(sheet, [HOLES], picks)
        if holes and not holes.missing and _fits(holes, picks):
            return holes
    return found


def _has_a_way_out(found: Found) -> bool:
    """Whether some of its own headings could be the columns that it lacks."""
    picks = guessed_ways_out(found)
    return bool(picks) and all(pick.heading in found.header and _is_close(pick) for pick in picks)


def _is_close(pick: Pick) -> bool:
    return SequenceMatcher(None, header_key(pick.heading), header_key(pick.value)).ratio() >= 0.75


def _likeliest(sheets: list[Sheet], picks: Picks) -> tuple[Form, int]:
    """And how many of the sheets are of that form."""
    found = [each for sheet in sheets if (each := form_of(sheet, picks))]
    if not found:
        raise InputError(Fault("the file is empty", sheets[0].file))
    best = max(
        found, key=lambda each: (not each.missing, not each.sheet.hidden, each.required_found if each.missing else 0)
    )
    if not best.is_meant and not _has_a_way_out(best):
        kinds = listed(dict.fromkeys(form.name for form in (*_FORMS, *_SEASON_FORMS) if form is not FITTED_TO))
        cause = f"{quoted(', '.join(best.header))} does not head any table that we read: {kinds}"
        raise InputError(Fault(cause, best.sheet.file, best.number))
    return best.form, sum(each.form is best.form for each in found)


def _read(source: Path | Sheet, log: Log, picks: Picks, use: Use) -> Read:
    if isinstance(source, Path) and is_folder(source):
        stems = [file.stem for file in table_files(source)]
        is_course = any(is_course_table(stem) or stem.lower().startswith("hole") for stem in stems)
        return _course(source, log, picks) if is_course else _golfers(source, log)
    sheets = asked_sheets(read_sheets(source), picks, "")
    if isinstance(source, Path) and len(sheets) == 1 and _gives_pars(sheets[0]):  # with its conditions, perhaps
        return _course(source, log, picks)
    form, count = _likeliest(sheets, picks)
    is_named = len(sheets) > 1 and any(is_course_table(sheet.title) for sheet in sheets)
    if isinstance(source, Path) and (is_named or (form is HOLE_CARDS and (count > 1 or _gives_pars(sheets[0])))):
        return _course(source, log, picks)
    return log.faults.gather(partial(_table, source, form, log, picks, use)) or Read(form.name)


def _gives_pars(sheet: Sheet) -> bool:
    found = find_table(sheet, [HOLE_CARDS])
    return found is not None and not found.missing and "par" in found.columns


def read_any(source: Path | Sheet, log: Log, picks: Picks, use: Use) -> Read:
    """All that is wrong goes to the log."""
    read = log.faults.gather(partial(_read, source, log, picks, use)) or Read(None)
    if not log.faults and set(picks) - {pick for account in log.accounts for pick in account.picks}:
        log.faults.add(Fault(f"columns and rows can be chosen for scores, statistics and holes, and not {read.kind}"))
    return read


def account_of(source: Path | Sheet, read: Read, log: Log) -> FileRead:
    accounts = log.accounts
    used = {each.titles.get(place, ours): ours for each in accounts for place, ours in sorted(each.used.items())}
    ignored = [title for each in accounts for title in each.ignored.values()]
    ignored += (part.name for parts in log.unused().values() for part in parts if part.noun in ("sheet", "file"))
    left_out = [
        {"row": row, "cause": cause} | ({"sheet": each.where.sheet or each.where.file} if len(accounts) > 1 else {})
        for each in accounts
        for row, cause in sorted({**dict.fromkeys(dict(each.loose), "text outside the table"), **each.left_out}.items())
        if row in each.left_out or row not in each.rows
    ]
    return FileRead(
        file=source.file if isinstance(source, Sheet) else str(source),
        kind=read.kind,
        names=list(read.names),
        layout=next(filter(None, (each.layout for each in accounts)), None),
        rows=sum(len(each.rows) for each in accounts),
        used=used,
        ignored=list(dict.fromkeys(ignored)),
        left_out=left_out,
    )
