"""Print how design, mend and calibrate do against their targets. It takes about ten minutes.

    python scripts/designing_targets.py [averages] [like] [mend] [locks] [rows] [thin]

The owner's cards are the made-up ones in tests/data/cases/owner.
"""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import other_courses
import pandas as pd

import quickplay_sim as qp
from quickplay_sim.calibrating import calibrate
from quickplay_sim.domain.holes import HoleCard, Span
from quickplay_sim.files.shipped import TOUR_COURSES

OWNER = Path(__file__).parents[1] / "tests" / "data" / "cases" / "owner"
# The spread of a hole's scores is taken from the tour's courses of 2024, and these are not among them.
UNSEEN = ("congaree", "los-angeles-north", "oak-hill-east", "olympia-fields-north", "royal-liverpool")
SEEDS = 24
Row = tuple[str, float, float]  # a measure, its value and its target


def owners_cards() -> tuple[qp.Course, qp.Golfers]:
    return qp.load_course(OWNER / "course"), qp.load_golfers(OWNER / "golfers.csv")


def reversed_scale(course: qp.Course, golfers: qp.Golfers, step: int = 7) -> tuple[qp.Course, qp.Golfers]:
    """Return the same game with high readings best, and `step` apart."""

    def moved(span: Span) -> Span:
        return Span(900 - step * span.high, 900 - step * span.low + step - 1, span.cell)

    cards = (
        replace(card, columns=tuple(tuple(900 - step * r for r in each) for each in card.columns), marked=False)
        for card in golfers
    )
    holes = (
        replace(hole, card=HoleCard.joined([map(moved, each) for each in card.columns]))
        for hole, card in zip(course.holes, course.cards)
    )
    return replace(course, holes=tuple(holes)), qp.Golfers("reversed", tuple(cards))


def _card_sets() -> list[tuple[qp.Course, qp.Golfers]]:
    example = qp.load_course("example"), qp.load_golfers("example")
    return [owners_cards(), reversed_scale(*owners_cards()), example, (qp.load_course("augusta"), qp.load_golfers())]


def letters_worth(course: qp.Course, golfers: qp.Golfers, hole: int | None = None) -> np.ndarray:
    if hole is not None:
        course = replace(course, holes=(course.hole(hole),))
    return qp.score(course, golfers, by_conditions=True).condition_effects["effect"].to_numpy()


def gaps(course: qp.Course, golfers: qp.Golfers) -> np.ndarray:
    means = qp.score(course, golfers).golfers.set_index("golfer")["mean"][golfers.names].to_numpy()
    return means - means.mean()


def averages() -> Iterator[Row]:
    misses = []
    shapes = []
    with tempfile.TemporaryDirectory() as folder:
        tables = other_courses.write_tables(Path(folder))
        for name, (_, golfers) in zip(UNSEEN, 2 * _card_sets()):
            made = qp.design(pd.read_csv(tables[name])[["hole", "par", "yards", "average"]], golfers)
            misses.append((made.holes["mean"] - made.holes["target"]).abs().max())
            shapes.append(qp.check(made.course, golfers, against=tables[name]).holes["total_variation"].mean())
    yield "`design` from averages: worst hole mean", max(misses), 0.02
    yield "The same against the real counts: total variation, over all the holes", np.mean(shapes), 0.055
    yield "The same, on the worst course", max(shapes), 0.055


def like() -> Iterator[Row]:
    golfers_out = []
    letters_out = []
    for (course, golfers), rows in zip(2 * _card_sets(), [None] * 4 + [12] * 4):
        made = qp.design(OWNER / "averages.csv", golfers, like=course, rows=rows).course
        golfers_out.append(np.sqrt(np.mean((gaps(made, golfers) - gaps(course, golfers)) ** 2)))
        letters_out.append(np.abs(letters_worth(made, golfers) - letters_worth(course, golfers)).max())
    yield "`design --like`: golfers' gaps, root mean square", max(golfers_out), 0.15
    yield "`design --like`: worst letter's worth", max(letters_out), 0.15


def mend() -> Iterator[Row]:
    holes = []
    flagged = []
    for course, golfers in (owners_cards(), reversed_scale(*owners_cards())):
        for against in ("counts.csv", "averages.csv"):
            mended = qp.mend(course, golfers, against=OWNER / against)
            flagged.append(mended.after.holes["flagged"].sum())
            for hole in mended.holes.itertuples():
                before, after = (letters_worth(each, golfers, hole.hole) for each in (course, mended.course))
                holes.append((abs(hole.after), hole.rows_after - hole.rows_before, np.abs(after - before).max()))
    mean, rows, letter = np.max(holes, axis=0)
    yield "`mend`: holes left flagged", max(flagged), 0
    yield "`mend`: worst mended mean", mean, 0.03
    yield "`mend`: most rows added", rows, 2
    yield "`mend`: worst change in a letter's worth", letter, 0.03


def locks() -> Iterator[Row]:
    course, golfers = owners_cards()
    means = []
    letters = []
    for hole in course.numbers:
        made = qp.calibrate(course, golfers, against=OWNER / "counts.csv", lock=set(course.numbers) - {hole})
        means.append(abs(made.after.holes["difference"][hole - 1]))
        letters.append(np.abs(letters_worth(made.course, golfers, hole) - letters_worth(course, golfers, hole)).max())
    yield "`calibrate` with one hole free: its mean", max(means), 0.03
    yield "`calibrate` with one hole free: its letters' worth", max(letters), 0.03


def rows() -> Iterator[Row]:
    checks = [qp.calibrate(name, rows=12, fresh=True).after for name in TOUR_COURSES]
    golfers = [each.golfers["difference"] for each in checks]
    conditions = [each.conditions["difference"].abs().max() for each in checks]
    yield "`--rows 12`: the field, worst conditions", max(conditions), 0.05
    yield "`--rows 12`: golfers, root mean square", max(np.sqrt(np.mean(each**2)) for each in golfers), 0.10
    yield "`--rows 12`: worst golfer", max(each.abs().max() for each in golfers), 0.30


def scorecards(course: qp.Course, golfers: qp.Golfers, count: int, seed: int) -> pd.DataFrame:
    """Play each scorecard in an event of its own, and so under conditions of its own."""
    names = np.random.default_rng(seed).choice(golfers.names, count)
    events = []
    for number, name in enumerate(names):
        events.append(qp.tournament(course, golfers, golfer=name, event_rounds=1, seed=1000 * seed + number))
    return pd.concat(each.scorecards for each in events).assign(round=range(count))


def moved(course: qp.Course, golfers: qp.Golfers, played: qp.Course, count: int, seed: int) -> float:
    """Calibrate `course` to rounds on the course `played`, and return how far apart their mean rounds then are."""
    with mock.patch.object(calibrate, "FOLDS", 0):  # the cards never depend on cross-validation, which is slow
        made = qp.calibrate(course, golfers, against=scorecards(played, golfers, count, seed)).course
    return qp.diff(played, golfers, to=made).difference


def thin() -> Iterator[Row]:
    course, golfers = owners_cards()
    for count in (1, 10, 40):
        moves = [moved(course, golfers, course, count, seed) for seed in range(SEEDS)]
        yield f"`calibrate` on {count} of the cards' own scorecards: the move", np.sqrt(np.mean(np.square(moves))), 0.25
    edits = [f"{hole.number}:{at}={hole.par + 1}" for hole in course.holes for at in ("W:32-36", "I:33-36", "P:33-36")]
    harder = course.with_cells(edits)
    out = qp.diff(course, golfers, to=harder).difference
    misses = [abs(moved(course, golfers, harder, 200, seed)) for seed in range(SEEDS // 2)]
    yield f"The same on 200, from cards that are {out:.1f} strokes out: the mean miss", np.mean(misses), 0.3


def main(names: list[str]) -> int:
    parts = {part.__name__: part for part in (averages, like, mend, locks, rows, thin)}
    if set(names) - set(parts):
        sys.exit(__doc__)
    print("| Measure | Measured | Target |\n|---|--:|--:|")
    missed = False
    for name in names or parts:
        for measure, value, target in parts[name]():
            missed |= value > target
            print(f"| {measure} | {value:.3f} | {target:g}{' MISSED' if value > target else ''} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
