"""One season as a result: its events, every finish, and the standings."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.contests.events.result import Status, TournamentResult
from quickplay_sim.contests.seasons.season import Earned, Fixture, Season
from quickplay_sim.domain.results import Summarised

_RESULTS = ["event", "golfer", "position", "place", "rounds", "total", "to_par", "money", "points", "gross", "strokes"]
_PLACES_KEPT = 6  # Money and points are rounded once they are summed, to shed the error of binary fractions.
_EVENTS = ["event", "date", "course", "week", "winner", "winning_score", "to_par", "cut_line", "purse", "paid"]


class SeasonResult(Summarised):
    """A season, as far as it has gone.

    Attributes
    ----------
    status : {"finished", "paused", "in progress"}
    summary : str
    champion : str or None
        Who heads the points alone, once it is finished.
    current : TournamentResult or None
        The event that is begun or waiting, if any.
    events : DataFrame
        Those that are finished.
    standings : DataFrame
        In order of points. ``money_place`` gives the money list.
    results : DataFrame
        Every finish in every event.
    """

    view_name = "season"
    season: Season
    current: TournamentResult | None = None
    saved: str | None = None  # the file
    just_entered: int | None = None  # the place of the last event that was given scores or withdrawals

    @property
    def status(self) -> Status:
        if self.current:
            return self.current.status
        return Status.FINISHED if self.season.finished else Status.IN_PROGRESS

    @property
    def leaders(self) -> list[str]:
        return self.standings["golfer"][self.standings["place"] == 1].tolist()

    @property
    def champion(self) -> str | None:
        return self.leaders[0] if self.season.finished and len(self.leaders) == 1 else None

    @cached_property
    def _earnings(self) -> list[tuple[Fixture, list[Earned]]]:
        return [(fixture, self.season.earnings(fixture)) for fixture in self.season.fixtures[: self.season.done]]

    @cached_property
    def events(self) -> pd.DataFrame:
        rows = [_event_row(fixture, earnings) for fixture, earnings in self._earnings]
        return pd.DataFrame(rows, columns=[*_EVENTS, "scoring", "net"]).astype({"cut_line": "Int64"})

    @cached_property
    def results(self) -> pd.DataFrame:
        return self._finishes.round(_PLACES_KEPT)

    @cached_property
    def _finishes(self) -> pd.DataFrame:
        rows = [
            (
                fixture.name,
                each.golfer,
                each.position,
                each.place,
                len(each.rounds),
                each.total,
                each.to_par,
                *won,
                each.gross if each.has_played else None,
                fixture.event.scorer.received.get(each.golfer),
            )
            for fixture, earnings in self._earnings
            for each, *won in earnings
        ]
        return pd.DataFrame(rows, columns=_RESULTS).astype({"gross": "Int64", "strokes": "Int64"})

    @cached_property
    def standings(self) -> pd.DataFrame:
        results = self._finishes
        made_cut = ~results["position"].isin(["CUT", "WD"])
        counts = pd.DataFrame(
            {
                "starts": results["rounds"] > 0,
                "wins": made_cut & (results["place"] == 1),
                "top10": made_cut & (results["place"] <= 10),
                "made_cut": made_cut,
                "money": results["money"],
                "points": results["points"],
            }
        )
        frame = counts.groupby(results["golfer"], sort=False).sum().round(_PLACES_KEPT).reset_index()
        frame.insert(0, "place", _places(frame["points"]))
        frame["money_place"] = _places(frame["money"])
        return frame.sort_values(["place", "money_place"], kind="stable", ignore_index=True)

    def _asked(self) -> dict[str, Any]:
        return self.season.about() | {"seed": self.season.seed, "saved": self.saved}

    def _found(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "summary": self.summary,
            "champion": self.champion,
            "events": self.events,
            "standings": self.standings,
            "results": self.results,
            "current": self.current and {"event": self.season.fixtures[self.season.done].name} | self.current._found(),
        }

    def to_frame(self) -> pd.DataFrame:
        return self.standings


def _event_row(fixture: Fixture, earnings: list[Earned]) -> dict[str, Any]:
    event = fixture.event
    winner = earnings[0].standing
    return {
        "event": fixture.name,
        "date": fixture.date or None,
        "course": event.field.course.name,
        "week": event.week.value if event.rules.week else None,
        "winner": " and ".join(event.leaders),
        "winning_score": winner.total,
        "to_par": winner.to_par,
        "cut_line": event.cut_line,
        "purse": fixture.purse,
        "paid": round(sum(each.money for each in earnings), _PLACES_KEPT),
        "scoring": event.rules.scoring.value,
        "net": event.rules.net,
    }


def _places(sums: pd.Series) -> pd.Series:
    return sums.astype(float).rank(method="min", ascending=False).astype(int)


def play_season(
    season: Season, through: int | None, through_round: int | None, report: Callable[[int, int], None]
) -> SeasonResult:
    """Play to the end of round `through_round` of event `through`, or of the season."""
    through, through_round = season.stop_at(through, through_round)
    season = season.played(through, through_round, report)
    if season.done >= through:
        return SeasonResult(season=season)
    is_last_asked = season.done + 1 == through
    current = TournamentResult(
        event=season.fixtures[season.done].event, through=through_round if is_last_asked else None
    )
    return SeasonResult(season=season, current=current)
