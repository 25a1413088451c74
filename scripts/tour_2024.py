"""The 2024 tour's host courses, fields and schedule, from the tables that docs/methods/real-golf.md lists."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import quickplay_sim as qp
from quickplay_sim.building.from_results import LEAST_ROUNDS
from quickplay_sim.building.strengths import strengths
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.names import name_key
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS
from quickplay_sim.files.reading.scores.results import load_results

# Our names, by those of the files of counts.
NAMES = {
    "plantation-course-at-kapalua": "kapalua",
    "waialae-country-club": "waialae",
    "pete-dye-stadium-course": "pga-west",
    "torrey-pines-golf-course-south-course": "torrey-pines",
    "pebble-beach-golf-links": "pebble-beach",
    "tpc-scottsdale-stadium-course": "scottsdale",
    "the-riviera-country-club": "riviera",
    "vidanta-vallarta": "vidanta",
    "pga-national-resort-the-champion": "pga-national",
    "grand-reserve-golf-club": "grand-reserve",
    "arnold-palmers-bay-hill-club-lodge": "bay-hill",
    "tpc-sawgrass-the-players-stadium-course": "sawgrass",
    "innisbrook-resort-copperhead-course": "innisbrook",
    "memorial-park-golf-course": "memorial-park",
    "tpc-san-antonio-oaks-course": "san-antonio",
    "augusta-national-golf-club": "augusta",
    "harbour-town-golf-links": "harbour-town",
    "puntacana-resort-club-corales-golf-course": "corales",
    "tpc-craig-ranch": "craig-ranch",
    "quail-hollow-club": "quail-hollow",
    "the-dunes-golf-and-beach-club": "the-dunes",
    "valhalla-golf-club": "valhalla",
    "colonial-country-club": "colonial",
    "hamilton-golf-country-club": "hamilton",
    "muirfield-village-golf-club": "muirfield-village",
    "pinehurst-resort-country-club-course-no-2": "pinehurst",
    "tpc-river-highlands": "river-highlands",
    "detroit-golf-club": "detroit",
    "tpc-deere-run": "deere-run",
    "keene-trace-golf-club-champion-trace": "keene-trace",
    "the-renaissance-club": "renaissance",
    "royal-troon": "troon",
    "tahoe-mountain-club-old-greenwood": "old-greenwood",
    "tpc-twin-cities": "twin-cities",
    "le-golf-national": "golf-national",
    "sedgefield-country-club": "sedgefield",
    "tpc-southwind": "southwind",
    "castle-pines-golf-club": "castle-pines",
    "east-lake-golf-club": "east-lake",
    "silverado-resort-north-course": "silverado",
    "the-country-club-of-jackson": "jackson",
    "black-desert-resort": "black-desert",
    "tpc-summerlin": "summerlin",
    "accordia-golf-narashino-country-club": "narashino",
    "el-cardonal-at-diamante-cabo-san-lucas": "el-cardonal",
    "port-royal-golf-course": "port-royal",
    "sea-island-golf-club-seaside-course": "sea-island",
}
TITLES = {
    "sawgrass": "TPC Sawgrass (Players Stadium Course)",
    "augusta": "Augusta National",
    "kapalua": "Kapalua Plantation",
    "pinehurst": "Pinehurst No. 2",
}
PLAYED_UNDER = {"pinehurst": qp.Conditions("Hard", "Calm/Light", "US Open")}  # the others are taken as rolled
# No rounds are known of these two events. Each is assumed to have had the field of another, of its own week or kind.
FIELD_LIKE = {"old-greenwood": "keene-trace", "golf-national": "augusta"}
OTHER_PURSES = {"PGA Championship": 18_500_000, "U.S. Open": 21_500_000}  # Golfweek, 12 June 2024
STAND_INS = range(9)  # strokes a round worse than the average

# The shot-by-shot game is measured on this par 72 of 7,200 yards, with the default layout.
_PARS = (4, 5, 4, 3, 4, 4, 3, 5, 4, 4, 4, 3, 5, 4, 4, 3, 5, 4)
_YARDS = (405, 540, 440, 175, 460, 380, 215, 570, 425, 450, 350, 160, 525, 475, 415, 200, 585, 430)
STANDARD_HOLES = tuple(Hole(number, *hole) for number, hole in enumerate(zip(_PARS, _YARDS), 1))


def stand_in(strokes: int) -> str:
    return f"Stand-in {strokes}"


def season_strengths(data: Path, year: int, *, forecast: bool = False) -> pd.DataFrame:
    """Return each golfer's strength and rounds, by the key of their name."""
    found = strengths(load_results(data / "tour" / f"rounds-{year}.csv", Log(), NO_PICKS)[0], forecast=forecast)
    columns = {"golfer": found.names, "fitted": found.fitted, "strength": found.strength, "rounds": found.rounds}
    return pd.DataFrame(columns, list(map(name_key, found.names)))


class Host(NamedTuple):
    name: str
    title: str
    counts: Path
    conditions: qp.Conditions
    field: float  # the mean strength of the rounds that were counted


class Tour:
    def __init__(self, data: Path) -> None:
        self.folder = data / "tour"
        self.statistics = pd.read_csv(data / "golfers-2024.csv", index_col="golfer")
        self.results = self.folder / "rounds-2024.csv"
        self.entries = pd.read_csv(self.results)
        courses = pd.read_csv(self.folder / "courses-2024.csv")
        self.courses = courses[courses["course"].isin(list(NAMES))].assign(ours=lambda each: each["course"].map(NAMES))

    @cached_property
    def strengths(self) -> pd.DataFrame:
        return season_strengths(self.folder.parent, 2024)

    @cached_property
    def regulars(self) -> pd.Series:
        """The strength of each golfer of tour-2024, who are those with statistics, by name."""
        names = self.statistics.index
        return self.strengths["strength"][names.map(name_key)].set_axis(names)

    @cached_property
    def carded(self) -> pd.Series:
        """The strength of each golfer of field-2024, who are those with enough rounds, strongest first."""
        enough = self.strengths[self.strengths["rounds"] >= LEAST_ROUNDS]
        return enough.set_index("golfer")["strength"].sort_values(ascending=False, kind="stable")

    def likely_strengths(self, statistics: Path) -> pd.Series:
        """For a season with no results, by name: what such statistics went with in 2024, about that season's own mean.

        Strokes gained are against each week's field. Strong fields meet on hard courses, so the scoring average helps.
        """
        figures = ["sg_total", "scoring_average"]
        known, other = self.statistics[figures], pd.read_csv(statistics, index_col="golfer")[figures]
        slopes = np.linalg.lstsq(known - known.mean(), self.regulars - self.regulars.mean())[0]
        return other["sg_total"].mean() + (other - other.mean()) @ slopes

    @cached_property
    def hosts(self) -> dict[str, Host]:
        rounds = self.entries.query("layout == 'A'")
        by_event = rounds["golfer"].map(name_key).map(self.strengths["strength"]).groupby(rounds["event_id"]).mean()
        fields = dict(zip(self.courses["ours"], self.courses["event_id"].map(by_event)))
        return {
            row.ours: Host(
                row.ours,
                TITLES.get(row.ours, row.name),
                self.folder / "holes-2024" / f"{row.course}.csv",
                PLAYED_UNDER.get(row.ours, qp.Conditions()),
                fields[FIELD_LIKE.get(row.ours, row.ours)],
            )
            for row in self.courses.itertuples()
        }

    @property
    def events(self) -> pd.DataFrame:
        """The stroke-play events whose host course has counts."""
        return self.courses.dropna(subset="event_id")

    def schedule(self) -> pd.DataFrame:
        events = self.events
        return pd.DataFrame(
            {
                "event": events["event"],
                "course": events["ours"],
                "date": events["date"],
                "rounds": events["rounds"].astype(int),
                "cut": [int(found[0]) if (found := re.search("[0-9]+", rule)) else 0 for rule in events["cut_rule"]],
                "purse": events["purse"].fillna(events["event"].map(OTHER_PURSES)).fillna(0).astype(int),
                "points": events["winner_points"].fillna(0).astype(int),
                "field": "fields.csv",
                "week rule": "yes",
                "rough": [self.hosts[name].conditions.rough for name in events["ours"]],
            }
        )

    def fields(self, cards: qp.Golfers) -> pd.DataFrame:
        """An entrant with no card plays as the stand-in nearest their strength, or else as the usual one."""
        entries = self.entries[self.entries["event_id"].isin(self.events["event_id"])]
        entries = entries.drop_duplicates(["event_id", "golfer"])
        worse_by = -entries["golfer"].map(name_key).map(self.strengths["strength"])
        nearest = worse_by.fillna(worse_by[[name not in cards for name in entries["golfer"]]].median())
        nearest = nearest.round().clip(STAND_INS[0], STAND_INS[-1]).astype(int)
        plays_as = ["" if name in cards else stand_in(each) for name, each in zip(entries["golfer"], nearest)]
        order = {event: place for place, event in enumerate(self.events["event_id"])}
        table = entries.assign(**{"plays as": plays_as}, place=entries["event_id"].map(order))
        return table.sort_values(["place", "golfer"])[["event", "golfer", "plays as"]]
