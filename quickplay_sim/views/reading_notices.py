"""The words for the notices about reading and saving files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from quickplay_sim.domain.errors import Pick, leaving_out_rows
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import counted, grouped, listed, quoted, spans
from quickplay_sim.views.terms import Terms

if TYPE_CHECKING:
    from quickplay_sim.files.reading.log import Unused

MOST_CAUSES = 8
MOST_NAMES = 30
LONGEST_TEXT = 40


def _rows(numbers: Iterable[int]) -> str:
    return f"row {listed(spans(set(numbers)))}"


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."


def _not_used(terms: Terms, file: str, parts: Sequence["Unused"]) -> str:
    clauses = []
    for (noun, sheet), some in grouped(parts, lambda part: (part.noun, part.sheet)).items():
        if noun == "text in row":
            names = listed((f"{part.name} ({quoted(_shortened(part.why))})" for part in some), 6)
        else:
            names = listed((f"{part.name} ({part.why})" if part.why else part.name for part in some), MOST_NAMES)
        clauses.append(f"{noun} {names} of sheet {sheet}" if sheet else f"{noun} {names}")
    if others := clauses[MOST_CAUSES:]:
        clauses[MOST_CAUSES:] = [f"and {len(others):,} more"]
    return f"Not used in {file}: {'; '.join(clauses)}."


def _rows_left_out(terms: Terms, file: str, sheet: str, rows: Mapping[int, str]) -> str:
    by_cause = list(grouped(sorted(rows), rows.get).items())
    clauses = [f"{_rows(numbers)} ({cause})" for cause, numbers in by_cause[:MOST_CAUSES]]
    if others := [row for _, numbers in by_cause[MOST_CAUSES:] for row in numbers]:
        clauses.append(f"{_rows(others)} (for other causes)")
    where = f"{file}, sheet {sheet}" if sheet else file
    return f"Left out of {where}: {'; '.join(clauses)}."


def _encoding_guessed(terms: Terms, file: str, encoding: str, names: Sequence[str]) -> str:
    check = f": check {listed(names, 4)}" if names else ""
    return f"{file} is not UTF-8, and is read as {encoding}{check}. If that is wrong, save it as CSV UTF-8."


def _way_out(terms: Terms, picks: Sequence[Pick], purpose: str) -> str:
    return f" {purpose}, add {terms.picks(picks)}" if picks else ""


def _read_as(terms: Terms, file: str, theirs: str, ours: str, otherwise: Pick | None = None, instead: str = "") -> str:
    advice = _way_out(terms, [otherwise], f"For {instead or otherwise.value}") if otherwise else ""
    return f"In {file}, {theirs} is read as {ours}.{advice}"


def _repeated(terms: Terms, file: str, rows: Mapping[int, int]) -> str:
    pairs = listed((f"rows {first} and {row}" for row, first in rows.items()), 6)
    advice = _way_out(terms, leaving_out_rows(list(rows)[:1]), "To leave one out")
    return f"In {file}, a golfer has two rounds on one date, and both count: {pairs}.{advice}"


WORDINGS: dict[Code, Callable[..., str]] = {
    Code.NOT_USED: _not_used,
    Code.ROWS_LEFT_OUT: _rows_left_out,
    Code.REPEATED_SCORECARDS: _repeated,
    Code.ODD_COUNTS: lambda terms, file, rows, usual: (
        f"In {file}, the holes in {_rows(rows)} do not have the usual {usual:,} scores. A count may be mistyped."
    ),
    Code.READ_AS: _read_as,
    Code.HIDDEN_SHEET_USED: lambda terms, file: f"{file} is hidden, and is read since no other sheet has that table.",
    Code.ENCODING_GUESSED: _encoding_guessed,
    Code.DAMAGED_TEXT: lambda terms, file, names: (
        f"In {file}, a wrong encoding has damaged letters beyond repair: type {listed(names, 4)} again."
    ),
    Code.SUMS_DISAGREE: lambda terms, file, rows, what: f"In {file}, {_rows(rows)}: {what}.",
    Code.CAPTION_GUESSED: lambda terms, file, rows, what: f"In {file}, above {_rows(rows)}: {what}.",
    Code.COPY_KEPT: lambda terms, file, copy: f"{file} held more than is written back, so it is kept as {copy}.",
    Code.OTHER_COURSE_NAMED: lambda terms, file, theirs, ours: (
        f"{file} says that its scores are from {theirs}, and they are used for {ours}."
    ),
    Code.SEVERAL_COURSES: lambda terms, file, what, names: (
        f"{file} holds scores from {counted(len(names), what)}: {listed(names, 6)}."
    ),
    Code.EVENTS_POOLED: lambda terms, events, course, way_out: (
        f"The scores are from {counted(len(events), 'event')} ({listed(filter(None, events), 4)}), and all are taken "
        f"as played on {course}.{_way_out(terms, way_out, 'For one event')}"
    ),
    Code.HOLES_TAKEN_IN_ORDER: lambda terms, file, theirs, ours, course: (
        f"Holes {theirs} of {file} are taken as holes {ours} of {course}."
    ),
    Code.HOLE_CARDS_KEPT: lambda terms, file: (
        f"The hole cards in {file} are kept, and were not made for the new layout. {terms.call('calibrate')} fits them."
    ),
}
