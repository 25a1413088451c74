"""Print how layouts and hole cards do on 20 tour courses that played no part in making the model.

    python scripts/other_courses.py

The figures in other_courses.csv are the PGA Tour's, for its 2023 and 2024 seasons and five of their majors, through
victorianeustel/PGATourDataScraping. They are a test: fit nothing in the model to them.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import quickplay_sim as qp
from quickplay_sim.domain.distribution import CLASSES

TARGETS = {
    "Layout fitted to counts: worst hole mean": 0.04,
    "Layout fitted to counts: mean total variation": 0.03,
    "Cards against the shot-by-shot game: mean round, worst conditions": 0.05,
    "Cards against the shot-by-shot game: SD of a round, worst conditions": 0.15,
    "Cards against the shot-by-shot game: golfers, root mean square": 0.10,
    "Cards against the shot-by-shot game: worst golfer": 0.30,
    "Cards against counts: worst hole mean": 0.02,
    "Cards against counts: worst total variation": 0.03,
}


def write_tables(folder: Path) -> dict[str, Path]:
    """Write each course's hole scores. The source omits worse scores, so they are what a hole's counts lack."""
    tables = {}
    for name, holes in pd.read_csv(Path(__file__).with_suffix(".csv")).groupby("course"):
        counted = holes[list(CLASSES[:-1])].sum(axis=1)
        tables[name] = folder / f"{name}.csv"
        holes.drop(columns="course").assign(worse=counted.max() - counted).to_csv(tables[name], index=False)
    return tables


def from_par_and_yards(tables: dict[str, Path], tour: qp.Golfers) -> float:
    """Return the root mean square miss in hole means, with each course's level removed."""
    misses = []
    for table in tables.values():
        holes = qp.score(table, tour, game="shots", conditions=qp.NO_CONDITIONS).holes
        miss = holes.groupby("hole")["mean"].mean().to_numpy() - pd.read_csv(table)["average"]
        misses += list(miss - miss.mean())
    return float(np.std(misses))


def fitted(table: Path, tour: qp.Golfers) -> pd.Series:
    """Return the measures of TARGETS, with the shipped ratings unchanged."""
    built = qp.build_course(table, tour)
    game = qp.calibrate(built.course, tour).fit.set_index("measure")["after"]
    counts = qp.calibrate(built.course, tour, against=table).fit.set_index("measure")["after"]
    measures = (
        (built.holes["mean"] - pd.read_csv(table)["average"]).abs().max(),
        built.holes["total_variation"].mean(),
        game["Mean round, worst conditions"],
        game["SD of a round, worst conditions"],
        game["Golfers, root mean square"],
        game["Golfers, worst"],
        counts["Hole means, worst"],
        counts["Hole shapes (total variation), worst"],
    )
    return pd.Series(measures, list(TARGETS))


def main() -> None:
    tour = qp.load_golfers("tour-2024")
    with tempfile.TemporaryDirectory() as folder:
        tables = write_tables(Path(folder))
        print("| Measure | Median course | Worst course | Target |\n|---|--:|--:|--:|")
        print(f"| Par and yards alone, over all the courses | {from_par_and_yards(tables, tour):.3f} | | 0.13 |")
        results = pd.DataFrame([fitted(table, tour) for table in tables.values()])
    for measure, target in TARGETS.items():
        print(f"| {measure} | {results[measure].median():.3f} | {results[measure].max():.3f} | {target:.2f} |")


if __name__ == "__main__":
    main()
