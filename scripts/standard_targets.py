"""Measure cards of every standard against their targets, as docs/methods/standard.md gives them.

    python scripts/standard_targets.py DATA [PART ...]

DATA is a folder of the tables that docs/methods/real-golf.md and that page list. It takes about five minutes.
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import quickplay_sim as qp
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.files.shipped import TOUR_COURSES, tour_courses

HOLE_COLUMNS = [f"h{hole}" for hole in range(1, 19)]
INDEXES = [-4, -2, 0, 2, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36]
PARS = [4, 5, 3, 4, 4, 3, 4, 5, 4, 4, 3, 4, 5, 4, 4, 3, 4, 4]
YARDS = [372, 498, 148, 405, 331, 186, 388, 521, 356, 412, 163, 344, 487, 429, 318, 201, 377, 395]
STROKE_INDEX = [7, 11, 17, 3, 13, 9, 1, 5, 15, 4, 18, 12, 14, 2, 16, 8, 10, 6]
TEES = {"forward": (0.82, 64.8, 105), "middle": (1.0, 70.1, 126), "back": (1.12, 74.9, 144)}  # length, rating, slope
BANDS = [-10, 5, 10, 15, 20]
STARS = ["Scottie Scheffler", "Xander Schauffele", "Rory McIlroy", "Collin Morikawa"]
STARS += ["Hideki Matsuyama", "Ludvig Åberg", "Patrick Cantlay", "Tommy Fleetwood"]

Figures = Iterator[tuple[str, float, float]]  # a measure, its value and its target


def scorecard(tees: str) -> pd.DataFrame:
    """Return the scorecard of a made-up course."""
    length, rating, slope = TEES[tees]
    yards = np.rint(length * np.array(YARDS)).astype(int)
    columns = {"par": PARS, "yards": yards, "stroke index": STROKE_INDEX, "rating": rating, "slope": slope}
    return pd.DataFrame({"hole": range(1, 19), **columns})


def earned_index(holes: np.ndarray, course: qp.Course, held: float) -> float:
    """Return the mean index of sets of 20 rounds, by the handicap system's own arithmetic."""
    received = int(np.floor(held * course.slope / 113 + course.rating - course.par + 0.5))
    ranks = np.array([hole.stroke_index for hole in course.holes])
    limit = course.pars + 2 + received // 18 + (ranks <= received % 18)
    differentials = (np.minimum(holes, limit).sum(axis=1) - course.rating) * 113 / course.slope
    return float(np.sort(differentials.reshape(-1, 20))[:, :8].mean())


def index_misses(course: qp.Course, golfers: qp.Golfers, rounds: int = 8000) -> np.ndarray:
    thrown = qp.sample(course, golfers, rounds=rounds, seed=1).to_frame()
    holes = {name: own[HOLE_COLUMNS].to_numpy() for name, own in thrown.groupby("golfer")}
    return np.array([earned_index(holes[card.name], course, card.handicap) - card.handicap for card in golfers])


def five_classes(six: np.ndarray) -> np.ndarray:
    return np.append(six[:2].sum(), six[2:]) / six.sum()


def real_classes(to_par: np.ndarray) -> np.ndarray:
    return five_classes(np.bincount(np.clip(to_par, -2, 3).ravel() + 2, minlength=6))


def gap(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.abs(first - second).sum() / 2)


def rms(values: pd.Series) -> float:
    return float(np.sqrt((values**2).mean()))


def scored(course: qp.Course | str, golfers: qp.Golfers | str | list, **more: object) -> pd.DataFrame:
    return qp.score(course, golfers, **more).golfers.set_index("golfer")


@cache
def handicap_cards() -> qp.Golfers:
    return qp.build_golfers(pd.DataFrame({"golfer": [f"Off {each}" for each in INDEXES], "handicap": INDEXES})).cards


@cache
def designed(tees: str, rows: int | None = None) -> qp.Course:
    return qp.design(scorecard(tees), handicap_cards(), rows=rows).course


def handicaps(data: Path) -> Figures:
    for tees in TEES:
        yield (
            f"Index earned back, {tees} tees: worst",
            np.abs(index_misses(designed(tees), handicap_cards())).max(),
            1.0,
        )
    short = (
        scored(designed("middle", 16), handicap_cards())["mean"] - scored(designed("middle"), handicap_cards())["mean"]
    )
    yield "--rows 16: worst change in a golfer's mean", short.abs().max(), 0.2


def _club(data: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    rounds = pd.read_csv(data / "others/club-scorecards.csv")
    rounds["total"] = rounds[HOLE_COLUMNS].sum(axis=1)
    rounds["band"] = pd.cut(rounds.groupby("golfer")["handicap_index"].transform("mean"), BANDS, right=False)
    return rounds, pd.read_csv(data / "others/club-holes.csv")


def _real_groups(data: Path) -> Iterator[tuple[str, np.ndarray, float]]:
    """Yield groups of real amateurs, with their scores to par by round and hole, and the SD of a golfer's round."""
    rounds, holes = _club(data)
    for _, band in rounds.groupby("band"):
        variances = band.groupby("golfer")["total"].agg(["var", "size"]).dropna()
        sd = np.average(variances["var"], weights=variances["size"] - 1) ** 0.5
        yield "club", band[HOLE_COLUMNS].to_numpy() - holes["par"].to_numpy(), sd
    trips = pd.read_csv(data / "others/trip-holes-played.csv").eval("to_par = strokes - par")
    by_round = trips.pivot_table("to_par", ["handicap", "golfer", "event", "round"], "hole").astype(int)
    played = by_round.index.to_frame()
    # Each day of a trip is on another course, so the SD allows for days as well as for a golfer's form on that trip.
    effects = pd.DataFrame(
        {"form": played["golfer"] + played["event"], "day": played["event"] + played["round"].astype(str)}
    )
    dummies = pd.get_dummies(effects, dtype=float)
    luck = by_round.sum(axis=1) - dummies @ np.linalg.lstsq(dummies, by_round.sum(axis=1))[0]
    luck *= (len(luck) / (len(luck) - np.linalg.matrix_rank(dummies))) ** 0.5
    for _, band in by_round.groupby(pd.qcut(played["handicap"], 3)):
        yield "trips", band.to_numpy(), rms(luck[band.index])


def amateurs(data: Path) -> Figures:
    ours = scored(designed("middle"), handicap_cards()).sort_values("to_par")
    misses = []
    for source, to_par, sd in _real_groups(data):
        mean = to_par.sum(axis=1).mean()
        alike = pd.Series({name: np.interp(mean, ours["to_par"], ours[name]) for name in (*CLASSES, "sd")})
        shares = gap(five_classes(alike[list(CLASSES)].to_numpy()), real_classes(to_par))
        misses.append((source, shares, alike["sd"] - sd))
    for source, (shares, sd) in pd.DataFrame(misses).set_index(0).abs().groupby(level=0).max().iterrows():
        yield f"Against amateurs of the same mean, {source}: shares, worst band", shares, 0.06
        yield f"Against amateurs of the same mean, {source}: SD, worst band", sd, 0.7
    for source, sds in pd.DataFrame(misses).groupby(0)[2]:
        yield f"Against amateurs of the same mean, {source}: SD, mean of the bands", sds.mean(), 0.7


def _counts(rounds: pd.DataFrame, holes: pd.DataFrame) -> pd.DataFrame:
    to_par = np.clip(rounds[HOLE_COLUMNS].to_numpy() - holes["par"].to_numpy(), -2, 3) + 2
    counts = pd.DataFrame([np.bincount(hole, minlength=6) for hole in to_par.T], columns=CLASSES)
    return holes.join(counts).assign(average=rounds[HOLE_COLUMNS].mean().to_numpy())


def club(data: Path) -> Figures:
    rounds, holes = _club(data)
    file = data / "others/club-scorecards.csv"
    dummies = pd.get_dummies(rounds[["golfer", "date"]], dtype=float, prefix="", prefix_sep="")
    fitted = pd.Series(np.linalg.lstsq(dummies, rounds["total"])[0], dummies.columns)
    means = fitted + fitted[rounds["date"]].mean()
    cards = qp.build_golfers(file, course=holes).cards
    theirs = rounds[rounds["golfer"].isin(cards.names)]
    courses = {
        "calibrate": qp.calibrate(holes, cards, against=file).course,
        "design from counts": qp.design(_counts(theirs, holes), cards).course,
        "design from yards": qp.design(holes, cards).course,
        "design from yards, --rows 16": qp.design(holes, cards, rows=16).course,
    }
    for name, course in courses.items():
        ours = scored(course, cards)
        yield f"The club, by {name}: means", rms(ours["mean"] - means[ours.index]), 0.6
        gaps = []
        for _, band in theirs.groupby("band"):
            real = real_classes(band[HOLE_COLUMNS].to_numpy() - holes["par"].to_numpy())
            gaps.append(gap(five_classes(ours.loc[band["golfer"], list(CLASSES)].mean().to_numpy()), real))
        yield f"The club, by {name}: shares, worst band", max(gaps), 0.04


def averages(data: Path) -> Figures:
    wanted = pd.Series([68, 69.5, 71, 73, 75, 77, 80, 84, 88, 93, 99, 105], name="average")
    wanted.index = pd.Index([f"Averages {each}" for each in wanted], name="golfer")
    places = {name: name for name in ("pinehurst", "augusta", "kapalua", "troon", "east-lake", "craig-ranch")}
    places |= {"a rated scorecard": scorecard("middle"), "par and yards": scorecard("back")[["hole", "par", "yards"]]}
    for name, course in places.items():
        cards = qp.build_golfers(wanted.reset_index(), course=course).cards
        played = course if isinstance(course, str) else qp.design(course, cards).course
        yield f"Averages of 68 to 105 on {name}: worst", (scored(played, cards)["mean"] - wanted).abs().max(), 0.2


def stars(data: Path) -> Figures:
    rounds = pd.read_csv(data / "tour/rounds-2024.csv")
    cards = qp.build_golfers(rounds[rounds["golfer"].isin(STARS)]).cards
    field = qp.load_golfers("field-2024").select(STARS)
    misses = [scored(course, cards)["mean"].mean() - scored(course, field)["mean"].mean() for course in TOUR_COURSES]
    yield "Eight stars built alone, as a group", np.mean(misses), 0.7


def women(data: Path) -> Figures:
    file = data / "others/women-olympics-2020-scorecards.csv"
    rounds = pd.read_csv(file)
    holes = pd.read_csv(data / "others/women-olympics-2020-holes.csv")
    cards = qp.build_golfers(file, least_rounds=4).cards
    to_par = rounds[HOLE_COLUMNS].to_numpy() - holes["par"].to_numpy()
    courses = {
        "calibrate": qp.calibrate(holes, cards, against=file),
        "design": qp.design(_counts(rounds, holes), cards),
    }
    for name, result in courses.items():
        ours = scored(result.course, cards).mean()
        yield f"The Olympic women, by {name}: mean", ours["to_par"] - to_par.sum(axis=1).mean(), 0.2
        yield (
            f"The Olympic women, by {name}: shares",
            gap(five_classes(ours[list(CLASSES)].to_numpy()), real_classes(to_par)),
            0.03,
        )


def mixed(data: Path) -> Figures:
    pros = qp.load_golfers("tour-2024").select(["Scottie Scheffler", "Tom Kim", "Matt Kuchar"])
    everyone = [pros, handicap_cards().select("Off 20")]
    misses = [
        (scored(course, everyone)["mean"] - scored(course, pros)["mean"]).abs().max() for course in tour_courses()
    ]
    yield "Tour golfers beside a 20-handicap, on every tour course: worst", max(misses), 0.15
    short = qp.design("pinehurst", everyone, rows=16).course
    yield (
        "The same at Pinehurst with --rows 16",
        (scored(short, everyone) - scored("pinehurst", everyone))["mean"].abs().max(),
        0.15,
    )
    quick, long = (scored(designed("middle"), "tour-2024", game=game)["mean"] for game in ("quickplay", "shots"))
    yield "tour-2024 on a club's course, Quick Play less shot by shot: root mean square", rms(quick - long), np.nan


PARTS = {part.__name__: part for part in (handicaps, amateurs, club, averages, stars, women, mixed)}

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for part in sys.argv[2:] or PARTS:
        for measure, value, target in PARTS[part](Path(sys.argv[1])):
            print(f"| {measure} | {value:.3f} | {target} |{' MISSED' if abs(value) > target else ''}", flush=True)
