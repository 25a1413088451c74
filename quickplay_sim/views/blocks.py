"""The pieces of a shown result: paragraphs, lists and tables, each as text or as HTML."""

import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from quickplay_sim.domain.text import printable
from quickplay_sim.views.markup import escaped, html_table

# By a frame's column: its heading, and its format. A column of truth values shows its format where it is true.
Columns = Mapping[str, tuple[str, str]]
MOST_PLACES = 6


@dataclass(frozen=True)
class Shown:
    """A table as people read it: every cell is text."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    left: list[bool]  # columns of words, set to the left

    def text(self) -> str:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for heading, left in zip(self.headings, self.left):
            table.add_column(Text(printable(heading)), justify="left" if left else "right", no_wrap=True)
        for row in self.rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        text = io.StringIO()  # never narrowed to the terminal, which would cut digits off
        Console(
            file=text, width=100_000, color_system=None, force_jupyter=False, force_terminal=False, legacy_windows=False
        ).print(table)
        lines = text.getvalue().splitlines()
        if self.title:
            lines.insert(0, printable(self.title))
        return "\n".join(line.rstrip() for line in lines)

    def html(self) -> str:
        return html_table(self.title, self.headings, self.rows, self.left)


@dataclass(frozen=True)
class Lines:
    """A list of sentences, one to a line."""

    lines: tuple[str, ...]

    def text(self) -> str:
        return "\n".join(map(printable, self.lines))

    def html(self) -> str:
        return f"<ul>{''.join(f'<li>{escaped(line)}</li>' for line in self.lines)}</ul>"


Block = str | Shown | Lines


def formatted(value: Any, spec: str, error: float = 0.0) -> str:
    """An error is shown to its first digit at least, and its estimate to the same place."""
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | np.bool_):
        return spec if value else ""
    if not error or math.isnan(error):
        return format(value, spec)
    sign, _, ending = spec.partition(".")
    places, kind = int(ending[:-1]), ending[-1]
    first_digit = -math.floor(math.log10(100 * error if kind == "%" else error))
    ending = f".{min(max(places, first_digit), MOST_PLACES)}{kind}"
    return f"{format(value, sign + ending)} ± {format(error, ending)}"


def show(frame: pd.DataFrame, columns: Columns, title: str = "", *, errors: Sequence[str] = ()) -> Shown:
    """Those of the `columns` that the frame has. The ones in `errors` show their `_se` column too."""
    headings, texts, left = [], [], []
    for name, (heading, spec) in columns.items():
        if name in frame:
            sizes = frame[f"{name}_se"] if name in errors else [0.0] * len(frame)
            headings.append(heading)
            texts.append([formatted(value, spec, error) for value, error in zip(frame[name].tolist(), sizes)])
            left.append(not spec.endswith(("d", "f", "%", "g", ">")) or frame[name].dtype == bool)
    return Shown(title, headings, list(map(list, zip(*texts))), left)


def to_par(strokes: int) -> str:
    return f"{strokes:+d}" if strokes else "E"
