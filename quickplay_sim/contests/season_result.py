"""One season played out: its events, and the standings."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from quickplay_sim.contests.season import Season
from quickplay_sim.contests.tournament import Status, TournamentResult, tournament
from quickplay_sim.domain import late
from quickplay_sim.domain.results import Result

_RESULTS = ["event", "golfer", "position", "place", "rounds", "total", "to_par", "money", "points"]
_EVENTS = ["event", "date", "course", "week", "winner", "winning_score", "to_par", "cut_line", "purse", "paid"]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SeasonResult(Result):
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
        By points. ``money_place`` gives the money list.
    results : DataFrame
        Every finish in every event.
    """

    view_name = "season"
    season: Season
    status: str  # a Status
    current: TournamentResult | None
    events: pd.DataFrame
    standings: pd.DataFrame
    results: pd.DataFrame
    saved: str | None = None  # where

    @property
    def leaders(self) -> list[str]:
        return self.standings["golfer"][self.standings["place"] == 1].tolist()

    @property
    def champion(self) -> str | None:
        return self.leaders[0] if self.season.finished and len(self.leaders) == 1 else None

    @property
    def summary(self) -> str:
        return late.view("season").summary(self)


def _frames(season: Season) -> tuple[pd.DataFrame, pd.DataFrame]:
    events, results = [], []
    for fixture in season.fixtures[: season.done]:
        event, earnings = fixture.event, season.earnings(fixture)
        best, week = earnings[0].standing, event.week.value if event.rules.week else None
        about = fixture.name, fixture.date or None, event.field.course.name, week
        outcome = " and ".join(event.leaders), sum(best.rounds), best.to_par, event.cut_line
        events.append((*about, *outcome, fixture.purse, sum(each.money for each in earnings)))
        for each, money, points in earnings:
            scores = len(each.rounds), sum(each.rounds), each.to_par
            results.append((fixture.name, each.golfer, each.position, each.place, *scores, money, points))
    return pd.DataFrame(events, columns=_EVENTS).astype({"cut_line": "Int64"}), pd.DataFrame(results, columns=_RESULTS)


def _places(values: pd.Series) -> pd.Series:
    """Sums that differ only in their rounding are level."""
    return values.astype(float).round(6).rank(method="min", ascending=False).astype(int)


def _standings(results: pd.DataFrame) -> pd.DataFrame:
    finished = ~results["position"].isin(["CUT", "WD"])
    counts = pd.DataFrame(
        {
            "starts": results["rounds"] > 0,
            "wins": finished & (results["place"] == 1),
            "top10": finished & (results["place"] <= 10),
            "made_cut": finished,
            "money": results["money"],
            "points": results["points"],
        }
    )
    table = counts.groupby(results["golfer"], sort=False).sum().reset_index()
    table.insert(0, "place", _places(table["points"]))
    table["money_place"] = _places(table["money"])
    return table.sort_values(["place", "money_place"], kind="stable", ignore_index=True)


def _result(season: Season, status: str, current: TournamentResult | None) -> SeasonResult:
    events, results = _frames(season)
    return SeasonResult(
        season=season, status=status, current=current, events=events, standings=_standings(results), results=results
    )


def season_so_far(season: Season) -> SeasonResult:
    """Its finished events, with nothing more played."""
    return _result(season, Status.FINISHED.value if season.finished else Status.IN_PROGRESS.value, None)


def play_season(
    season: Season, through: int | None, through_round: int | None, report: Callable[[int, int], None]
) -> SeasonResult:
    through, through_round = season.stop_at(through, through_round)
    season, current = season.played(through, through_round, report), None
    status = Status.FINISHED.value if season.finished else Status.IN_PROGRESS.value
    if season.done < through:
        current = tournament(season.fixtures[season.done].event, through_round if season.done + 1 == through else None)
        status = current.status
    return _result(season, status, current)
