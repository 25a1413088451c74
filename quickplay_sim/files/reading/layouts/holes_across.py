"""A course's scorecard: holes across the top, and a row each for Par, Yards and the rest."""

from collections import Counter

from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.layouts.nines import find_scorecards
from quickplay_sim.files.reading.layouts.plain import BLANK, Entry, Layout, Line, Plain, SheetGrid

CARD = "card"  # a column that tells several scorecards apart
_SUMS = ("out", "in", "total", "tot")


def reshape(grid: SheetGrid) -> Plain | None:
    cards, after = find_scorecards(grid)
    if not cards:
        return None
    plain = Plain(cards[0].nines[0].number, ["hole", CARD] if len(cards) > 1 else ["hole"], column_noun="row")
    by_hole: list[dict[str, Entry]] = []
    for place, card in enumerate(cards, 1):
        plain.unused += [*card.above, *card.strays()]
        if min(card.holes) == 2:
            plain.faults.append((card.nines[0].number, "the holes start at 2: is the heading of hole 1 mistyped?"))
        rows, seen = {}, Counter[str]()
        for row in card.rows():
            seen[label := row.label.text or "no label"] += 1
            rows[label if seen[label] == 1 else f"{label} (row {row.label.row})"] = row
        for nine in card.nines:
            for column, title in card.headings(nine).items():
                hole = Entry(title, nine.number, column)
                if column in nine.holes or header_key(title) in _SUMS:
                    entries = {label: row.entries.get(title, BLANK) for label, row in rows.items()}
                    by_hole.append(entries | {"hole": hole, CARD: Entry(str(place))})
                else:
                    plain.unused.append(hole)
    plain.unused += after
    plain.header = list(dict.fromkeys([*plain.header, *(label for each in by_hole for label in each if label != CARD)]))
    plain.lines = [Line.of(plain.header, entries, [entries["hole"].row]) for entries in by_hole]
    return plain


HOLES_ACROSS = Layout("holes across the top", reshape)
