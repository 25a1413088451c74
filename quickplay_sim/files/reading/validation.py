"""What `validate` found."""

from dataclasses import dataclass, field
from typing import Any

from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.results import Inputs, Result


@dataclass(frozen=True, kw_only=True)
class FileRead:
    """How one file was read."""

    file: str | None = None
    kind: str | None = None
    layout: str | None = None
    rows: int = 0
    names: list[str] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    left_out: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ValidateResult(Result):
    """Everything wrong with a course and its golfers' cards, or with one file. The rest is said only of a file.

    Attributes
    ----------
    valid : bool
    faults : tuple
        As on `InputError`.
    kind : str or None
        Such as ``"scorecards"``.
    layout : str or None
        Such as ``"holes across the top"``. A plain table has none.
    rows : int
        How many of the file's rows were used.
    used : dict
        Our columns, by the file's headings.
    ignored : list of str
        Columns and sheets.
    left_out : list of dict
        Each has a ``row`` and a ``cause``.
    """

    view_name = "validate"
    inputs: Inputs
    golfer_count: int
    hole_count: int
    faults: tuple[Fault, ...]
    read: FileRead = field(default_factory=FileRead)

    @property
    def valid(self) -> bool:
        return not self.faults

    @property
    def kind(self) -> str | None:
        return self.read.kind

    @property
    def layout(self) -> str | None:
        return self.read.layout

    @property
    def rows(self) -> int:
        return self.read.rows

    @property
    def used(self) -> dict[str, str]:
        return self.read.used

    @property
    def ignored(self) -> list[str]:
        return self.read.ignored

    @property
    def left_out(self) -> list[dict[str, Any]]:
        return self.read.left_out
