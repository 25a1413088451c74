"""Filled-in scorecards: holes across the top and a row a golfer, with the round and conditions written above."""

import re
from collections.abc import Sequence

from quickplay_sim.tables.forms import ROUND_LABEL, header_key
from quickplay_sim.tables.layouts.nines import find_scorecards
from quickplay_sim.tables.layouts.plain import BLANK, Entry, Layout, Line, Plain, SheetGrid

_COLUMN_OF = {"scoresheet": "course", "coursecondition": "course condition", "player": "golfer", "name": "golfer"}
_LABEL = re.compile(
    r"\b(course condition|score sheet|course|wind|rough|round|date|event|golfer|player|name)\b(:?)", re.I
)
_NEEDS_NO_COLON = ("course condition", "wind", "rough", "round", "date")
_MOST_WORDS = 3  # after a label with no colon; any more are a title, such as Wind River Golf Club


def _labelled(entries: Sequence[Entry]) -> dict[str, Entry]:
    """One row of labels and values, as `Round 2  Wind: Strong` in one cell or several. Empty if it is other text."""
    text = " ".join(f"{each.text}:" if _LABEL.fullmatch(each.text) else each.text for each in entries)
    before, *pieces = _LABEL.split(text.replace("_", " ").replace("::", ":"))
    said: dict[str, Entry] = {}
    column = ""
    for label, colon, value in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        named = _COLUMN_OF.get(header_key(label), label.lower())
        if colon or (named in _NEEDS_NO_COLON and len(value.split()) < _MOST_WORDS):
            column = named
            said[column] = entries[0]._replace(text=value)
        elif column:  # the word is part of the value before it
            said[column] = said[column]._replace(text=said[column].text + label + value)
        else:
            return {}
    said = {column: entry._replace(text=" ".join(entry.text.split()).strip(",;")) for column, entry in said.items()}
    return {} if before.strip() or said.get("round", Entry("0")).text[:1] not in "0123456789pP" else said


def _caption(entries: Sequence[Entry], plain: Plain) -> dict[str, Entry]:
    rows: dict[int, list[Entry]] = {}
    for entry in entries:
        rows.setdefault(entry.row, []).append(entry)
    said: dict[str, Entry] = {}
    for row in rows.values():
        found = _labelled(row)
        said |= {column: entry for column, entry in found.items() if entry.text}
        plain.unused += [] if found else row
    return said


def reshape(grid: SheetGrid) -> Plain | None:
    cards, after = find_scorecards(grid)
    if not cards:
        return None
    plain, rounds = Plain(cards[0].nines[0].number, []), []
    for place, card in enumerate(cards, 1):
        said = _caption(card.above, plain)
        plain.unused += card.strays()
        if len(cards) > 1 and "date" not in said:
            said.setdefault("round", Entry(str(place)))
        for row in card.rows():
            entries = said | {"golfer": row.label} | row.entries
            if ROUND_LABEL.fullmatch(row.label.text):  # one golfer's card, with a row a round
                entries |= {"golfer": said.get("golfer", BLANK), "round": row.label}
            rounds.append((entries, row.rows))
    plain.unused += after
    plain.header = list(dict.fromkeys(["golfer", *(title for entries, _ in rounds for title in entries)]))
    plain.lines = [Line.of(plain.header, entries, rows) for entries, rows in rounds]
    return plain


SCORES_ACROSS = Layout("holes across the top", reshape)
