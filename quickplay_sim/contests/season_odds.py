"""What each golfer can expect of a season, from many simulated ones."""

import operator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.contests.odds import on_starting_afresh
from quickplay_sim.contests.season import Season
from quickplay_sim.contests.simulator import Simulator
from quickplay_sim.domain.distribution import BOUND_ERRORS, unseen_below
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Simulated
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, estimate, likely_range
from quickplay_sim.sampling.runner import Simulation

BLOCK_SEASONS, BLOCK_GOLFERS = 500, 2**19  # the most seasons, and seasons times golfers; part of what a seed means
MEASURES = ("wins", "money", "points", "champion")
LEVEL = 1e-6  # points


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SeasonOddsResult(Simulated):
    """What many simulated seasons came to.

    Attributes
    ----------
    golfers : DataFrame
        Most points first: each golfer's mean wins, money and points, and their chance of heading the points.
    events : DataFrame
        The winning score and the cut line of each event.
    """

    view_name = "season_odds"
    season: Season
    seasons: int
    seed: int
    golfers: pd.DataFrame
    events: pd.DataFrame


@dataclass(frozen=True)
class _Tally:
    sums: np.ndarray  # by measure and golfer, of what each gains from here on
    squares: np.ndarray
    by_event: list[Histogram]  # of each event in turn: its winning score, its cut line, and whether it had a playoff

    def __add__(self, other: "_Tally") -> "_Tally":
        by_event = list(map(operator.add, self.by_event, other.by_event))
        return _Tally(self.sums + other.sums, self.squares + other.squares, by_event)


class _Seasons:
    """Plays what is left of a season."""

    def __init__(self, season: Season) -> None:
        self.prizes, self.to_play = season.prizes, season.fixtures[season.done :]
        self.places = {name: place for place, name in enumerate(season.names)}
        self.so_far = np.zeros((len(MEASURES), len(self.places)))
        for fixture in season.fixtures[: season.done]:
            for each, money, points in season.earnings(fixture):
                wins = (each.golfer in fixture.event.leaders) / len(fixture.event.leaders)
                self.so_far[:3, self.places[each.golfer]] += wins, money, points

    @cached_property
    def simulators(self) -> list[tuple[Simulator, np.ndarray]]:
        """Each event's, with its golfers' places in the season. A cluster is sent the cards, and makes its own."""
        return [
            (Simulator(each.event), np.array([self.places[name] for name in each.event.names])) for each in self.to_play
        ]

    def __call__(self, bits: Bits, count: int) -> _Tally:
        wins, money, points, champion = gained = np.zeros((len(MEASURES), count * len(self.places)))
        by_event: list[Histogram] = []
        for fixture, (simulator, places) in zip(self.to_play, self.simulators):
            found = simulator.finishes(bits, count)
            cells = found.events * len(self.places) + places[found.golfers]
            won = found.ahead == 0
            wins[cells[won]] += 1 / found.tied[won]
            finishers = np.bincount(found.events)[found.events]
            money[cells] += self.prizes.money(fixture.purse, found.ahead, found.tied, finishers)
            points[cells] += self.prizes.points_of(fixture.points, found.ahead, found.tied)
            by_event += map(Histogram.of, (found.winning_score, found.cut_line, found.had_playoff.astype(int)))
        totals = points.reshape(count, -1) + self.so_far[2]
        heads = totals >= totals.max(axis=1, keepdims=True) - LEVEL
        champion += (heads / heads.sum(axis=1, keepdims=True)).ravel()
        by_season = gained.reshape(len(MEASURES), count, -1)
        return _Tally(by_season.sum(axis=1), np.einsum("msg,msg->mg", by_season, by_season), by_event)


def _if_never(seasons: _Seasons) -> np.ndarray:
    """By measure and golfer, what could have been gained and never was: a win, a middling prize or the title."""
    could = np.zeros((len(MEASURES), len(seasons.places)))
    most = seasons.so_far[2].copy()
    for each in seasons.to_play:
        places = [seasons.places[name] for name in each.event.playing if name not in dict(each.event.withdrawals)]
        middle, alone = np.array(min(len(places), len(seasons.prizes.shares)) // 2), np.array(1)
        money = seasons.prizes.money(each.purse, middle, alone, np.array(len(places)))
        prize = 1, money, seasons.prizes.points_of(each.points, middle, alone)
        could[:3, places] = np.maximum(could[:3, places], np.array(prize)[:, None])
        most[places] += each.points
    in_the_running = most >= seasons.so_far[2].max() - LEVEL
    could[3] = in_the_running & (in_the_running.sum() > 1) & bool(seasons.to_play)
    return could


def _golfers(seasons: _Seasons, tally: _Tally, trials: int) -> pd.DataFrame:
    means = tally.sums / trials
    errors = np.sqrt(np.maximum(tally.squares / trials - means**2, 0) / ((trials - 1) or np.nan))
    errors = np.where(errors == 0, _if_never(seasons) * unseen_below(trials) / BOUND_ERRORS, errors)
    frame = pd.DataFrame({"golfer": list(seasons.places)})
    for measure, mean, error in zip(MEASURES, seasons.so_far + means, errors):
        frame[measure], frame[f"{measure}_se"] = mean, error
    return frame.sort_values(["points", "money", "wins"], ascending=False, kind="stable", ignore_index=True)


def _events(seasons: _Seasons, tally: _Tally) -> pd.DataFrame:
    rows: list[dict[str, Any]] = []
    for place, fixture in enumerate(seasons.to_play):
        winning, line, playoff = tally.by_event[3 * place : 3 * place + 3]
        rows.append(
            {"event": fixture.name, "course": fixture.event.field.course.name}
            | estimate("winning_score", winning.mean())
            | likely_range(winning)
            | estimate("cut_line", line.mean() if line.trials else (np.nan, np.nan))
            | estimate("playoff", playoff.share(playoff.values > 0))
        )
    return pd.DataFrame(rows)


def season_odds(season: Season, simulation: Simulation) -> SeasonOddsResult:
    seasons = _Seasons(season)
    if not simulation.runner.executor:
        _ = seasons.simulators  # once, before the threads start
    block = min(BLOCK_SEASONS, BLOCK_GOLFERS // len(seasons.places))
    tally = reduce(operator.add, simulation.blocks(seasons, block))
    guests = [name for each in seasons.to_play for name in each.event.playing if name not in each.event.field.golfers]
    notices = [notice for each in seasons.to_play for notice in on_starting_afresh(each.event)]
    if guests:
        notices.append(Notice(Code.GUESTS_PLAY_AS_AVERAGE, golfers=list(dict.fromkeys(guests))))
    return SeasonOddsResult(
        notices=tuple(notices),
        season=season,
        seasons=simulation.trials,
        seed=simulation.seed,
        golfers=_golfers(seasons, tally, simulation.trials),
        events=_events(seasons, tally),
    )


def largest_error(result: SeasonOddsResult) -> float:
    """Of any golfer's chance of heading the points."""
    return result.golfers["champion_se"].max()
