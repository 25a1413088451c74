"""One event played out, and its standings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from quickplay_sim.domain import given, late
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.results import Result
from quickplay_sim.events.event import Event

if TYPE_CHECKING:
    import pandas as pd


class Status(Choice):
    FINISHED = "finished"
    PAUSED = "paused"  # for a table golfer's score
    IN_PROGRESS = "in progress"


class Standing(NamedTuple):
    golfer: str
    place: int
    tied: bool
    missed_cut: bool
    rounds: list[int]
    to_par: int


def standings(event: Event) -> list[Standing]:
    """Best first. Those who made the cut come before those who did not, and a playoff's winner before its losers."""
    playing, winners = set(event.playing), event.leaders if event.finished else []
    rank = {name: (name not in playing, event.total(name), name not in winners) for name in event.names}
    sharing, rows = Counter(rank.values()), []
    places: dict[tuple[bool, int, bool], int] = {}
    for count, name in enumerate(sorted(event.names, key=rank.__getitem__), 1):
        place = places.setdefault(rank[name], count)
        rounds = [sum(each.cards[name]) for each in event.rounds if name in each.cards]
        to_par = sum(rounds) - event.field.course.par * len(rounds)
        rows.append(Standing(name, place, sharing[rank[name]] > 1, name not in playing, rounds, to_par))
    return rows


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class TournamentResult(Result):
    """An event, as far as it has gone.

    Attributes
    ----------
    status : {"finished", "paused", "in progress"}
        It is paused while it waits for a table golfer's score.
    summary : str
    winner : str or None
    waiting_for : list of str
    cut_line : int or None
    leaderboard : DataFrame
    scorecards : DataFrame
        In the form that ``against`` and ``scores`` take.
    conditions : DataFrame
        By round.
    playoff : DataFrame
    """

    view_name = "tournament"
    event: Event
    status: str  # a Status
    standings: list[Standing]
    saved: str | None = None  # where
    show_scorecards: bool = False

    @property
    def winner(self) -> str | None:
        leaders = self.event.leaders
        return leaders[0] if self.event.finished and len(leaders) == 1 else None

    @property
    def waiting_for(self) -> list[str]:
        return self.event.waiting_for

    @property
    def cut_line(self) -> int | None:
        return self.event.cut_line

    @property
    def summary(self) -> str:
        return late.view("tournament").summary(self)

    @cached_property
    def leaderboard(self) -> "pd.DataFrame":
        return late.view("tournament").leaderboard_frame(self)

    @cached_property
    def scorecards(self) -> "pd.DataFrame":
        return late.view("tournament").scorecards_frame(self)

    @cached_property
    def conditions(self) -> "pd.DataFrame":
        return late.view("tournament").conditions_frame(self)

    @cached_property
    def playoff(self) -> "pd.DataFrame":
        return late.view("tournament").playoff_frame(self)


def tournament(event: Event, through: int | None = None) -> TournamentResult:
    """Play to the end of round `through`, or of the event."""
    last = event.rules.rounds
    if through is None:
        through = last
    through = given.whole("the round to play through", through, max(len(event.rounds), 1), last)
    event = event.played(through)
    if event.finished:
        status = Status.FINISHED
    elif event.waiting_for and (len(event.rounds) < through or through == last):
        status = Status.PAUSED
    else:
        status = Status.IN_PROGRESS
    return TournamentResult(event=event, status=status.value, standings=standings(event))
