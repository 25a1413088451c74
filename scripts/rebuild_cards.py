"""Rebuild everything in cards/ but the example set, in a checkout with an editable install.

    python scripts/rebuild_cards.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md lists. The result is the same on every run.
"""

import sys
from dataclasses import replace
from pathlib import Path

import quickplay_sim as qp
from quickplay_sim.api.arguments import long_game
from quickplay_sim.building.charts import make_charts
from quickplay_sim.building.golfers import unrated_golfers
from quickplay_sim.building.standard import STANDARD_HOLES
from quickplay_sim.tables.charts import charts_grids
from quickplay_sim.tables.saving.grids import save_tables
from quickplay_sim.tables.shipped import CARDS, TOUR_COURSES
from quickplay_sim.tables.statistics import load_statistics

PLAYED_UNDER = {"pinehurst": qp.Conditions("Hard", "Calm/Light", "US Open")}  # the others are taken as rolled
PASSES = (True, True, True, True, False, False)  # hole cards, then ratings; the last passes only mend


def layout(data: Path, name: str, field: qp.Golfers) -> qp.Course:
    built = qp.build_course(
        data / f"{name}-2024-holes.csv",
        field,
        conditions=PLAYED_UNDER.get(name, qp.Conditions()),
        scorecards=data / f"{name}-2024-scorecards.csv",
    )
    print(f"{name}: field strength {built.about['field_strength']:+.2f} ± {built.about['field_strength_se']:.2f}")
    holes = tuple(replace(hole, extras=()) for hole in built.course.holes)
    return replace(built.course, name=name, holes=holes, own_title=qp.load_course(name).title)


def main(data: Path) -> None:
    save_tables(CARDS / "charts", charts_grids(make_charts()), force=True)

    # Layouts stretch the gaps between golfers, so they are settled first, with a provisional field.
    statistics = load_statistics(data / "golfers-2024.csv")
    field = unrated_golfers(statistics, [qp.Course("standard", STANDARD_HOLES)], long_game()).cards
    courses = [layout(data, name, field) for name in TOUR_COURSES]
    tour = unrated_golfers(statistics, courses, long_game()).cards

    for fresh in PASSES:
        courses = [qp.calibrate(course, tour, fresh=fresh).course for course in courses]
        tour = qp.rate(courses, tour).cards
    for course in courses:
        qp.export(CARDS / "courses" / course.name, course=course, force=True)
        print(f"{course.name}: {qp.check(course, tour).summary}")
    qp.export(CARDS / "golfers" / "tour-2024.csv", golfers=tour, force=True)
    earlier = qp.build_golfers(data / "golfers-2006.csv", out=CARDS / "golfers" / "tour-2006.csv", force=True)
    print("\n".join(f"tour-2006: {warning}" for warning in earlier.warnings))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        main(Path(sys.argv[1]))
    except qp.InputError as error:
        sys.exit(str(error))
