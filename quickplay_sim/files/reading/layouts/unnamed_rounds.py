"""A leaderboard whose rounds are headed only by numbers or dates, or stand in one cell as `69-70=139`."""

import re
import statistics
from collections.abc import Sequence

from quickplay_sim.domain import limits
from quickplay_sim.files.reading.forms import GOLFER_HEADINGS, is_headed
from quickplay_sim.files.reading.layouts.plain import Entry, Layout, Line, Plain, SheetGrid, entry_at, filled_entries

_NUMBER_OR_DATE = re.compile(r"[0-9]{1,2}|[0-9]{1,4}[-/.][0-9]{1,2}(?:[-/.][0-9]{1,4})?(?:T.*)?")
_ADDED_UP = re.compile(r"([0-9]{2,3}(?: ?[-–+] ?[0-9]{2,3})+) ?[=—] ?([0-9]{2,4})")
HIGHEST_ROUND = 130  # more is a hole's yards
_Rows = Sequence[tuple[int, tuple[str, ...]]]


def _holds_rounds(body: _Rows, places: Sequence[int]) -> bool:
    """No row of a leaderboard could be scores on holes, or pars."""
    texts = (entry_at(*row, place).text for row in body for place in places)
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 5 and text != "0"]
    if not numbers or sum(number <= limits.PAR for number in numbers) > len(numbers) / 20:
        return False
    return limits.STROKES < statistics.median(numbers) <= HIGHEST_ROUND


def _taken_apart(entry: Entry) -> dict[str, Entry]:
    if not (match := _ADDED_UP.fullmatch(entry.text)):
        return {"R1": entry}
    rounds = enumerate(re.findall("[0-9]+", match[1]), 1)
    return {f"R{number}": entry._replace(text=text) for number, text in rounds} | {
        "Total": entry._replace(text=match[2])
    }


def reshape(grid: SheetGrid) -> Plain | None:
    headers = (
        n for n, (_, cells) in enumerate(grid.rows) if any(is_headed(c, f"golfer {GOLFER_HEADINGS}") for c in cells)
    )
    if (start := next(headers, None)) is None:
        return None
    (number, titles), body = grid.rows[start], grid.rows[start + 1 :]
    rounds = [place for place, title in enumerate(titles) if _NUMBER_OR_DATE.fullmatch(title)]
    added_up = [place for place, text in enumerate(body[0][1] if body else ()) if _ADDED_UP.fullmatch(text)][:1]
    if not (added_up or _holds_rounds(body, rounds)):
        return None
    renamed = dict(enumerate(titles)) | {place: f"R{count}" for count, place in enumerate(rounds, 1)}
    rows = []
    for row in body:
        entries = {title: entry_at(*row, place) for place, title in renamed.items() if title and place not in added_up}
        rows.append(entries | (_taken_apart(entry_at(*row, added_up[0])) if added_up else {}))
    plain = Plain(number, list(dict.fromkeys(title for entries in rows for title in entries)))
    plain.lines = [Line.of(plain.header, entries, [row[0]]) for entries, row in zip(rows, body)]
    plain.unused = [entry for row in grid.rows[:start] for entry in filled_entries(*row)]
    plain.unused += (each for row in body for each in filled_entries(*row) if not renamed.get(each.column or 0))
    return plain


UNNAMED_ROUNDS = Layout("a column a round", reshape)
