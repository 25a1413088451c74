"""The one error that bad input raises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from quickplay_sim.domain.text import spans


class Pick(NamedTuple):
    """One setting of `column` or `where`. As they are written, `row!=7` has the heading `row!`."""

    argument: str
    heading: str
    value: str

    @property
    def leaves_out(self) -> bool:
        """Whether it names rows or a column not to use."""
        return self.heading.endswith("!") if self.argument == "where" else not self.value

    @property
    def title(self) -> str:
        """The heading of the file's column, with no `!`."""
        return self.heading.removesuffix("!").strip() if self.argument == "where" else self.heading


def leaving_out_rows(numbers: Iterable[int]) -> list[Pick]:
    return [Pick("where", "row!", span.replace(" to ", "-")) for span in spans(numbers)]


class Redesign(NamedTuple):
    """A course to design again, and the sets of golfers to design it for, as the user named them."""

    course: str
    golfers: tuple[str, ...]


@dataclass(frozen=True)
class Fault:
    """One thing wrong with the input, and where it is."""

    cause: str
    file: str | None = None
    row: int | None = None  # the header is row 1, in a frame as in its file
    column: str | None = None
    cell: str | None = None  # as a spreadsheet names it: D12
    index: str | None = None  # the row's label, if it is a frame's
    way_out: tuple[Pick, ...] = ()  # what to add, so that the file need not be edited
    golfer: str | None = field(default=None, compare=False, repr=False)  # a name that has no card
    redesign: Redesign | None = field(default=None, compare=False, repr=False)  # what would mend it

    @property
    def cause_with_flags(self) -> str:
        """The cause and its way out, as the command words them."""
        from quickplay_sim.views import errors, terms

        return errors.cause_text(self, terms.COMMAND)

    def __str__(self) -> str:
        from quickplay_sim.views.errors import fault_text

        return fault_text(self)


class Advice(Enum):
    """A way out of an error that names an argument, so that each door words it in its own terms."""

    USE_RECORDED_SCORES = auto()
    CALIBRATE_FIRST = auto()
    FOLLOW_THE_GAME = auto()
    FORCE = auto()
    NAME_GOLFERS = auto()
    GIVE_HOLE_SCORES = auto()
    CHOOSE_BEST_END = auto()
    SAY_BEST_END = auto()
    NAME_A_REFERENCE = auto()
    GIVE_THEIR_SCORES = auto()
    NAME_WHAT_TO_EXPORT = auto()
    SAY_WHOSE_ROUNDS = auto()
    SAY_WHAT_DIFFERS = auto()
    STREAM = auto()
    SWEEP_LESS = auto()
    FEWER_ROUNDS = auto()
    CORRECT = auto()
    CORRECT_OR_NAME_EVENT = auto()
    NAME_THE_EVENT = auto()
    ENTER_A_GUEST = auto()
    SAY_HOW_MANY_HOLES = auto()
    NAME_THE_CARDS = auto()
    BRING_TO_THE_TABLE = auto()
    GIVE_GOLFERS = auto()
    LEAVE_OUT_THE_COLUMN = auto()
    NAME_THE_COURSE = auto()
    GIVE_HANDICAPS = auto()
    ADD_NET = auto()
    HOLES = auto()
    GIVE_ENTRANTS_HANDICAPS = auto()
    ONLY_NEW_EVENTS = auto()


class InputError(ValueError):
    """Bad input: a file, a frame, an edit or an argument.

    Attributes
    ----------
    faults : tuple
        Everything found wrong. Each fault has a ``cause``, and where they apply a ``file``, ``row``, ``column`` and
        ``cell``. A frame's rows are numbered as in its file, with the header as row 1, and ``index`` has the label.

    Examples
    --------
    >>> try:
    ...     qp.load_course(pd.DataFrame({"hole": [1, 2], "par": [4, None]}))
    ... except qp.InputError as error:
    ...     print(error)
    the holes frame, row 3 (index 1), column par: the cell is empty
    """

    def __init__(self, *faults: Fault | str, advice: Advice | None = None) -> None:
        super().__init__(*faults)
        self.faults = tuple(Fault(fault) if isinstance(fault, str) else fault for fault in faults)
        self.advice = advice

    @property
    def cause(self) -> str:
        """The cause of the first fault."""
        return self.faults[0].cause

    def __str__(self) -> str:
        from quickplay_sim.views.errors import error_text

        return error_text(self)


def raise_any(faults: Sequence[Fault]) -> None:
    if faults:
        raise InputError(*faults)


def cause_of(error: OSError) -> str:
    """Return the system's reason. Windows refuses a file that a spreadsheet has open as if it were forbidden."""
    cause = error.strerror or str(error)
    if isinstance(error, PermissionError):
        return f"{cause.removesuffix('.')}. If it is open in Excel or another program, close it and try again"
    return cause
