"""Print how often holes are halved and skins are won, on the 2024 tour and with dice.

    python scripts/bets_against_reality.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md lists. On each host course, each day's golfers who have a
card in `field-2024` are put into fours at random. The dice give their exact chances for the same fours.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from tour_2024 import PLAYED_UNDER, Tour

import quickplay_sim as qp
from quickplay_sim.contests.chances import Chances
from quickplay_sim.contests.field import Field
from quickplay_sim.contests.formats.holes_won import HALVED
from quickplay_sim.contests.formats.skins import Skins
from quickplay_sim.scoring.study import Study

HOLES = [f"h{number}" for number in range(1, 19)]
WITHIN = 0.015


def groups(cards: pd.DataFrame, size: int) -> Iterator[pd.DataFrame]:
    for _, day in cards.sample(frac=1, random_state=1).groupby("round"):
        yield from (day[start : start + size] for start in range(0, len(day) - size + 1, size))


def halved(name: str, cards: pd.DataFrame, golfers: qp.Golfers) -> Iterator[dict[str, object]]:
    course = qp.load_course(name)
    chances = Chances.of(Field(Study(course, golfers, PLAYED_UNDER.get(name, qp.Conditions()))))
    for size in (2, 4):
        for group in groups(cards, size):
            scores = group[HOLES].to_numpy()
            theirs = chances._replace(holes=chances.holes[list(map(golfers.index, group["golfer"]))])
            yield {
                "course": name,
                "golfers": size,
                "real": np.mean((scores == scores.min(axis=0)).sum(axis=0) > 1),
                "dice": np.mean(Skins().result_chances(theirs, course.holes), axis=0)[:, HALVED] @ chances.weights,
            }


def main(data: Path) -> int:
    golfers = qp.load_golfers("field-2024")
    cards = pd.read_csv(data / "tour" / "scorecards-2024.csv")
    cards = cards[[name in golfers for name in cards["golfer"]]]
    hosts = Tour(data).courses[["event_id", "layout", "ours"]].dropna().astype({"event_id": int})
    found = pd.DataFrame(row for name, own in cards.merge(hosts).groupby("ours") for row in halved(name, own, golfers))
    found.loc[found["golfers"] == 4, ["real", "dice"]] = 1 - found[["real", "dice"]]
    found["difference"] = found["dice"] - found["real"]
    by_size = found.groupby("golfers")
    table = by_size[["real", "dice", "difference"]].mean()
    by_course = found.groupby(["golfers", "course"])["difference"].mean().groupby("golfers")
    table = table.assign(se=by_course.sem(), courses=by_course.size(), groups=by_size.size())
    print(table.rename({2: "holes halved by two", 4: "skins won among four"}).round(4).to_string())
    return int(table["difference"].abs().max() > WITHIN)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
