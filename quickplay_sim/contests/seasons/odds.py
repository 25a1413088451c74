"""What each golfer can expect of a season, from many simulated ones."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.contests import tally
from quickplay_sim.contests.events.odds import notices_of_odds
from quickplay_sim.contests.events.simulator import Simulator
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.domain.results import Simulated
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.sampling.histogram import Histogram, estimate, likely_range
from quickplay_sim.sampling.runner import Simulation

BLOCK_GOLFERS = 2**19  # seasons times golfers
MOST_BLOCK_SEASONS = 500
MEASURES = ("wins", "money", "points", "champion")
WINS, MONEY, POINTS, CHAMPION = range(len(MEASURES))
LEVEL = 1e-6  # points that differ by less are level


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

    def largest_error(self) -> float:
        """Return the largest error of any golfer's chance of heading the points."""
        return self.golfers["champion_se"].max()

    def _asked(self) -> dict[str, Any]:
        return self.season.about() | {"seasons": self.seasons, "seed": self.seed} | self._about_errors(self.seasons)

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "events": self.events}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


class _SeasonSimulator:
    """Plays what is left of a season. `so_far` has what is already won, by measure and golfer."""

    def __init__(self, season: Season) -> None:
        self.prizes = season.prizes
        self.to_play = season.fixtures[season.done :]
        self.places = {name: place for place, name in enumerate(season.names)}
        self.so_far = np.zeros((len(MEASURES), len(self.places)))
        for fixture in season.fixtures[: season.done]:
            for standing, money, points in season.earnings(fixture):
                wins = 1 / standing.sharing if standing.place == 1 else 0
                self.so_far[[WINS, MONEY, POINTS], self.places[standing.golfer]] += wins, money, points

    @cached_property
    def events(self) -> list[tuple[Simulator, np.ndarray]]:
        """Each event's simulator, and its golfers' places in the season. A cluster makes its own from the cards."""
        events = [fixture.event for fixture in self.to_play]
        return [(Simulator(event), np.array([self.places[name] for name in event.names])) for event in events]

    def __call__(self, bits: Bits, count: int) -> tally.Tally:
        """Tally what golfers gain from here on, with each event's winning scores, cut lines and playoffs in turn."""
        gained = np.zeros((len(MEASURES), count * len(self.places)))
        histograms = []
        for fixture, (simulator, places) in zip(self.to_play, self.events):
            finishes = simulator.finishes(bits, count)
            cells = finishes.events * len(self.places) + places[finishes.golfers]
            won = finishes.ahead == 0
            finishers = np.bincount(finishes.events)[finishes.events]
            gained[WINS][cells[won]] += 1 / finishes.tied[won]
            gained[MONEY][cells] += self.prizes.money(fixture.purse, finishes.ahead, finishes.tied, finishers)
            gained[POINTS][cells] += self.prizes.points_of(fixture.points, finishes.ahead, finishes.tied)
            for counts in (finishes.winning_score, finishes.cut_line, finishes.had_playoff.astype(int)):
                histograms.append(Histogram.of(counts))
        by_season = gained.reshape(len(MEASURES), count, -1)  # by measure, season and golfer
        points = by_season[POINTS] + self.so_far[POINTS]
        heads = points >= points.max(axis=1, keepdims=True) - LEVEL
        by_season[CHAMPION] = heads / heads.sum(axis=1, keepdims=True)
        return tally.Tally(count, by_season.sum(axis=1), np.einsum("msg,msg->mg", by_season, by_season), histograms)

    def within_reach(self) -> np.ndarray:
        """Return what could still be gained, by measure and golfer: a win, a middling prize and the title."""
        prizes = np.zeros_like(self.so_far)
        most_points = self.so_far[POINTS].copy()
        for fixture in self.to_play:
            places = [self.places[name] for name in fixture.event.can_finish]
            middle = np.array(min(len(places), len(self.prizes.shares)) // 2)
            money = self.prizes.money(fixture.purse, middle, np.array(1), np.array(len(places)))
            points = self.prizes.points_of(fixture.points, middle, np.array(1))
            for measure, prize in ((WINS, 1), (MONEY, money), (POINTS, points)):
                prizes[measure, places] = np.maximum(prizes[measure, places], prize)
            most_points[places] += fixture.points
        in_the_running = most_points >= self.so_far[POINTS].max() - LEVEL
        if self.to_play and in_the_running.sum() > 1:
            prizes[CHAMPION] = in_the_running
        return prizes


def _golfers(simulator: _SeasonSimulator, counted: tally.Tally) -> pd.DataFrame:
    errors = counted.errors(unseen=simulator.within_reach() * (counted.errors() == 0))
    frame = pd.DataFrame({"golfer": list(simulator.places)})
    for measure, means, error in zip(MEASURES, simulator.so_far + counted.means, errors):
        frame[measure] = means
        frame[f"{measure}_se"] = error
    return frame.sort_values(["points", "money", "wins"], ascending=False, kind="stable", ignore_index=True)


def _events(simulator: _SeasonSimulator, counted: tally.Tally) -> pd.DataFrame:
    rows = []
    for place, fixture in enumerate(simulator.to_play):
        winning_score, cut_line, playoff = counted.histograms[3 * place : 3 * place + 3]
        rows.append(
            {"event": fixture.name, "course": fixture.event.field.course.name}
            | estimate("winning_score", winning_score.mean())
            | likely_range(winning_score)
            | estimate("cut_line", cut_line.mean() if cut_line.trials else (np.nan, np.nan))
            | estimate("playoff", playoff.share(playoff.values > 0))
            | {"scoring": fixture.event.rules.scoring.value, "net": fixture.event.rules.net}
        )
    return pd.DataFrame(rows)


def season_odds(season: Season, simulation: Simulation) -> SeasonOddsResult:
    simulator = _SeasonSimulator(season)
    if not simulation.runner.executor:
        _ = simulator.events  # made once, before the threads start
    block = min(BLOCK_GOLFERS // len(season.names), MOST_BLOCK_SEASONS)
    counted = tally.run(simulation, simulator, block)
    return SeasonOddsResult(
        notices=notices_of_odds([fixture.event for fixture in simulator.to_play]),
        season=season,
        seasons=simulation.trials,
        seed=simulation.seed,
        golfers=_golfers(simulator, counted),
        events=_events(simulator, counted),
    )
