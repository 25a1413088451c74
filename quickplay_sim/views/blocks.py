"""The pieces of a shown result: paragraphs, lists and tables, each as text or as HTML."""

import html
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from rich.cells import cell_len

from quickplay_sim.domain.distribution import BOUND_ERRORS, BOUND_LEVEL, is_all_or_none
from quickplay_sim.domain.text import printable

# By a frame's column: its heading, and its format. A column of truth values shows its format where it is true.
Columns = Mapping[str, tuple[str, str]]
MOST_PLACES = 6
BOUNDS_NOTE = f"< and > are {BOUND_LEVEL:.0%} bounds, for what never or always happened"


def escaped(text: object) -> str:
    """Return text that is safe in a page. A dollar sign gets its own element, or Jupyter would read mathematics."""
    return html.escape(printable(str(text))).replace("$", "<span>$</span>")


def html_table(
    title: str, headings: Sequence[object], rows: Iterable[Sequence[object]], left: Sequence[bool] = ()
) -> str:
    """Return a table as HTML. `left` says which columns are set to the left: by default, none."""
    styles = [' style="text-align:left"' if is_left else "" for is_left in left] or [""] * len(headings)

    def row_html(tag: str, cells: Sequence[object]) -> str:
        return "".join(f"<{tag}{style}>{escaped(cell)}</{tag}>" for style, cell in zip(styles, cells))

    caption = f"<caption>{escaped(title)}</caption>" if title else ""
    body = "".join(f"<tr>{row_html('td', row)}</tr>" for row in rows)
    return f"<table>{caption}<thead><tr>{row_html('th', headings)}</tr></thead><tbody>{body}</tbody></table>"


def _width(text: str) -> int:
    """Return the width of text in a terminal, where a letter may take two cells or none."""
    return len(text) if text.isascii() else cell_len(text)


def _padded(cells: Sequence[str], left: bool) -> list[str]:
    texts = [printable(cell) for cell in cells]
    widths = [_width(text) for text in texts]
    widest = max(*widths, 1)
    gaps = (" " * (widest - width) for width in widths)
    return [text + gap if left else gap + text for text, gap in zip(texts, gaps)]


@dataclass(frozen=True)
class TextTable:
    """This is a table as people read it: every cell is text."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    left: list[bool]  # columns of words, set to the left

    def text(self) -> str:
        """Return the table at its full width, since narrowing it to the terminal would cut digits off.

        rich's own tables take some 200 times as long to lay out.
        """
        columns = [_padded(cells, left) for cells, left in zip(zip(self.headings, *self.rows), self.left)]
        lines = ["  ".join(cells) for cells in zip(*columns)]
        if lines:
            lines.insert(1, "─" * _width(lines[0]))
        if self.title:
            lines.insert(0, printable(self.title))
        return "\n".join(line.rstrip() for line in lines)

    def html(self) -> str:
        return html_table(self.title, self.headings, self.rows, self.left)


@dataclass(frozen=True)
class Lines:
    """These sentences are shown one to a line."""

    lines: tuple[str, ...]

    def text(self) -> str:
        return "\n".join(map(printable, self.lines))

    def html(self) -> str:
        items = "".join(f"<li>{escaped(line)}</li>" for line in self.lines)
        return f"<ul>{items}</ul>"


Block = str | TextTable | Lines


def _bound(share: float, error: float) -> str:
    """Return the bound on a share of none or all, to two figures and rounded outwards."""
    percent = 100 * BOUND_ERRORS * error
    places = max(1 - math.floor(math.log10(percent)), 0)
    percent = math.ceil(round(percent * 10**places, 6)) / 10**places
    return f"> {100 - percent:.{places}f}%" if share else f"< {percent:.{places}f}%"


def formatted(value: Any, spec: str, error: float = 0.0) -> str:
    """Return a value as text. Its error is shown to the first digit at least, and the value to the same place."""
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | np.bool_):
        return spec if value else ""
    if not error or math.isnan(error):
        return format(value, spec)
    flags, _, precision = spec[:-1].partition(".")
    kind = spec[-1]
    first_digit = -math.floor(math.log10(100 * error if kind == "%" else error))
    ending = f".{min(max(int(precision), first_digit), MOST_PLACES)}{kind}"
    grouping = "," if "," in flags else ""
    return f"{format(value, flags + ending)} ± {format(error, grouping + ending)}"


def show(
    frame: pd.DataFrame, columns: Columns, title: str = "", *, errors: Sequence[str] = (), bounds: Sequence[str] = ()
) -> TextTable:
    """Return a table of the `columns` that the frame has. The ones in `errors` show their `_se` column too.

    In `errors` or `bounds`, a simulated chance of none or all is shown as its bound.
    """
    specs = {name: spec for name, (_, spec) in columns.items() if name in frame}
    texts = []
    note = ""
    for name, spec in specs.items():
        values = frame[name].tolist()
        shown_errors = frame[f"{name}_se"].tolist() if name in errors else [0.0] * len(frame)
        cells = [formatted(value, spec, error) for value, error in zip(values, shown_errors)]
        if spec.endswith("%") and name in (*errors, *bounds):
            share_errors = frame[f"{name}_se"].to_numpy(float)
            for row in np.flatnonzero(is_all_or_none(frame[name].to_numpy(float)) & (share_errors > 0)):
                cells[row] = _bound(values[row], share_errors[row])
                note = BOUNDS_NOTE
        texts.append(cells)
    headings = [columns[name][0] for name in specs]
    left = [not spec.endswith(("d", "f", "%", "g", ">")) or frame[name].dtype == bool for name, spec in specs.items()]
    return TextTable("; ".join(filter(None, (title, note))), headings, list(map(list, zip(*texts))), left)


def to_par(strokes: int) -> str:
    return f"{strokes:+d}" if strokes else "E"
