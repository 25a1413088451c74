"""Print how often `validate` and `mend` find slips of typing. It takes about six minutes.

    python scripts/slip_targets.py [proofreading] [quiet] [shipped] [handmade] [two] [sound] [--seed N] [--trials N]

A slip is made in one row of one column. The hand-made cards are the made-up ones in tests/data/cases/owner, and a
second style that `ruled_course` draws.
"""

import argparse
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from designing_targets import OWNER, owners_cards

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.calibrating.mend import mend
from quickplay_sim.checking.check import check
from quickplay_sim.checking.references.base import Pool, Reference
from quickplay_sim.checking.references.by_hole import Recording, by_hole
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.slips import can_be_played
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.holes import Hole, HoleCard, Span
from quickplay_sim.domain.notices import Notice
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.shipped import tour_courses
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.quickplay.solver import outcomes
from quickplay_sim.scoring.study import Study

ROUNDS = 450
TRIALS_A_COURSE = 5
KINDS = ("score by one", "score by two", "letter or mark", "test", "neighbour's cell")
Random = np.random.Generator
Trials = Iterator[tuple[str, Sequence[bool], str]]  # a measure, each trial's result, and the target
Case = tuple[Study, Reference]


def ruled_course(rng: Random) -> qp.Course:
    """Draw cards for the owner's golfers on ten ruled rows, with mostly plain scores and columns that differ."""
    course, _ = owners_cards()
    rows = list(itertools.pairwise([1, 3, 7, 12, 18, 26, 33, 39, 44, 48, 51]))

    def column(par: int) -> list[Span]:
        birdie = f"{par - 1}"
        bogey = f"{par + 1}"
        options = [
            [f"{birdie}*", birdie],
            [birdie, f"{birdie}c"],
            [f"{birdie}c", "X4", "X8", f"{par}A", f"{par}"],
            *[[f"{par}"]] * 3,
            [f"{par}", f"{par}b"],
            [f"{par}b", "x6", bogey],
            [bogey],
            [bogey, f"{bogey}+", f"{par + 2}"],
        ]
        return [Span(low, stop - 1, parse_cell(str(rng.choice(each)))) for (low, stop), each in zip(rows, options)]

    cards = (HoleCard.joined([column(hole.par) for _ in COLUMNS]) for hole in course.holes)
    return replace(course, holes=tuple(replace(hole, card=card) for hole, card in zip(course.holes, cards)))


def _mistyped(kind: str, cell: Cell, neighbours: list[Cell], rng: Random) -> Cell:
    """Return a cell with a slip of this kind, or the same cell if it cannot have one."""
    if kind == "neighbour's cell":
        return neighbours[rng.integers(len(neighbours))]
    if kind == "test":
        others = [Cell(int(rng.integers(1, 21)), cell.test), Cell(cell.number, cell.test.swapcase()), Cell(cell.number)]
        return others[rng.integers(len(others))] if cell.test else cell
    if cell.test:
        return cell
    if kind == "letter or mark":
        return parse_cell(f"{cell.number}{rng.choice(['', '', 'A', 'b', 'c', '*', '+'])}")
    return replace(cell, number=max(cell.number + int(rng.choice([-1, 1])) * (1 + (kind == "score by two")), 1))


class Slip(NamedTuple):
    hole: int
    column: int
    readings: range
    typed: Cell
    meant: Cell

    @property
    def place(self) -> str:
        span = f"{self.readings[0]}-{self.readings[-1]}" if len(self.readings) > 1 else self.readings[0]
        return f"{self.hole}:{COLUMNS[self.column]}:{span}"

    @property
    def edit(self) -> str:
        return f"{self.place}={self.typed}"


def slips(hole: Hole, kinds: Sequence[str], rng: Random) -> Iterator[Slip]:
    """Yield slips in random rows and columns, without end. None could score below 1, since that would be refused."""
    rows = list(hole.card.rows())
    while True:
        row = rng.integers(len(rows))
        column = int(rng.integers(len(COLUMNS)))
        readings, cells = rows[row]
        near = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        neighbours = [rows[r][1][c] for r, c in near if 0 <= r < len(rows) and 0 <= c < len(COLUMNS)]
        typed = _mistyped(kinds[rng.integers(len(kinds))], cells[column], neighbours, rng)
        if typed != cells[column] and can_be_played(typed, hole.par):
            yield Slip(hole.number, column, readings, typed, cells[column])


def _names(notice: Notice, slip: Slip) -> bool:
    is_there = (notice.data["hole"], notice.data["column"]) == (slip.hole, COLUMNS[slip.column])
    return is_there and slip.readings[0] in notice.data["readings"]


@cache
def _shipped(name: str) -> qp.Course:
    return qp.load_course(name)


def proofreading(rng: Random, trials: int) -> Trials:
    owners, golfers = owners_cards()
    few = qp.load_golfers("example")
    styles = {
        "shipped cards": lambda: (_shipped(str(rng.choice(tour_courses()))), few),
        "the owner's": lambda: (owners, golfers),
        "ruled cards": lambda: (ruled_course(rng), golfers),
    }
    for style, draw in styles.items():
        named: list[bool] = []
        while len(named) < 2 * trials:
            course, players = draw()
            hole = course.holes[rng.integers(len(course.holes))]
            slip = next(each for each in slips(hole, KINDS[:1], rng) if str(each.meant).isdecimal())
            notices = qp.validate(course.with_cells(slip.edit), players).notices
            named.append(len(notices) == 1 and _names(notices[0], slip))
        yield f"`validate` names a plain score that is out by one, on {style}", named, "70%"


def quiet(rng: Random, trials: int) -> Trials:
    club = qp.build_golfers(pd.DataFrame({"golfer": list("ABCDEF"), "handicap": [0, 6, 12, 20, 30, 54]})).cards
    owners, golfers = owners_cards()
    pairs = [(name, players) for name in (*tour_courses(), "example") for players in ("example", club)]
    pairs += [(qp.design(name, club).course, club) for name in tour_courses()[::6]]
    pairs += [("pinehurst", name) for name in ("tour-2024", "tour-2006", "field-2024", "stand-ins")]
    pairs += [(owners, golfers), *((ruled_course(rng), golfers) for _ in range(10))]
    holes = pd.read_csv(OWNER / "averages.csv")[["hole", "par", "yards"]]
    pairs += [(qp.design(holes, club, rows=rows).course, club) for rows in (None, 12)]
    slips = {"out_of_order", "reading_out_of_order", "far_reading"}
    noticed = [{each.code for each in qp.validate(*pair).notices} & slips for pair in pairs]
    yield "`validate` gives a notice on sound cards", list(map(bool, noticed)), "0%"


def _exact(rng: Random) -> Case:
    study = Study(_shipped(str(rng.choice(tour_courses()))), _tour())
    return study, ExactReference.of(study, shots_game())


@cache
def _tour() -> qp.Golfers:
    return qp.load_golfers()


def counted(study: Study, rng: Random, harder: np.ndarray | float = 0.0) -> Reference:
    """Draw counts of scores from the study's cards, with each hole made so many strokes harder."""
    course = study.course
    scores = study.solve(QUICK_PLAY)
    holes = dist.tilted(scores.mixed(scores.holes).mean(axis=0), harder)
    counts = [rng.multinomial(ROUNDS, shares / shares.sum()) for shares in dist.by_class(holes, course.pars)]
    frame = pd.DataFrame(counts, columns=dist.CLASSES).assign(hole=course.numbers, par=course.pars)
    return by_hole(study, load_recorded(frame), Recording())


def _hand_made(style: str, rng: Random) -> Case:
    course, golfers = owners_cards()
    study = Study(course if style == "the owner's cards" else ruled_course(rng), golfers)
    return study, counted(study, rng)


def _may_flag(slip: Slip, study: Study, pool: Pool) -> bool:
    """Return whether a slip is worth a check. Luck may flag any, but an exact reference only a large one."""
    if pool.played is not None:
        return True
    reached = study.golfers.readings[:, slip.column]
    share = np.mean((reached >= slip.readings.start) & (reached < slip.readings.stop)) / len(COLUMNS)
    if share < 0.002:
        return False
    par = study.course.hole(slip.hole).par
    cells = Cells([(slip.typed, par), (slip.meant, par)], pool.combinations)
    means = dist.mean(outcomes(cells)) @ pool.mix.sum(axis=0)  # by test passed or failed, and cell
    return share * np.abs(means[:, :1] - means[:, 1]).max() > 0.03


def _found(draw: Callable[[], Case], count: int, rng: Random, trials: int, kinds: Sequence[str] = KINDS) -> np.ndarray:
    """Mend holes that are flagged once they have so many slips.

    Return whether each trial's edits are in just the slips' columns and readings, and whether it calls them slips.
    """
    results = []
    for trial in range(trials):
        if trial % TRIALS_A_COURSE == 0:
            study, reference = draw()
            flagged = check(study, reference).flagged_holes
            holes = [hole for hole in study.course.holes if hole.number not in flagged]
        while True:
            hole = holes[rng.integers(len(holes))]
            drawn = itertools.islice(slips(hole, kinds, rng), count * (1 if reference.pool.played is not None else 40))
            made = [each for each in drawn if _may_flag(each, study, reference.pool)][:count]
            places = {slip.place for slip in made}
            if len(places) < count:
                continue
            typed = study.with_course(study.course.with_cells([slip.edit for slip in made]))
            checked = check(typed, reference)
            if hole.number in checked.flagged_holes:
                break
        result = mend(typed, reference, checked, [hole.number])
        is_found = sorted(edit.partition("=")[0] for edit in result.edits) == sorted(places)
        results.append((is_found, result.holes["slip"].any()))
    return np.array(results).T


def shipped(rng: Random, trials: int) -> Trials:
    found, called = _found(lambda: _exact(rng), 1, rng, trials)
    yield "`mend` makes the one edit, on shipped cards against the shot-by-shot game", found, "90%"
    yield "It says that it is a slip", called, ""
    found, _ = _found(lambda: _exact(rng), 1, rng, trials // 2, KINDS[-1:])
    yield "The same one edit, for only the hardest kind: a neighbour's cell", found, ""


def handmade(rng: Random, trials: int) -> Trials:
    for style in ("the owner's cards", "ruled cards"):
        found, called = _found(lambda style=style: _hand_made(style, rng), 1, rng, trials)
        yield f"`mend` makes the one edit, on {style} against {ROUNDS} rounds", found, "70%"
        yield "It says that it is a slip", called, ""


def two(rng: Random, trials: int) -> Trials:
    yield "`mend` finds both of two slips, on shipped cards", _found(lambda: _exact(rng), 2, rng, trials // 2)[0], ""
    found, _ = _found(lambda: _hand_made("the owner's cards", rng), 2, rng, trials // 2)
    yield "The same on the owner's cards", found, ""


def sound(rng: Random, trials: int) -> Trials:
    def harder_layouts() -> Case:
        course = _shipped(str(rng.choice(tour_courses())))
        holes = list(course.holes)
        for place in rng.choice(len(holes), 5, replace=False):
            name = str(rng.choice(["tee_shift", "approach_shift", "putt_shift"]))
            shift = np.clip(getattr(holes[place].layout, name) + rng.choice([-4, -3, 3, 4]), -18, 18)
            holes[place] = replace(holes[place], layout=replace(holes[place].layout, **{name: int(shift)}))
        study = Study(replace(course, holes=tuple(holes)), _tour())
        return study, ExactReference.of(study, shots_game())

    def harder_counts(style: str) -> Case:
        study, _ = _hand_made(style, rng)
        harder = np.zeros(len(study.course.holes))
        harder[rng.choice(len(harder), 5, replace=False)] = rng.uniform(0.1, 0.25, 5) * rng.choice([-1, 1], 5)
        return study, counted(study, rng, harder)

    draws = {
        "shipped cards": harder_layouts,
        "the owner's cards": lambda: harder_counts("the owner's cards"),
        "ruled cards": lambda: harder_counts("ruled cards"),
    }
    for style, draw in draws.items():
        called: list[bool] = []
        while len(called) < trials // 2:
            study, reference = draw()
            holes = mend(study, reference, check(study, reference)).holes
            called += holes["slip"].tolist()
        yield f"`mend` claims a slip on a hole that is only too hard or easy, on {style}", called, ""


def main() -> None:
    parts = {part.__name__: part for part in (proofreading, quiet, shipped, handmade, two, sound)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seed", type=int, default=2024)
    parser.add_argument("--trials", type=int, default=100)
    asked = parser.parse_args()
    if set(asked.names) - set(parts):
        parser.error("there is no such part")
    print("| Measure | Trials | Measured | Target |\n|---|--:|--:|--:|")
    for name in asked.names or parts:
        for measure, results, target in parts[name](np.random.default_rng(asked.seed), asked.trials):
            share = np.mean(results)
            error = np.sqrt(share * (1 - share) / len(results))
            print(f"| {measure} | {len(results)} | {share:.0%} ± {100 * error:.0f} | {target} |", flush=True)


if __name__ == "__main__":
    main()
