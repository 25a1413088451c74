"""Print the table of the shot-by-shot game against real golf. Every model figure is exact.

    python scripts/model_against_reality.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md lists.
"""

import itertools
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from tour_2024 import STANDARD_HOLES, Tour

import quickplay_sim as qp
from quickplay_sim.domain.charts import HOLED, Lie, Spot
from quickplay_sim.domain.distribution import CLASSES, tilted, total_variation
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.names import name_key
from quickplay_sim.files.reading.charts import load_charts
from quickplay_sim.files.shipped import TOUR_COURSES

AVERAGE = qp.Golfers("average", (GolferCard("Average", 10, (tuple(range(1, 37)),) * 3, marked=True),))
US_OPEN = qp.Conditions("Hard", "Calm/Light", "US Open")


class Measure(NamedTuple):
    name: str
    model: float
    real: float
    allowed: float

    def __str__(self) -> str:
        places = 2 if self.model < 50 or self.allowed < 1 else 1
        if self.model < 2:
            places = 3
        real = f"{self.real:.{places}f}" if self.real else ""
        return f"| {self.name} | {self.model:.{places}f} | {real} | {self.allowed:g} |"


@cache
def expected_putts(spot: Spot) -> float:
    if spot == HOLED:
        return 0.0
    chart = load_charts().at_hole[spot]
    after = [expected_putts(line) for line in chart.lines]
    return 1 + (sum(after) - after[0] * chart.hole_out / 216) / len(after)


def average_golfer(data: Path) -> Iterator[Measure]:
    tour = pd.read_csv(data / "tour-averages.csv").query("season == 2024").set_index("measure")["value"]
    scored = qp.score(qp.Course("standard", STANDARD_HOLES), AVERAGE, game="shots")
    ours = scored.golfers.iloc[0]
    headings = {"fairways": "Fairways hit (%)", "greens": "GIR, all (%)", "scrambling": "Scrambling (%)"}
    for name, measure in headings.items():
        yield Measure(f"Average golfer: {name} (%)", 100 * ours[name], tour[measure], 3)
    yield Measure("Average golfer: putts a round", ours["putts"], tour["Putts per round"], 0.5)
    for par, mean in scored.holes.groupby("par")["mean"].mean().items():
        yield Measure(f"Average golfer: par {par}", mean, tour[f"Par {par} average"], 0.08)
    putts = pd.read_csv(data / "baseline-putts.csv").itertuples()
    misses = [abs(expected_putts(Spot(Lie.GREEN, row.feet)) - row.expected) for row in putts]
    yield Measure("Expected putts, worst miss", max(misses), 0, 0.04)


def golfers(data: Path) -> Iterator[Measure]:
    tour = qp.load_golfers("tour-2024")
    scored = [qp.score(name, tour, game="shots", conditions=qp.NO_CONDITIONS) for name in TOUR_COURSES]
    rounds = np.mean([each.golfers["mean"] for each in scored], axis=0)
    fitted = Tour(data).strengths.loc[list(map(name_key, tour.names))]
    misses = (rounds + fitted["fitted"])[fitted["rounds"] >= 50]
    yield Measure("Golfers with 50 rounds against least squares, root mean square", misses.std(ddof=0), 0, 0.12)
    pinehurst = qp.score("pinehurst", tour, game="shots", conditions=US_OPEN).golfers
    yield Measure("SD of a golfer's round at Pinehurst", pinehurst["sd"].mean(), 2.8, 0.25)
    everyone = pd.read_csv(data / "pinehurst-2024-scorecards.csv")
    for name, game in itertools.product(("tour-2024", "field-2024"), ("quickplay", "shots")):
        field = qp.load_golfers(name)
        cards = everyone[[golfer in field for golfer in everyone["golfer"]]]
        means = qp.score("pinehurst", field, game=game, conditions=US_OPEN).golfers["mean"].to_numpy()
        model = means[list(map(field.index, cards["golfer"]))].mean()
        real = cards.filter(regex=r"h\d").sum(axis=1).mean()
        yield Measure(f"`{name}`'s {len(cards)} rounds in the U.S. Open, {game}", model, real, 0.3)


def layouts(data: Path) -> Iterator[Measure]:
    tour = Tour(data)
    shapes = []
    unfitted = []
    for name in TOUR_COURSES:
        real = pd.read_csv(data / f"{name}-2024-holes.csv")
        conditions = US_OPEN if name == "pinehurst" else qp.Conditions()
        holes = qp.score(name, game="shots", conditions=conditions).holes.groupby("hole")[["mean", *CLASSES]].mean()
        shares = real[list(CLASSES)].div(real[list(CLASSES)].sum(axis=1), axis=0).to_numpy()
        stronger = tour.hosts[name].field - tour.regulars.mean()
        shares = tilted(shares, stronger / len(shares))  # as tour-2024 would have scored
        shapes.append(total_variation(holes[list(CLASSES)].to_numpy(), shares).mean())
        bare = qp.load_course(data / f"{name}-2024-holes.csv")
        misses = qp.score(bare, AVERAGE, game="shots").holes["mean"] - real["average"]
        unfitted += list(misses - misses.mean())
    yield Measure("The four rating courses against their counts: mean total variation, worst", max(shapes), 0, 0.03)
    yield Measure("Par and yards alone: hole means, root mean square", np.std(unfitted), 0, 0.13)


PARTS = (average_golfer, golfers, layouts)

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("| Measure | Model | Real | Allowed miss |\n|---|--:|--:|--:|")
    for part in PARTS:
        print(*part(Path(sys.argv[1])), sep="\n")
