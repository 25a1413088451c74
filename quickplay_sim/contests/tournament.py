"""One event played out, and its standings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from quickplay_sim.contests.event import Event
from quickplay_sim.domain import given, late
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.results import Result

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
    withdrew: bool
    rounds: list[int]
    to_par: int  # with the round in play
    in_play: tuple[int, ...] | None  # strokes by hole, while a round is entered in part

    @property
    def position(self) -> str:
        if self.withdrew or self.missed_cut:
            return "WD" if self.withdrew else "CUT"
        return f"T{self.place}" if self.tied else str(self.place)


def _unplaced(event: Event, name: str, missed_cut: bool) -> Standing:
    course, in_play = event.field.course, event.round_in_play.cards.get(name) if event.round_in_play else None
    rounds = [sum(each.cards[name]) for each in event.rounds if name in each.cards]
    to_par = sum(rounds) - course.par * len(rounds) + sum(n - hole.par for n, hole in zip(in_play or (), course.holes))
    return Standing(name, 0, False, missed_cut, name in event.withdrawn, rounds, to_par, in_play)


def standings(event: Event) -> list[Standing]:
    """Best first: a playoff's winner before its losers, then the rest who made the cut, the others, and withdrawals."""
    missed, winners = set(event.missed_cut), event.leaders if event.finished else []

    def rank(each: Standing) -> tuple[int, ...]:
        if each.withdrew:
            return 2, -len(each.rounds), each.to_par
        return each.missed_cut, each.to_par, each.golfer not in winners

    in_order = sorted((_unplaced(event, name, name in missed) for name in event.names), key=rank)
    ranks = list(map(rank, in_order))
    sharing, places = Counter(ranks), {each: place for place, each in reversed(list(enumerate(ranks, 1)))}
    return [each._replace(place=places[key], tied=sharing[key] > 1) for each, key in zip(in_order, ranks)]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class TournamentResult(Result):
    """An event, as far as it has gone.

    Attributes
    ----------
    status : {"finished", "paused", "in progress"}
        It is paused while it waits for a table golfer's score.
    summary : str
    week : {"easy", "ordinary", "hard"} or None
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
    def week(self) -> str | None:
        return self.event.week.value if self.event.rules.week else None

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


def as_it_stands(event: Event) -> TournamentResult:
    """With nothing more played."""
    status = Status.FINISHED if event.finished else Status.PAUSED if event.waiting_for else Status.IN_PROGRESS
    return TournamentResult(event=event, status=status.value, standings=standings(event))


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
