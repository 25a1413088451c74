"""One event as a result: its leaderboard, scorecards, conditions and playoff."""

import math
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.events.standings import Standing, standings
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.conditions import CONDITION_COLUMNS, KEYS
from quickplay_sim.domain.records import as_written, gross
from quickplay_sim.domain.results import Summarised


class Status(Choice):
    FINISHED = "finished"
    PAUSED = "paused"  # for a table golfer's score
    IN_PROGRESS = "in progress"


class TournamentResult(Summarised):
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
        Its rounds and ``total`` are in the event's own units: strokes, net strokes or points.
    scorecards : DataFrame
        Gross strokes, in the form that ``against`` and ``scores`` take.
    conditions : DataFrame
        A row for each round.
    playoff : DataFrame
    """

    view_name = "tournament"
    event: Event
    through: int | None = None  # the round that play was to stop after
    saved: str | None = None  # the file
    show_scorecards: bool = False

    @property
    def status(self) -> Status:
        event = self.event
        if event.finished:
            return Status.FINISHED
        stopped_as_asked = self.through == len(event.rounds) and event.next_round is not None
        return Status.PAUSED if event.waiting_for and not stopped_as_asked else Status.IN_PROGRESS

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

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.event)

    @property
    def round_columns(self) -> list[str]:
        return [f"r{number}" for number in range(1, len(self.event.rounds) + 1)]

    def _leaderboard_row(self, standing: Standing) -> dict[str, Any]:
        event = self.event
        name = standing.golfer
        row = {"position": standing.position, "place": standing.place, "golfer": name, "to_par": standing.to_par}
        row |= dict.fromkeys(self.round_columns) | dict(zip(self.round_columns, standing.rounds))
        if event.round_in_play:
            row["thru"] = standing.thru
            row["today"] = standing.today if standing.thru else None
        row["total"] = standing.total
        if not event.rules.is_gross_stroke_play:
            row["gross"] = standing.gross if standing.has_played else None
        if event.rules.net:
            handicap = event.handicap_of(name)
            row["handicap"] = handicap.figure if handicap else math.nan
            row["strokes"] = event.scorer.received.get(name)
        row["played"] = "table" if name in event.table_golfers else str(event.field.game_of(name).name)
        return row

    @cached_property
    def leaderboard(self) -> pd.DataFrame:
        frame = pd.DataFrame(map(self._leaderboard_row, self.standings))
        may_be_missing = (*self.round_columns, "thru", "today", "gross", "strokes")
        return frame.astype({name: "Int64" for name in may_be_missing if name in frame})

    @cached_property
    def scorecards(self) -> pd.DataFrame:
        rows = []
        for standing in self.standings:
            for number, played in enumerate(self.event.rounds, 1):
                if strokes := played.strokes.get(standing.golfer):
                    conditions = [name or "None" for name in played.conditions.names.values()]
                    rows.append([standing.golfer, number, *map(as_written, strokes), gross(strokes), *conditions])
        holes = [f"h{number}" for number in self.event.field.course.numbers]
        frame = pd.DataFrame(rows, columns=["golfer", "round", *holes, "total", *CONDITION_COLUMNS])
        return frame.astype({"total": "Int64"}) if frame["total"].hasnans else frame

    @cached_property
    def conditions(self) -> pd.DataFrame:
        rows = [
            (number, str(played.conditions), *played.conditions.names.values())
            for number, played in enumerate(self.event.rounds, 1)
        ]
        return pd.DataFrame(rows, columns=["round", "conditions", *KEYS])

    @cached_property
    def playoff(self) -> pd.DataFrame:
        event = self.event
        rows = [
            (played + 1, event.playoff_hole(played).number, golfer, as_written(hole[golfer]), score)
            for played, hole in enumerate(event.playoff)
            for golfer, score in event.playoff_scores(played).items()
        ]
        frame = pd.DataFrame(rows, columns=["playoff_hole", "hole", "golfer", "strokes", "score"])
        return frame.drop(columns="score") if event.rules.is_gross_stroke_play else frame

    def _asked(self) -> dict[str, Any]:
        return self.event.about() | {"seed": self.event.seed, "saved": self.saved}

    def _found(self) -> dict[str, Any]:
        event = self.event
        rows = self.leaderboard.drop(columns=self.round_columns).to_dict("records")
        return {
            "status": self.status,
            "summary": self.summary,
            "winner": self.winner,
            "week": self.week,
            "waiting_for": self.waiting_for,
            "cut_line": self.cut_line,
            "playoff": self.playoff,
            "scorecards": self.scorecards,
            "leaderboard": [row | {"rounds": each.rounds} for row, each in zip(rows, self.standings)],
            "round_conditions": self.conditions,
            "next_conditions": event.conditions_of(event.next_round).names if event.waiting_for else None,
        }

    def to_frame(self) -> pd.DataFrame:
        return self.scorecards if self.show_scorecards else self.leaderboard


def play_event(event: Event, through: int | None = None) -> TournamentResult:
    """Play to the end of round `through`, or of the event."""
    if through is None:
        through = event.rules.rounds
    through = given.whole("the round to play through", through, max(len(event.rounds), 1), event.rules.rounds)
    return TournamentResult(event=event.played(through), through=through)
