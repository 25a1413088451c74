"""What every result has. A result holds values; its words and tables come from the view that it names."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from quickplay_sim.domain import late
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.notices import Notice

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd


@dataclass(frozen=True)
class Inputs:
    """The names of what a result was made from. One that does not apply is None."""

    course: str | None = None
    golfer_set: str | None = None
    conditions: str | None = None
    game: GameName | None = None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Result:
    """What a call found. It prints as its command's table, and a notebook shows it as HTML.

    Attributes
    ----------
    notices : tuple
        What you should know about it, each with a ``code`` and a ``message``.
    """

    view_name: ClassVar[str]  # the module of `views/` that shows it
    notices: tuple[Notice, ...] = ()

    @cached_property
    def about(self) -> dict[str, Any]:
        """The cards, conditions, settings and seed that were used."""
        return late.view("results").about(self)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The notices as the command prints them."""
        return late.view("results").warnings(self)

    def to_frame(self) -> "pd.DataFrame":
        """The main table, which the command prints as CSV."""
        return late.view(self.view_name).frame(self)

    def to_dict(self) -> dict[str, Any]:
        """Everything, which the command prints as JSON."""
        return late.view("results").to_dict(self)

    def __repr__(self) -> str:
        return late.view("results").text(self)

    def _repr_html_(self) -> str:
        return late.view("results").html(self)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Simulated(Result):
    precision: float | None = None  # if one chose the number of trials


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Savable(Result):
    files: list["Path"] = field(default_factory=list)  # filled in by the call that saves it


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Written(Savable):
    """The result of a call that only writes files.

    Attributes
    ----------
    files : list of Path
    """

    view_name = "written"
    inputs: Inputs = field(default_factory=Inputs)
    details: dict[str, Any] = field(default_factory=dict)  # more for `about`


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ListResult(Result):
    """What ships.

    Attributes
    ----------
    courses, golfers, seasons : DataFrame
        Each has a ``name`` and a ``title``.
    """

    view_name = "shipped"
    courses: "pd.DataFrame"
    golfers: "pd.DataFrame"
    seasons: "pd.DataFrame"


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
