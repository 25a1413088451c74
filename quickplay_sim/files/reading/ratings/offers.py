"""Every stroke index, rating and slope that a holes table offers, in its columns or in its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quickplay_sim.domain import typed
from quickplay_sim.domain.holes import FULL_ROUND
from quickplay_sim.domain.notices import Code
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.ratings.wording import (
    MEN,
    RATING,
    STROKE_INDEX,
    WOMEN,
    Heading,
    figures_in,
    heading_of,
)
from quickplay_sim.files.reading.table import Row, Table

_TWO_INDEXES = re.compile(r"([0-9]+) ?/ ?([0-9]+)")


def _number(text: str) -> float | None:
    return typed.parsed_or_none(typed.decimal, text, -1e9, 1e9)


@dataclass(frozen=True)
class Offer:
    """An offer is one figure, or one stroke index, that may be the course's."""

    kind: str
    texts: tuple[str, ...]  # one, or one for each hole
    tees: str = ""
    sex: str = ""
    index: int | None = None  # of its column
    row: Row | None = None  # of its cell in that column
    loose: tuple[int, str] | None = None  # the text that holds it, if no column does

    @property
    def value(self) -> object:
        """The value is the same for 71 and 71.0."""
        return tuple(_number(text) or text for text in self.texts)


def _stroke_indexes(table: Table, offer: Offer, rows: Sequence[Row]) -> list[Offer]:
    """Return a column's stroke index. Cells such as `7/11` hold the men's and the women's, or a nine's two turns."""
    title = table.header[offer.index or 0]
    texts = tuple(row.at(offer.index or 0) for row in rows)
    counts_rows = any(texts == tuple(str(first + place) for place in range(len(rows))) for first in (0, 1))
    if all(map(typed.is_nothing, texts)) or (header_key(title) == "index" and counts_rows):
        return []
    if not any(map(_TWO_INDEXES.fullmatch, texts)):
        return [replace(offer, texts=texts)]
    first, second = (tuple(_TWO_INDEXES.sub(half, text) for text in texts) for half in (r"\1", r"\2"))
    if len(rows) < FULL_ROUND:
        table.add_notice(Code.READ_AS, theirs=f"each pair under {title}", ours="its first number")
        return [replace(offer, texts=first)]
    return [replace(offer, texts=first, sex=MEN), replace(offer, texts=second, sex=WOMEN)]


def _cells(table: Table, index: int, kind: str) -> list[tuple[Row, str]]:
    """Return a column's figures for the whole course. The nines' own count only where there is no other."""
    filled = [(row, row.at(index)) for row in (*table.rows, *table.sums) if not typed.is_nothing(row.at(index))]
    nines = [(row, text) for row, text in filled if header_key(row.text("hole")) in ("out", "in")]
    if len(nines) < len(filled):
        return [each for each in filled if each not in nines]
    numbers = [number for _, text in nines if (number := _number(text))]
    if len(numbers) == len(nines) == 2:
        return [(nines[0][0], f"{sum(numbers):g}" if kind == RATING else str(int(sum(numbers) / 2 + 0.5)))]
    return nines


def in_column(table: Table, index: int, heading: Heading, rows: Sequence[Row], tees: Sequence[str]) -> Iterator[Offer]:
    offer = Offer(heading.kinds[0], (), heading.tees, heading.sex, index)
    if offer.kind == STROKE_INDEX:
        yield from _stroke_indexes(table, offer, rows)
        return
    for row, text in _cells(table, index, offer.kind):
        figures = [] if _number(text) else figures_in(f"{'/'.join(heading.kinds)} {text}", tees)
        if not figures:
            yield replace(offer, texts=(text,), row=row)
        for kind, number, tee, sex, *_ in figures:
            yield Offer(kind, (number,), tee or offer.tees, sex or offer.sex, index, row)


def in_text(loose: tuple[int, str], tees: Sequence[str]) -> list[Offer]:
    return [Offer(kind, (text,), tee, sex, loose=loose) for kind, text, tee, sex, *_ in figures_in(loose[1], tees)]


def headings(table: Table, tees: Sequence[str]) -> dict[int, Heading]:
    """Return, by index, the columns that are headed as such figures, or that the user has said are."""
    found = {}
    for index, title in enumerate(table.header):
        heading = heading_of(title, tees)
        ours = next((column for column, place in table.indexes.items() if place == index), "")
        if chosen := heading_of(ours):
            is_as_headed = heading is not None and ours in heading.kinds
            found[index] = heading if heading and is_as_headed else chosen
        elif heading and not ours and index not in table.account.unwanted:
            found[index] = heading
    return found
