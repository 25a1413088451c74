"""What tournaments and seasons share: entries from the table, and resuming and saving a file."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from quickplay_sim.api.reading import GolfersLike, Reading
from quickplay_sim.api.strokes import notices_of_rating
from quickplay_sim.contests.events.corrections import Correction
from quickplay_sim.contests.events.event import Event
from quickplay_sim.domain import given, typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.names import could_be
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.files.sources import PathLike, TableLike, path_of
from quickplay_sim.files.writing.files import check_writable
from quickplay_sim.files.writing.locks import locked
from quickplay_sim.files.writing.output import Output


def _names_of(what: str, names: Names) -> list[str]:
    """Return names as they were typed. A card stands for its name."""
    found = [typed.name(given.text(what, getattr(each, "name", each)).strip()) for each in given.several(names)]
    if not all(found):
        raise InputError(f"{what} is empty")
    return found


@dataclass(frozen=True, kw_only=True)
class TableArguments:
    """The arguments that a tournament and a season both take, as they were given."""

    golfers: GolfersLike | None
    week: bool | None
    table: Names
    scores: TableLike | None
    correct: bool
    withdraw: Names
    roll_rest: bool
    resume: PathLike | None
    reading: Reading

    @classmethod
    def among(cls, variables: Mapping[str, Any]) -> Self:
        """Pick them by name from a public call's local variables."""
        return cls(**{each.name: variables[each.name] for each in fields(cls)})

    @property
    def table_golfers(self) -> list[str]:
        return _names_of("a table golfer", self.table)

    @property
    def withdrawals(self) -> list[str]:
        return _names_of("a golfer who withdraws", self.withdraw)

    @property
    def corrects(self) -> bool:
        return given.truth("correct", self.correct)

    @property
    def rolls_rest(self) -> bool:
        return given.truth("roll_rest", self.roll_rest)

    def notices_of_corrections(self, corrections: list[Correction]) -> list[Notice]:
        if corrections:
            return [Notice(Code.CORRECTED, corrections=corrections)]
        if self.corrects:
            return [Notice(Code.ARGUMENT_NOT_USED, name="correct", why="no scorecard differs from a saved one")]
        return []

    def notices_of_not_saving(self, code: Code, *, finished: bool, has_grown: bool = False) -> list[Notice]:
        """Warn if there is something to go on with, or if the resumed file lacks what was entered."""
        if self.resume is None:
            return [] if finished else [Notice(code, file=None)]
        has_entries = self.scores is not None or self.withdrawals or self.table_golfers or self.rolls_rest
        return [Notice(code, file=str(self.resume))] if has_entries or has_grown else []

    @contextlib.contextmanager
    def saving(self, save: PathLike | None, force: bool) -> Iterator[Output | None]:
        """Hold the file from reading it to saving it. A second program waits, and goes on from what the first saved."""
        force = given.truth("force", force)
        if save is None:
            yield None
            return
        path = path_of("save", save)
        is_resumed = self.resume is not None and path.resolve() == path_of("resume", self.resume).resolve()
        check_writable([path], force=True)
        with locked(path) if path.parent.exists() else contextlib.nullcontext():
            yield Output.at(path, force=force or is_resumed)


def require_same_seed(what: str, saved: int, asked: int | None) -> None:
    if asked is not None and asked != saved:
        raise InputError(f"the saved {what}'s seed cannot change from {saved} to {asked}")


def notices_of_marks(before: Event, after: Event, name: str = "") -> list[Notice]:
    """Name those whom their scorecards have just withdrawn."""
    golfers = [golfer for golfer, _ in after.withdrawals if golfer not in dict(before.withdrawals)]
    return [Notice(Code.WITHDRAWN_BY_SCORECARD, golfers=golfers, event=name)] if golfers else []


def notices_of_ratings(events: Iterable[Event]) -> list[Notice]:
    net = (each for each in events if each.rules.net)
    return [notice for each in net for notice in notices_of_rating(each.handicaps.values(), each.field.course)]


def notices_of_guests(guests: Iterable[str], named: Collection[str], golfers: Golfers) -> list[Notice]:
    """Name the guests, but not one who is `named` as a table golfer and whom no card could be for."""
    doubtful = [name for name in guests if name not in named or could_be(name, golfers.names)]
    return [Notice(Code.GUESTS_ENTERED, golfer_set=golfers.name, golfers=doubtful)] if doubtful else []
