"""Rebuild everything in cards/ but the examples' typed tables, in a checkout with an editable install.

    python scripts/rebuild_cards.py DATA

DATA is a folder of the tables that docs/methods/real-golf.md lists. The result is the same on every run.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from shot_charts import make_charts
from threadpoolctl import threadpool_limits
from tour_2024 import STAND_INS, STANDARD_HOLES, Host, Tour, stand_in

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.building.both_games import RatingCourses
from quickplay_sim.building.golfer_cards import CardMaker, Wanted, card_of, first_rating
from quickplay_sim.building.golfers import divided
from quickplay_sim.domain.golfers import TOP_RATING
from quickplay_sim.domain.holes import Hole
from quickplay_sim.files.reading.statistics import load_statistics
from quickplay_sim.files.shipped import CARDS, TOUR_COURSES
from quickplay_sim.files.writing.cards import charts_grids
from quickplay_sim.files.writing.output import Output
from quickplay_sim.files.writing.tables import save_tables
from quickplay_sim.games.shots.means import MeanScores

PASSES = (True, True, True, False, False)  # hole cards, then golfers; the last passes only mend


def at_strength(statistics: Path, strengths: pd.Series) -> Wanted:
    """The statistics only divide each strength among W, I and P."""
    return divided(strengths.index.tolist(), strengths.to_numpy(), load_statistics(statistics))


def first_cards(wanted: Wanted, holes: Sequence[Hole]) -> qp.Golfers:
    """Before there are hole cards to rate golfers on."""
    weights = CardMaker(MeanScores(holes, shots_game().charts)).weights(wanted)
    ratings = map(first_rating, wanted.gains.sum(axis=1))
    return qp.Golfers("tour-2024", tuple(map(card_of, wanted.names, ratings, weights)))


def layout(field: qp.Golfers, strength: float, host: Host) -> qp.Course:
    """`strength` is the mean of the field's."""
    better = host.field - strength
    built = qp.build_course(host.counts, field, conditions=host.conditions, field_strength=better)
    print(f"{host.name}: field strength {better:+.2f}", *built.warnings, flush=True)
    holes = tuple(replace(hole, extras=()) for hole in built.course.holes)
    return replace(built.course, name=host.name, holes=holes, own_title=host.title)


def calibrated(tour: qp.Golfers, fresh: bool, course: qp.Course) -> qp.Course:
    return qp.calibrate(course, tour, fresh=fresh).course


def save(course: qp.Course) -> None:
    qp.export(CARDS / "courses" / course.name, course=course, force=True)


def rating_courses(pool: Executor, data: Path, tour: Tour) -> qp.Golfers:
    """The four courses that golfers are built and rated on, and tour-2024, each fitted to the other."""
    wanted = at_strength(data / "golfers-2024.csv", tour.regulars)
    hosts = [tour.hosts[name] for name in TOUR_COURSES]
    # Layouts stretch the gaps between golfers, so they are settled first, with a provisional field.
    courses = list(pool.map(partial(layout, first_cards(wanted, STANDARD_HOLES), tour.regulars.mean()), hosts))
    golfers = first_cards(wanted, [hole for course in courses for hole in course.holes])
    # Those beyond the top rating would stretch it, so they wait until there are hole cards to build theirs on.
    golfers = golfers.select([card for card in golfers if card.qp < TOP_RATING])
    for fresh in PASSES:
        courses = list(pool.map(partial(calibrated, golfers, fresh), courses))
        golfers = qp.Golfers("tour-2024", tuple(RatingCourses(courses, shots_game()).tour_cards(wanted).cards))
    for course in courses:
        save(course)
    qp.export(CARDS / "golfers" / "tour-2024.csv", golfers=golfers, force=True)
    return golfers


def other_course(golfers: qp.Golfers, strength: float, host: Host) -> None:
    """Its cards are fitted to the ratings as they stand."""
    result = qp.calibrate(layout(golfers, strength, host), golfers, fresh=True)
    save(result.course)
    print(f"{host.name}: {result.after.summary}", flush=True)


def other_golfers(data: Path, tour: Tour) -> qp.Golfers:
    """Their strengths define the standard, so no course places them."""
    rating_courses = RatingCourses(list(map(qp.load_course, TOUR_COURSES)), shots_game())
    sets = {
        "tour-2006": at_strength(data / "golfers-2006.csv", tour.likely_strengths(data / "golfers-2006.csv")),
        "stand-ins": divided(list(map(stand_in, STAND_INS)), -np.array(STAND_INS, float), None),
        "field-2024": at_strength(data / "golfers-2024.csv", tour.carded),
    }
    made = {name: qp.Golfers(name, tuple(rating_courses.tour_cards(wanted).cards)) for name, wanted in sets.items()}
    for name, golfers in made.items():
        qp.export(CARDS / "golfers" / f"{name}.csv", golfers=golfers, force=True)
    return made["field-2024"]


def season(tour: Tour, field: qp.Golfers) -> None:
    folder = CARDS / "seasons" / "2024"
    folder.mkdir(parents=True, exist_ok=True)
    fields = tour.fields(field)
    fields["event"] = fields["event"].mask(fields["event"].duplicated())  # each is named on its first row
    tables: dict[str, pd.DataFrame] = {"schedule": tour.schedule(), "fields": fields}
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")


def example_shots() -> None:
    """Its holes, conditions and shots are typed, and are left alone. Its hole cards are fitted to them."""
    course = qp.calibrate("example-shots", "example", fresh=True, rows=15).course
    path = CARDS / "courses" / course.name / "quickplay.csv"
    course.to_frames()["quickplay"].to_csv(path, index=False, lineterminator="\n")


def main(data: Path) -> None:
    save_tables(Output.at(CARDS / "charts", force=True), charts_grids(make_charts()))
    tour = Tour(data)
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        golfers = rating_courses(pool, data, tour)
        season(tour, other_golfers(data, tour))
        others = [host for name, host in tour.hosts.items() if name not in TOUR_COURSES]
        list(pool.map(partial(other_course, golfers, tour.regulars.mean()), others))
    example_shots()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        main(Path(sys.argv[1]))
    except qp.InputError as error:
        sys.exit(str(error))
