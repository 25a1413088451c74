"""What every result has: its inputs, its warnings, and its forms as JSON, a frame, text and HTML."""

import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from quickplay_sim.domain.markup import escaped, html_table
from quickplay_sim.domain.text import printable
from quickplay_sim.tables.writing import csv_text
from quickplay_sim.version import VERSION

# The inputs that a result's heading names, and how.
_HEADING = {
    "course": "Course: {}",
    "golfer_set": "Golfers: {}",
    "conditions": "Conditions: {}",
    "game": "Game: {}",
    "against": "Against: {}",
    "rules": "Rules: {}",
    "seed": "Seed: {}",
}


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
        Console(file=text, width=100_000, color_system=None, force_jupyter=False).print(table)
        lines = [printable(self.title)] * bool(self.title) + text.getvalue().splitlines()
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


View = list[str | Shown | Lines]


def formatted(value: Any, spec: str, error: float = 0.0) -> str:
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | np.bool_):
        return spec if value else ""
    text = format(value, spec)
    if not error or math.isnan(error):
        return text
    # An error is shown to its first digit at least, and its estimate to the same place.
    percent = spec.endswith("%")
    places = max(int(spec[-2]), -math.floor(math.log10(error * (100 if percent else 1))))
    spec = f"{spec[: spec.index('.')]}.{min(places, 6)}{spec[-1]}"
    return f"{format(value, spec)} ± {format(error, spec.lstrip('+z'))}"


def show(
    frame: pd.DataFrame, columns: Mapping[str, tuple[str, str]], title: str = "", *, errors: Sequence[str] = ()
) -> Shown:
    """Columns of a frame, each with its heading and format. Those in `errors` show their `_se` column too.

    A column of truth values shows its format where it is true.
    """
    columns = {name: each for name, each in columns.items() if name in frame}
    texts = [
        [
            formatted(value, spec, error)
            for value, error in zip(frame[name].tolist(), frame[f"{name}_se"] if name in errors else [0] * len(frame))
        ]
        for name, (_, spec) in columns.items()
    ]
    left = [
        spec[-1:] not in ("d", "f", "%", "g", ">") or frame[name].dtype == bool for name, (_, spec) in columns.items()
    ]
    return Shown(title, [heading for heading, _ in columns.values()], list(map(list, zip(*texts))), left)


def plain(value: Any) -> Any:
    """A value in the types that JSON has."""
    if isinstance(value, pd.DataFrame):
        value = value.to_dict("records")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return str(value) if isinstance(value, Path) else value


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Result:
    """`about` names the cards, conditions and seed that were used."""

    about: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def _data(self) -> dict[str, Any]:
        raise NotImplementedError

    def _view(self) -> View:
        raise NotImplementedError

    def to_frame(self) -> pd.DataFrame:
        """The main table: what `--format csv` prints."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """Everything: what `--format json` prints."""
        return plain({"version": VERSION, **self.about, **self._data(), "warnings": self.warnings})

    def _inputs(self) -> dict[str, Any]:
        return {key: self.about[key] for key in _HEADING if self.about.get(key) is not None}

    def _blocks(self, *, warnings: bool = True) -> View:
        heading = " | ".join(_HEADING[key].format(value) for key, value in self._inputs().items())
        notes = [f"Warning: {warning}" for warning in self.warnings if warnings]
        return [block for block in (heading, *self._view(), *notes) if block]

    def _text(self, *, warnings: bool = True) -> str:
        blocks = self._blocks(warnings=warnings)
        return "\n\n".join(printable(each) if isinstance(each, str) else each.text() for each in blocks)

    def __repr__(self) -> str:
        return self._text()

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escaped(b)}</p>" if isinstance(b, str) else b.html() for b in self._blocks())


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Written(Result):
    """The files that a call wrote."""

    files: list[Path]

    def _data(self) -> dict[str, Any]:
        return {"files": self.files}

    def _view(self) -> View:
        return [wrote(self.files)]

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"file": list(map(str, self.files))})


def wrote(files: Sequence[Path]) -> str:
    if len(files) > 6:
        return f"Wrote {files[0]} and {len(files) - 1} files beside it."
    return f"Wrote {', '.join(map(str, files))}." if files else ""


def csv_of(frame: pd.DataFrame) -> str:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return csv_text([list(map(str, frame.columns)), *rows])
