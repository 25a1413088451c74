"""Faults and errors as text."""

from collections.abc import Callable

from quickplay_sim.domain.errors import Advice, Fault, InputError, Pick, leaving_out_rows
from quickplay_sim.domain.text import printable
from quickplay_sim.files.shipped import sets_with
from quickplay_sim.views.terms import PYTHON, Terms

SHOWN_FAULTS = 10


def cause_text(fault: Fault, terms: Terms) -> str:
    if fault.golfer and (sets := sets_with(fault.golfer)):
        return f"{fault.cause} {terms.setting('golfers', sets[0])} has a card of that name."
    if fault.redesign:
        return f"{fault.cause}: make the course for these golfers with {terms.design(fault.redesign)}"
    if not fault.way_out:
        return fault.cause
    leaves_out = all(pick.leaves_out for pick in fault.way_out)
    return f"{fault.cause}. {'Correct it, or leave it out with' if leaves_out else 'Add'} {terms.picks(fault.way_out)}"


def fault_text(fault: Fault, terms: Terms = PYTHON, *, way_out: bool = True) -> str:
    places = [fault.file] if fault.file else []
    if fault.row:
        places.append(f"row {fault.row}" if fault.index is None else f"row {fault.row} (index {fault.index})")
    if fault.column:
        in_sheet = fault.cell and fault.index is None
        places.append(f"column {fault.column} (cell {fault.cell})" if in_sheet else f"column {fault.column}")
    cause = cause_text(fault, terms) if way_out else fault.cause
    return printable(f"{', '.join(places)}: {cause}" if places else cause)


def _own_league(terms: Terms) -> str:
    return f"For a league of your own, {terms.call('build golfers')} makes its {terms.argument('golfers')}."


ADVICE: dict[Advice, Callable[[Terms], str]] = {
    Advice.USE_RECORDED_SCORES: lambda terms: (
        f"To work with your own cards, record some rounds and {terms.own_reference}."
    ),
    Advice.CALIBRATE_FIRST: lambda terms: f"{terms.call('design')} or {terms.call('calibrate')} writes one.",
    Advice.FOLLOW_THE_GAME: lambda terms: f"{terms.call('calibrate')} writes hole cards that score like that game.",
    Advice.FORCE: lambda terms: f"Choose another name, or replace it with {terms.switch('force')}.",
    Advice.NAME_GOLFERS: lambda terms: f"Say who plays with {terms.argument('golfer')}.",
    Advice.GIVE_HOLE_SCORES: lambda terms: (
        f"Give such figures with {terms.argument('against')}, or leave out {terms.argument('field_strength')}."
    ),
    Advice.CHOOSE_BEST_END: lambda terms: f"If the other end is best, say so with {terms.argument('best')}.",
    Advice.SAY_BEST_END: lambda terms: (
        f"Say which end is good, with {terms.setting('best', 'low')} or {terms.setting('best', 'high')}."
    ),
    Advice.NAME_A_REFERENCE: lambda terms: (
        f"Give recorded scores or averages with {terms.argument('against')}. To be judged by our game all the "
        f"same, give {terms.setting('against', 'shots')}."
    ),
    Advice.GIVE_THEIR_SCORES: lambda terms: (
        f"Give their recorded rounds, or each hole's average, with {terms.argument('against')}."
    ),
    Advice.NAME_WHAT_TO_EXPORT: lambda terms: f"Give {terms.argument('course')}, {terms.argument('golfers')} or both.",
    Advice.SAY_WHOSE_ROUNDS: lambda terms: (
        f"If the rounds are all one golfer's, name that golfer alone with {terms.argument('golfer')}."
    ),
    Advice.SAY_WHAT_DIFFERS: lambda terms: f"Give {terms.argument('to')} or {terms.argument('set')}.",
    Advice.STREAM: lambda terms: f"Stream the rounds as CSV with {terms.streaming}, or ask for fewer.",
    Advice.FEWER_ROUNDS: lambda terms: f"Lower {terms.argument('least_rounds')}.",
    Advice.CORRECT: lambda terms: f"To replace the saved one, add {terms.switch('correct')}.",
    Advice.CORRECT_OR_NAME_EVENT: lambda terms: (
        f"To replace the saved one, add {terms.switch('correct')}. If it is a new round, name its event with "
        f"{terms.argument('event')}."
    ),
    Advice.NAME_THE_EVENT: lambda terms: (
        f"If they are for another event, name it with {terms.argument('event')}, and add it with "
        f"{terms.argument('schedule')} if it is new. To replace the saved ones, give both {terms.argument('event')} "
        f"and {terms.switch('correct')}."
    ),
    Advice.ENTER_A_GUEST: lambda terms: f"If it is someone else, enter them as a guest with {terms.argument('table')}.",
    Advice.SAY_HOW_MANY_HOLES: lambda terms: f"Give their number with {terms.argument('holes')}.",
    Advice.NAME_THE_CARDS: lambda terms: (
        f"Name the golfer cards that it was made for with {terms.argument('golfers')}, even if they are these."
    ),
    Advice.BRING_TO_THE_TABLE: lambda terms: (
        f"Add them to its field. A golfer who is in no field joins the season with {terms.argument('table')}. "
        + _own_league(terms)
    ),
    Advice.GIVE_GOLFERS: lambda terms: f"For cards of your own, give {terms.argument('golfers')}.",
    Advice.LEAVE_OUT_THE_COLUMN: lambda terms: (
        "If they are such strokes, keep the rows and leave that column out, with "
        + terms.picks([Pick("column", "HEADING", "")])
    ),
    Advice.NAME_THE_COURSE: lambda terms: f"Say where the scores were made with {terms.argument('course')}.",
    Advice.GIVE_HANDICAPS: lambda terms: (
        f"Add a column handicap to the cards or the scorecards, or give the strokes with {terms.argument('strokes')}."
    ),
    Advice.GIVE_ENTRANTS_HANDICAPS: lambda terms: (
        "Add a column handicap to their scorecards, the field or the golfer cards. A card that is lent by "
        '"plays as" brings none. ' + _own_league(terms)
    ),
    Advice.ONLY_NEW_EVENTS: lambda terms: (
        "Give the saved events as they were and the new ones after them, or only the new ones, under new names."
    ),
    Advice.HOLES: lambda terms: f"If the bet is on just these holes, name them with {terms.argument('holes')}.",
    Advice.ADD_NET: lambda terms: f"Add {terms.switch('net')}.",
    Advice.SWEEP_LESS: lambda terms: f"Sweep one course at a time, or fewer {terms.argument('ratings')}.",
}


def system_failure_text(error: OSError | MemoryError) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return printable(f"{error.filename or 'the output could not be written'}: {error.strerror or error}")


def _rows_to_leave_out(error: InputError) -> list[Pick]:
    """Return the rows to leave out, if that would get past every fault."""
    picks = [pick for fault in error.faults for pick in fault.way_out]
    if not all(fault.way_out for fault in error.faults) or any(pick.heading != "row!" for pick in picks):
        return []
    ends = (pick.value.split("-") for pick in picks)
    rows = {row for each in ends for row in range(int(each[0]), int(each[-1]) + 1)}
    return leaving_out_rows(rows)


def error_text(error: InputError, terms: Terms = PYTHON) -> str:
    lines = [fault_text(fault, terms) for fault in error.faults[:SHOWN_FAULTS]]
    if len(error.faults) > SHOWN_FAULTS:
        lines.append(f"... and {len(error.faults) - SHOWN_FAULTS:,} more faults")
    if len(error.faults) > 1 and (rows := _rows_to_leave_out(error)):
        lines.append(f"To leave them all out, add {terms.picks(rows)}")
    text = "\n".join(lines)
    if error.advice is None:
        return text
    gap = "\n" if error.faults[-1].way_out else ". "  # a full stop would be pasted with the flag
    return f"{text.removesuffix('.')}{gap}{ADVICE[error.advice](terms)}"
