"""Fit the constants of quickplay_sim/building/standard.py and rated_holes.py to tour golfers and amateurs.

    python scripts/fit_standard.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md and standard.md list.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import least_squares
from scipy.special import ndtr

PARS = (3, 4, 5)
TO_PAR = np.arange(-2, 10)
TOUR_HOLES = 3000  # that the tour counts as, beside the amateurs' 15,000. Its own cards are fitted elsewhere.
TRIP_WEIGHT = 2 / 3  # of a hole. The trips have only seven golfers, who are wilder than other amateurs on record.
# The club is rated 70.5 with a slope of 124. The tour's index of +5.4 (Lou Stagner, the best 10 of 20 rounds) is a mean
# differential of about -3.85.
TOUR_AT_THE_CLUB = 70.5 - 3.85 * 124 / 113


def _tallied(holes: pd.DataFrame, source: str) -> pd.DataFrame:
    """Count each score to par, for each group of golfers on each group of holes."""
    counts = pd.crosstab([holes["golfers"], holes["holes"], holes["par"]], holes["to_par"].clip(-2, 9))
    return counts.reindex(columns=TO_PAR, fill_value=0).reset_index().assign(source=source)


def club(data: Path) -> pd.DataFrame:
    cards = pd.read_csv(data / "others/club-scorecards.csv")
    cards["golfers"] = "club " + pd.qcut(cards["handicap_index"], 8, labels=False).astype(str)
    holes = pd.read_csv(data / "others/club-holes.csv")
    played = cards.melt("golfers", [f"h{hole}" for hole in holes["hole"]], "holes")
    played["par"] = played["holes"].map(dict(zip("h" + holes["hole"].astype(str), holes["par"])))
    return _tallied(played.assign(to_par=played["value"] - played["par"]), "club")


def trips(data: Path) -> pd.DataFrame:
    played = pd.read_csv(data / "others/trip-holes-played.csv")
    played["golfers"] = "trip " + pd.qcut(played["handicap"], 4, labels=False).astype(str)
    played["holes"] = "trip " + played["par"].astype(str) + " " + ((played["stroke_index"] - 1) // 6).astype(str)
    return _tallied(played.assign(to_par=played["strokes"] - played["par"]), "trips")


def tour(data: Path) -> pd.DataFrame:
    """Return the tour's counts. Its scores worse than a double are nearly all triples."""
    holes = pd.concat(map(pd.read_csv, sorted((data / "tour/holes-2024").glob("*.csv"))), ignore_index=True)
    eighth = holes.groupby("par")["average"].transform(lambda average: pd.qcut(average, 8, labels=False))
    holes = holes.assign(golfers="tour", holes="tour " + holes["par"].astype(str) + " " + eighth.astype(str))
    counts = holes.groupby(["golfers", "holes", "par"])[
        ["eagles", "birdies", "pars", "bogeys", "doubles", "worse"]
    ].sum()
    counts.columns = TO_PAR[:6]
    return counts.reindex(columns=TO_PAR, fill_value=0).reset_index().assign(source="tour")


def chances(cuts: np.ndarray, place: np.ndarray, spread: np.ndarray) -> np.ndarray:
    return np.diff(ndtr((cuts - place[:, None]) / spread[:, None]), prepend=0, append=1)


def main(data: Path) -> None:
    rows = pd.concat([tour(data), club(data), trips(data)], ignore_index=True)
    counts = rows[list(TO_PAR)].to_numpy(float)
    on_tour = (rows["source"] == "tour").to_numpy()
    on_trips = (rows["source"] == "trips").to_numpy()
    counts[on_tour] *= TOUR_HOLES / counts[on_tour].sum()
    counts[on_trips] *= TRIP_WEIGHT
    golfer, golfers = rows["golfers"].factorize()
    hole, holes = rows["holes"].factorize()
    par = rows["par"].to_numpy()
    at_club = (rows["golfers"] == "club 0").to_numpy()

    def unpack(numbers: np.ndarray) -> list[np.ndarray]:
        gaps, widening, places, hardness = np.split(numbers, np.cumsum([15, 1, len(golfers) - 1]))
        gaps = gaps.reshape(len(PARS), -1)  # the widths of a birdie, a par, a bogey, a double and every worse score
        widths = np.column_stack([gaps, np.repeat(gaps[:, -1:], len(TO_PAR) - 7, axis=1)])
        cuts = np.column_stack([np.zeros(len(PARS)), widths.cumsum(axis=1)])
        return [gaps, cuts - cuts[:, 1:3].mean(axis=1, keepdims=True), widening, np.append(0, places), hardness]

    def misses(numbers: np.ndarray) -> np.ndarray:
        _, cuts, widening, places, hardness = unpack(numbers)
        own_cuts = cuts[par - 3] - hardness[hole, None]
        expected = chances(own_cuts, places[golfer], 1 + widening * places[golfer]) * counts.sum(axis=1, keepdims=True)
        expected[on_tour, 5] = expected[on_tour, 5:].sum(axis=1)
        expected[on_tour, 6:] = 0
        tour_at_club = chances(own_cuts[at_club], np.zeros(18), np.ones(18)) @ TO_PAR + par[at_club]
        # Nothing says how hard the trips' courses were, so they are taken to be as hard as the club's.
        harder = (
            np.average(hardness[hole][on_trips], weights=counts[on_trips].sum(axis=1)) - hardness[hole][at_club].mean()
        )
        fixed = [30 * (tour_at_club.sum() - TOUR_AT_THE_CLUB), 300 * harder]
        return np.append(2 * (np.sqrt(np.abs(expected) + 0.25) - np.sqrt(counts + 0.25)), fixed)

    start = np.concatenate(
        [np.tile([1.7, 1.8, 1.2, 1.0, 0.9], 3), [0.15], np.ones(len(golfers) - 1), np.zeros(len(holes))]
    )
    fit = least_squares(misses, start)
    gaps, _, widening, _, hardness = unpack(fit.x)
    print("WIDTHS", dict(zip(PARS, map(tuple, gaps.round(2).tolist()))))
    print("WIDENING", widening.round(3))

    by_hole = pd.Series(hardness, holes)
    club_holes = pd.read_csv(data / "others/club-holes.csv")
    design = pd.get_dummies(club_holes["par"], dtype=float).assign(yards=club_holes["yards"])
    line = np.linalg.lstsq(design, by_hole["h" + club_holes["hole"].astype(str)])[0]
    print("EVEN_YARDS", dict(zip(PARS, np.rint(-line[:-1] / line[-1]).tolist())), "PER_YARD", line[-1].round(4))
    trip_holes = by_hole[by_hole.index.str.startswith("trip")].to_numpy().reshape(len(PARS), -1)
    print("PER_INDEX", ((trip_holes[:, 0] - trip_holes[:, 2]).mean() / 12).round(4))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
