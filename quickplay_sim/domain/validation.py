"""What `validate` found."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.results import Inputs, Result

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class FileRead:
    """These fields say how one file was read."""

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
    """This lists all that is wrong with a course and its golfers' cards, or with one file and how it was read.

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

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | {"golfer_count": self.golfer_count, "hole_count": self.hole_count}

    def _found(self) -> dict[str, Any]:
        from quickplay_sim.views.validate import cause_with_flags

        keys = self._fault_keys()
        faults = [{key: getattr(each, key) for key in keys} | {"cause": cause_with_flags(each)} for each in self.faults]
        return {"valid": self.valid, "faults": faults} | (asdict(self.read) if self.read.file else {})

    def _fault_keys(self) -> list[str]:
        keys = ["cause", "file", "row", "column", "cell"]
        return [*keys, "index"] if any(fault.index for fault in self.faults) else keys

    def to_frame(self) -> "pd.DataFrame":
        """Return the faults, one to a row."""
        import pandas as pd

        return pd.DataFrame(self._found()["faults"], columns=self._fault_keys()).astype({"row": "Int64"})
