"""Rebuild everything in cards/ but the example set, in a checkout with an editable install.

    python scripts/rebuild_cards.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md lists. The result is the same on every run.
"""

import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tour_2024 import STAND_INS, Host, Tour, stand_in

import quickplay_sim as qp
from quickplay_sim.api.arguments import long_game
from quickplay_sim.building.charts import make_charts
from quickplay_sim.building.from_results import USUAL_SHARES, cards_of_strength
from quickplay_sim.building.golfers import unrated_golfers
from quickplay_sim.building.standard import STANDARD_HOLES
from quickplay_sim.domain.records import Statistics
from quickplay_sim.tables.charts import charts_grids
from quickplay_sim.tables.saving.grids import save_tables
from quickplay_sim.tables.shipped import CARDS, TOUR_COURSES
from quickplay_sim.tables.statistics import load_statistics

PASSES = (True, True, True, False, False)  # hole cards, then ratings; the last passes only mend


def layout(field: qp.Golfers, statistics: Statistics, host: Host) -> qp.Course:
    """The `field` has cards that gain what the `statistics` say."""
    better = host.field - np.mean([each.total for each in statistics.golfers])
    built = qp.build_course(host.counts, field, conditions=host.conditions, field_strength=better)
    print(f"{host.name}: field strength {better:+.2f}", *built.warnings, flush=True)
    holes = tuple(replace(hole, extras=()) for hole in built.course.holes)
    return replace(built.course, name=host.name, holes=holes, own_title=host.title)


def calibrated(tour: qp.Golfers, fresh: bool, course: qp.Course) -> qp.Course:
    return qp.calibrate(course, tour, fresh=fresh).course


def save(course: qp.Course) -> None:
    qp.export(CARDS / "courses" / course.name, course=course, force=True)


def rating_courses(pool: Executor, hosts: list[Host], statistics: Statistics) -> qp.Golfers:
    """The four courses that golfers are built and rated on, and tour-2024, each fitted to the other."""
    # Layouts stretch the gaps between golfers, so they are settled first, with a provisional field.
    field = unrated_golfers(statistics, [qp.Course("standard", STANDARD_HOLES)], long_game()).cards
    courses = list(pool.map(partial(layout, field, statistics), hosts))
    tour = unrated_golfers(statistics, courses, long_game()).cards
    for fresh in PASSES:
        courses = list(pool.map(partial(calibrated, tour, fresh), courses))
        tour = qp.rate(courses, tour).cards
    for course in courses:
        save(course)
    qp.export(CARDS / "golfers" / "tour-2024.csv", golfers=tour, force=True)
    return tour


def other_course(tour: qp.Golfers, statistics: Statistics, host: Host) -> None:
    """Its cards are fitted to the ratings as they stand."""
    result = qp.calibrate(layout(tour, statistics, host), tour, fresh=True)
    save(result.course)
    print(f"{host.name}: {result.after.summary}", flush=True)


def other_golfers(data: Path, tour: Tour) -> qp.Golfers:
    folder, courses = CARDS / "golfers", list(map(qp.load_course, TOUR_COURSES))
    earlier = qp.build_golfers(data / "golfers-2006.csv", out=folder / "tour-2006.csv", force=True)
    field = qp.build_golfers(
        tour.results, statistics=data / "golfers-2024.csv", out=folder / "field-2024.csv", force=True
    )
    print(*earlier.warnings, *field.warnings, sep="\n", flush=True)
    gains = {stand_in(strokes): -strokes * USUAL_SHARES for strokes in STAND_INS}
    made = cards_of_strength("stand-ins", gains, np.full((len(gains), 2), np.nan), courses, long_game())
    qp.export(folder / "stand-ins.csv", golfers=made.cards, force=True)
    return field.cards


def season(tour: Tour, field: qp.Golfers) -> None:
    folder = CARDS / "seasons" / "2024"
    folder.mkdir(parents=True, exist_ok=True)
    fields = tour.fields(field)
    fields["event"] = fields["event"].mask(fields["event"].duplicated())  # each is named on its first row
    tables: dict[str, pd.DataFrame] = {"schedule": tour.schedule(), "fields": fields}
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")


def main(data: Path) -> None:
    save_tables(CARDS / "charts", charts_grids(make_charts()), force=True)
    tour, statistics = Tour(data), load_statistics(data / "golfers-2024.csv")
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        golfers = rating_courses(pool, [tour.hosts[name] for name in TOUR_COURSES], statistics)
        season(tour, other_golfers(data, tour))
        others = [host for name, host in tour.hosts.items() if name not in TOUR_COURSES]
        list(pool.map(partial(other_course, golfers, statistics), others))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        main(Path(sys.argv[1]))
    except qp.InputError as error:
        sys.exit(str(error))
