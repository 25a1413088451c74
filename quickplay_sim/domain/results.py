"""What every result has. A result holds its own data, and imports its view only when it is shown."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

import pandas as pd

from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.distribution import unseen_below
from quickplay_sim.domain.json_types import plain
from quickplay_sim.domain.notices import Notice
from quickplay_sim.version import VERSION

if TYPE_CHECKING:
    from pathlib import Path


@dataclass(frozen=True)
class Inputs:
    """The names of what a result was made from. One that does not apply is None."""

    course: str | None = None
    golfer_set: str | None = None
    conditions: str | None = None
    game: GameName | None = None

    def named(self) -> dict[str, Any]:
        return {key: str(name) for key, name in asdict(self).items() if name is not None}


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Result(ABC):
    """What a call found. It prints as its command's table, and a notebook shows it as HTML.

    Attributes
    ----------
    notices : tuple
        What you should know about it, each with a ``code`` and a ``message``.
    """

    view_name: ClassVar[str]  # the module of `views/` that words it
    notices: tuple[Notice, ...] = ()

    def __init_subclass__(cls) -> None:
        """Make every result a frozen dataclass, which keeps the `repr` below."""
        dataclass(frozen=True, kw_only=True, repr=False, eq=False)(cls)

    @abstractmethod
    def _asked(self) -> dict[str, Any]:
        """Return what was asked, for `about`."""

    @abstractmethod
    def _found(self) -> dict[str, Any]:
        """Return what was found, for `to_dict`."""

    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """Return the main table, which the command prints as CSV."""

    @cached_property
    def about(self) -> dict[str, Any]:
        """The cards, conditions, settings and seed that were used."""
        return {key: str(each) if isinstance(each, StrEnum) else each for key, each in self._asked().items()}

    @property
    def warnings(self) -> tuple[str, ...]:
        """The notices as the command prints them."""
        from quickplay_sim.views.results import warnings

        return warnings(self)

    def to_dict(self) -> dict[str, Any]:
        """Return everything, which the command prints as JSON."""
        warnings = self.warnings
        notices = [{"code": notice.code, "message": text} for notice, text in zip(self.notices, warnings)]
        return plain({"version": VERSION, **self.about, **self._found(), "warnings": warnings, "notices": notices})

    def __repr__(self) -> str:
        from quickplay_sim.views.results import text

        return text(self)

    def _repr_html_(self) -> str:
        from quickplay_sim.views.results import html

        return html(self)


class Summarised(Result):
    @property
    def summary(self) -> str:
        """The result in a sentence or two."""
        from quickplay_sim.views.results import summary

        return summary(self)


class Simulated(Result):
    precision: float | None = None  # if one chose the number of trials

    def _about_errors(self, trials: int | None) -> dict[str, Any]:
        return {"precision": self.precision, "unseen_below": trials and unseen_below(trials)}


class Savable(Result):
    files: list["Path"] = field(default_factory=list)  # filled in by the call that saves it


class Written(Savable):
    """The result of a call that only writes files.

    Attributes
    ----------
    files : list of Path
    """

    view_name = "written"
    inputs: Inputs = field(default_factory=Inputs)
    details: dict[str, Any] = field(default_factory=dict)  # more for `about`

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | self.details

    def _found(self) -> dict[str, Any]:
        return {"files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"file": list(map(str, self.files))})


class ListResult(Result):
    """What ships.

    Attributes
    ----------
    courses, golfers, seasons : DataFrame
        Each has a ``name`` and a ``title``.
    """

    view_name = "shipped"
    courses: pd.DataFrame
    golfers: pd.DataFrame
    seasons: pd.DataFrame

    @property
    def by_kind(self) -> dict[str, pd.DataFrame]:
        return {"courses": self.courses, "golfers": self.golfers, "seasons": self.seasons}

    def _asked(self) -> dict[str, Any]:
        return {}

    def _found(self) -> dict[str, Any]:
        return self.by_kind

    def to_frame(self) -> pd.DataFrame:
        parts = [frame.assign(kind=kind) for kind, frame in self.by_kind.items()]
        return pd.concat(parts, ignore_index=True)[["kind", "name", "title"]]
