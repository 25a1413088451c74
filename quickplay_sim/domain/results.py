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
class ValidateResult(Result):
    """Everything wrong with a course and its golfers' cards.

    Attributes
    ----------
    valid : bool
    faults : tuple
        As on `InputError`.
    """

    view_name = "validate"
    inputs: Inputs
    golfer_count: int
    hole_count: int
    faults: tuple[Fault, ...]

    @property
    def valid(self) -> bool:
        return not self.faults
