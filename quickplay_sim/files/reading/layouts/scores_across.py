"""Filled-in scorecards: holes across the top and a row a golfer, with the round and conditions written above."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

from quickplay_sim.files.reading.forms import ROUND_LABEL, header_key, is_headed
from quickplay_sim.files.reading.layouts.captions import is_like_a_name
from quickplay_sim.files.reading.layouts.nines import find_scorecards
from quickplay_sim.files.reading.layouts.plain import BLANK, Entry, Layout, Line, Plain, SheetGrid

TITLE = "card title"  # a column for the text over one golfer's own card, which may be their name
_CONDITIONS = ("course condition", "wind", "rough")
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


def _caption(entries: Sequence[Entry]) -> tuple[dict[str, Entry], list[Entry]]:
    """What is labelled, and the other text."""
    said: dict[str, Entry] = {}
    others: list[Entry] = []
    for row in (list(row) for _, row in itertools.groupby(entries, lambda entry: entry.row)):
        found = _labelled(row)
        if not found:  # a name may stand before the labels
            found = _labelled(row[1:]) if row[1:] else {}
            others += row[:1] if found else row
        said |= {column: entry for column, entry in found.items() if entry.text}
    return said, others


def _move_conditions_up(captions: Sequence[dict[str, Entry]]) -> None:
    """The last caption is what follows the last card. What it has and the first lacks is written under each card."""
    for column in (each for each in _CONDITIONS if each in captions[-1] and each not in captions[0]):
        for said, following in itertools.pairwise(captions):
            if column in following:
                said[column] = following.pop(column)


def _is_one_golfers(label: str) -> bool:
    return bool(ROUND_LABEL.fullmatch(label)) or is_headed(label, "scores? strokes gross")


def reshape(grid: SheetGrid) -> Plain | None:
    cards, after = find_scorecards(grid)
    if not cards:
        return None
    plain, rounds, counts = Plain(cards[0].nines[0].number, []), [], Counter[str]()
    captions = [*(_caption(card.above) for card in cards), _caption(after)]
    _move_conditions_up([said for said, _ in captions])
    for card, (said, others) in zip(cards, captions):
        rows = list(card.rows())
        if "golfer" not in said and any(_is_one_golfers(row.label.text) for row in rows):
            names = [each for each in others if is_like_a_name(each.text)] or others
            said[TITLE] = others.pop(others.index(names[-1])) if names else Entry(_sheet_name(grid))
        plain.unused += [*others, *card.strays()]
        counts[whose := said.get("golfer", said.get(TITLE, BLANK)).text] += 1
        if len(cards) > 1 and "date" not in said:
            said.setdefault("round", Entry(str(counts[whose])))
        for row in rows:
            entries = said | {"golfer": row.label} | row.entries
            if _is_one_golfers(row.label.text):
                entries["golfer"] = said.get("golfer", BLANK)
            if ROUND_LABEL.fullmatch(row.label.text):
                entries["round"] = row.label
            rounds.append((entries, row.rows))
    said, others = captions[-1]
    plain.unused += [*others, *(entry._replace(text=f"{column} {entry.text}") for column, entry in said.items())]
    plain.header = list(dict.fromkeys(["golfer", *(title for entries, _ in rounds for title in entries)]))
    plain.lines = [Line.of(plain.header, entries, rows) for entries, rows in rounds]
    return plain


def _sheet_name(grid: SheetGrid) -> str:
    return grid.sheet.title if is_like_a_name(grid.sheet.title) else ""


SCORES_ACROSS = Layout("holes across the top", reshape)
