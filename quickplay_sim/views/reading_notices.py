"""The words for the notices about reading and saving files."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from quickplay_sim.domain.errors import Pick, leaving_out_rows
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import counted, listed, quoted, spans
from quickplay_sim.views.terms import Terms

MOST_CAUSES = 8
MOST_NAMES = 30
LONGEST_TEXT = 40


def _rows(numbers: Iterable[int]) -> str:
    return f"row {listed(spans(set(numbers)))}"


def _part(part: Any) -> str:
    if part.noun == "text in row":
        text = part.why if len(part.why) <= LONGEST_TEXT else f"{part.why[: LONGEST_TEXT - 3]}..."
        return f"{part.name} ({quoted(text)})"
    return f"{part.name} ({part.why})" if part.why else part.name


def _not_used(terms: Terms, file: str, parts: Sequence[Any]) -> str:
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for part in parts:
        groups[part.noun, part.sheet].append(_part(part))
    said = [
        f"{noun} {listed(names, 6 if noun == 'text in row' else MOST_NAMES)}" + (f" of sheet {sheet}" if sheet else "")
        for (noun, sheet), names in groups.items()
    ]
    more = f"; and {len(said) - MOST_CAUSES:,} more" if len(said) > MOST_CAUSES else ""
    return f"Not used in {file}: {'; '.join(said[:MOST_CAUSES])}{more}."


def _rows_left_out(terms: Terms, file: str, sheet: str, rows: Mapping[int, str]) -> str:
    by_cause: dict[str, list[int]] = defaultdict(list)
    for row, cause in sorted(rows.items()):
        by_cause[cause].append(row)
    said = [f"{_rows(numbers)} ({cause})" for cause, numbers in by_cause.items()]
    if others := [row for numbers in list(by_cause.values())[MOST_CAUSES:] for row in numbers]:
        said[MOST_CAUSES:] = [f"{_rows(others)} (for other causes)"]
    return f"Left out of {file}{f', sheet {sheet}' if sheet else ''}: {'; '.join(said)}."


def _way_out(terms: Terms, picks: Sequence[Pick], purpose: str) -> str:
    return f" {purpose}, add {terms.picks(picks)}" if picks else ""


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
    Code.READ_AS: lambda terms, file, theirs, ours, otherwise: (
        f"In {file}, {theirs} is read as {ours}.{_way_out(terms, [otherwise], f'For {otherwise.value}')}"
    ),
    Code.HIDDEN_SHEET_USED: lambda terms, file: f"{file} is hidden, and is read since no other sheet has that table.",
    Code.ENCODING_GUESSED: lambda terms, file, encoding, names: (
        f"{file} is not UTF-8, and is read as {encoding}"
        + (f": check {listed(names, 4)}." if names else ".")
        + " If that is wrong, save it as CSV UTF-8."
    ),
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
