"""Which holes of a row were played, and its strokes on each."""

import re
from collections.abc import Sequence

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.domain.text import fold, quoted
from quickplay_sim.files.reading.scores.builder import ScoresFor, is_playoff
from quickplay_sim.files.reading.table import Row

_MARKED = re.compile(r"([0-9]{1,2}) ?(?:[*•·]+|/ ?[0-9]{1,2}|\([0-9]{1,2}\))")
_EVEN_IF_WHOLE = ("wd", "w/d", "withdrew", "withdrawn", "dq", "dsq", "disqualified")


def _is_empty(text: str) -> bool:
    """Return whether a cell is blank, a dash or 0."""
    return not typed.in_ascii(text).strip("0.,-")


def was_played(text: str, use: ScoresFor) -> bool:
    return not typed.is_no_score(text) or (use.takes_pick_ups and typed.is_pick_up(text))


def is_mark(text: str) -> bool:
    return typed.is_withdrawal(text) or typed.is_pick_up(text) or typed.is_absence(text)


def mark_of(row: Row, texts: Sequence[str], use: ScoresFor) -> str:
    """Return what takes a row's golfer out of an event, such as WD, on a hole or beside the holes."""
    if not use.takes_parts or is_playoff(row):
        return ""
    beside = [text for text in row.cells if text not in texts and text != row.text("golfer")]
    on_holes = [text for text in texts if is_mark(text)]
    if use.takes_pick_ups and any(map(str.isdecimal, texts)):
        on_holes = [text for text in on_holes if not typed.is_pick_up(text)]
    if all(was_played(text, use) for text in texts):
        beside = [text for text in beside if fold(text) in _EVEN_IF_WHOLE]
    return next(iter(on_holes + [text for text in beside if typed.is_withdrawal(text) or typed.is_absence(text)]), "")


def _is_part_round(row: Row, texts: Sequence[str]) -> bool:
    """Return whether a round is marked as given up, or has a run of holes not played. A lone gap is likelier a slip."""
    gaps = [index for index, text in enumerate(texts) if typed.is_no_score(text)]
    if gaps and (any(texts[index].strip("0.,") for index in gaps) or row.marks_withdrawal()):
        return True
    runs = sum((index - 1) % len(texts) not in gaps for index in gaps)  # a round may start at any hole
    return runs <= 1 and len(gaps) > 1


def _holes_with_pick_ups(row: Row, texts: Sequence[str], use: ScoresFor) -> int:
    so_far = max((count for count, text in enumerate(texts, 1) if not _is_empty(text)), default=0)
    gave_up = any(typed.is_withdrawal(text) and text not in texts for text in row.cells)
    if use.settles_a_bet:  # no one may drop out, so the holes that they lack are read too
        return len(texts) if gave_up else so_far
    has_stopped = not all(was_played(text, use) or _is_empty(text) for text in texts)
    is_left_out = has_stopped or (so_far < len(texts) and (gave_up or not use.takes_parts))
    return 0 if is_left_out else so_far


def holes_played(row: Row, texts: Sequence[str], use: ScoresFor) -> int:
    """Return how many holes of a row to read, from the first on. A round that is to be left out has none."""
    if is_playoff(row):
        return max((count for count, text in enumerate(texts, 1) if text), default=1)
    if use.takes_pick_ups:
        return _holes_with_pick_ups(row, texts, use)
    if use.takes_parts and not row.marks_withdrawal():
        so_far = next((index for index, text in enumerate(texts) if typed.is_no_score(text)), len(texts))
        if so_far and not any(text.strip("0.,-–") for text in texts[so_far:]):
            return so_far
    return 0 if _is_part_round(row, texts) else len(texts)


def _gross(text: str) -> int:
    """Read a score that may have its strokes marked, as `6*`, or its net score or points after it, as `6/5`."""
    marked = _MARKED.fullmatch(text)
    return _strokes(marked[1] if marked else text)


def _strokes(text: str) -> int:
    try:
        return typed.whole(text, 1, limits.STROKES)
    except InputError:
        raise InputError(f"{quoted(text)} is an impossible score: a hole takes 1 to {limits.STROKES}") from None


def strokes_on(row: Row, hole: int, use: ScoresFor) -> int | None:
    """Return the strokes on one of the holes that a row played, or log a fault and return None."""
    column = f"h{hole}"
    text = row.text(column)
    if not use.takes_pick_ups or not (typed.is_no_score(text) or typed.is_pick_up(text)):
        return row.read(column, _gross if use.settles_a_bet else _strokes)
    if typed.is_pick_up(text) or (text and _is_empty(text)):
        return PICKED_UP
    cause = f"{row.text('golfer') or 'the golfer'} has {quoted(text) if text else 'no score'} on hole {hole}"
    row.fault(f"{cause}: give the strokes, or write X for a hole that was not played out", column)
    return None
