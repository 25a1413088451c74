"""Cards and scores written in each layout that we read. The property tests and the benchmark share these."""

import csv
import datetime
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import quickplay_sim as qp
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.writing.cards import conditions_grid, course_grids, golfers_grid
from quickplay_sim.files.writing.formats import Grid, xlsx_bytes

Sheets = dict[str, Grid]


class Round(NamedTuple):
    golfer: str
    number: int
    strokes: tuple[int, ...]


class Played(NamedTuple):
    pars: tuple[int, ...]
    rounds: list[Round]  # every golfer's round 1, then every golfer's round 2, and so on

    @property
    def holes(self) -> range:
        return range(1, len(self.pars) + 1)

    def by_number(self) -> list[tuple[int, list[Round]]]:
        return [(number, list(some)) for number, some in itertools.groupby(self.rounds, lambda each: each.number)]


def under(blocks: Sequence[Grid], gap: int = 1) -> Grid:
    return [row for block in blocks for row in [*block, *[[]] * gap]]


def beside(blocks: Sequence[Grid], gap: int = 1) -> Grid:
    widths = [max(map(len, block)) + gap for block in blocks]
    return [
        [cell for row, width in zip(rows, widths) for cell in [*row, *[""] * (width - len(row))]]
        for rows in itertools.zip_longest(*blocks, fillvalue=[])
    ]


def in_threes(blocks: Sequence[Grid]) -> Grid:
    return under([beside(blocks[start : start + 3]) for start in range(0, len(blocks), 3)])


def _rolls(lines: Sequence[Sequence[Any]]) -> Grid:
    return [["Roll", "W", "I", "P"], *map(list, lines)]


def whole_card(card: GolferCard) -> Grid:
    return [[card.name], [f"QP {card.qp}"], *_rolls(card.lines())]


def halved_card(card: GolferCard) -> Grid:
    return [[card.name, "", "", f"QP {card.qp}"], *beside([_rolls(card.lines()[:18]), _rolls(card.lines()[18:])], 0)]


def ranged_card(card: GolferCard) -> Grid:
    runs = [list(run) for _, run in itertools.groupby(card.lines(), lambda line: line[1:])]
    lines = [[f"{run[0][0]}-{run[-1][0]}" if run[1:] else run[0][0], *run[0][1:]] for run in runs]
    return [["Golfer:", card.name], ["QP Rating:", card.qp], *_rolls(lines)]


def hole_card(hole: Hole) -> Grid:
    assert hole.card is not None
    return [[hole.title], ["Reading", "W", "I", "P"], *map(list, hole.card.lines())]


def _with_sums(label: str, values: Sequence[int]) -> list[Any]:
    return [label, *values, sum(values)]


def holes_across(course: qp.Course) -> Grid:
    yards = [hole.yards or 0 for hole in course.holes]
    return [["Hole", *course.numbers, "Total"], _with_sums("Yards", yards), _with_sums("Par", course.pars.tolist())]


def _scorecard(played: Played, rounds: Sequence[Round], holes: slice) -> Grid:
    rows = [_with_sums(each.golfer, each.strokes[holes]) for each in rounds]
    return [["Hole", *played.holes[holes], "Total"], _with_sums("Par", played.pars[holes]), *rows]


def scores_across(played: Played) -> Grid:
    return under([[[f"Round {number}"], *_scorecard(played, some, slice(None))] for number, some in played.by_number()])


def scores_in_nines(played: Played) -> Grid:
    nines = [slice(9), slice(9, None)] if len(played.pars) == 18 else [slice(None)]
    cards = [
        [["Round", number], *under([_scorecard(played, some, nine) for nine in nines])]
        for number, some in played.by_number()
    ]
    return under(cards)


def scores_down(played: Played) -> Sheets:
    return {
        f"Round {number}": [
            ["Hole", "Par", *(each.golfer for each in some)],
            *map(list, zip(played.holes, played.pars, *(each.strokes for each in some))),
        ]
        for number, some in played.by_number()
    }


def plain_scores(played: Played) -> Grid:
    header = ["golfer", "round", *(f"h{hole}" for hole in played.holes)]
    return [header, *([each.golfer, each.number, *each.strokes] for each in played.rounds)]


def padded_and_dated(played: Played) -> Grid:
    first = datetime.date(2025, 12, 29)
    rows = ([first + datetime.timedelta(each.number), each.golfer, *each.strokes, 0, 0, 0] for each in played.rounds)
    return [["Date", "Player", *(f"Hole {hole}" for hole in range(1, len(played.pars) + 4))], *rows]


def hole_by_hole(played: Played) -> Grid:
    rows = (
        [each.golfer, each.number, *hole]
        for each in played.rounds
        for hole in zip(played.holes, played.pars, each.strokes)
    )
    return [["Player Name", "Round", "Hole", "Par", "Score"], *rows]


def round_columns(played: Played) -> Grid:
    totals: dict[str, list[int]] = {}
    for each in played.rounds:
        totals.setdefault(each.golfer, []).append(sum(each.strokes))
    header = ["Player", *(f"R{number}" for number, _ in played.by_number()), "Total"]
    return [header, *(_with_sums(*each) for each in totals.items())]


def round_rows(played: Played) -> Grid:
    return [["golfer", "round", "strokes"], *([each.golfer, each.number, sum(each.strokes)] for each in played.rounds)]


class LayoutWriter(NamedTuple):
    name: str
    holds: str  # golfers, course, holes, scores or totals
    write: Callable[[Any], Grid | Sheets]


def _blocks(block: Callable[[GolferCard], Grid], arrange: Callable[[list[Grid]], Grid], golfers: qp.Golfers) -> Grid:
    return arrange(list(map(block, golfers)))


def _hole_blocks(arrange: Callable[[list[Grid]], Grid], course: qp.Course) -> Grid:
    return under([arrange(list(map(hole_card, course.holes))), conditions_grid(course.conditions)])


def _sheet_a_golfer(golfers: qp.Golfers) -> Sheets:
    return {f"Card {number}": halved_card(card) for number, card in enumerate(golfers)}


def _sheet_a_hole(course: qp.Course) -> Sheets:
    others = {name: grid for name, grid in course_grids(course).items() if grid and name != "quickplay"}
    return others | {f"Hole {hole.number}": hole_card(hole)[1:] for hole in course.holes}


LAYOUTS = [
    LayoutWriter("plain golfer cards", "golfers", golfers_grid),
    LayoutWriter("golfers under one another", "golfers", partial(_blocks, whole_card, under)),
    LayoutWriter("golfers beside one another", "golfers", partial(_blocks, whole_card, in_threes)),
    LayoutWriter("golfers in halves", "golfers", partial(_blocks, halved_card, in_threes)),
    LayoutWriter("rolls as ranges", "golfers", partial(_blocks, ranged_card, under)),
    LayoutWriter("a sheet a golfer", "golfers", _sheet_a_golfer),
    LayoutWriter("holes under one another", "course", partial(_hole_blocks, under)),
    LayoutWriter("holes beside one another", "course", partial(_hole_blocks, in_threes)),
    LayoutWriter("a sheet a hole", "course", _sheet_a_hole),
    LayoutWriter("a course's holes across", "holes", holes_across),
    LayoutWriter("plain scorecards", "scores", plain_scores),
    LayoutWriter("padded and dated scorecards", "scores", padded_and_dated),
    LayoutWriter("scores across", "scores", scores_across),
    LayoutWriter("scores a nine at a time", "scores", scores_in_nines),
    LayoutWriter("scores down the side", "scores", scores_down),
    LayoutWriter("a row for each hole played", "scores", hole_by_hole),
    LayoutWriter("a column a round", "totals", round_columns),
    LayoutWriter("a row a round total", "totals", round_rows),
]


def save(written: Grid | Sheets, path: Path, separator: str = ",") -> Path:
    """Save a workbook if there are sheets or no separator is given, and otherwise a text file."""
    if isinstance(written, dict) or not separator:
        sheets = written if isinstance(written, dict) else {"Sheet1": written}
        path = path.with_suffix(".xlsx")
        path.write_bytes(xlsx_bytes({title: beside([grid], 0) for title, grid in sheets.items()}))
        return path
    with path.with_suffix(".csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows(written)
    return path.with_suffix(".csv")


def _sample(holds: str, times: int) -> Any:
    """Return 50 golfers, 50 holes or 400 rounds, so many times over."""
    if holds == "golfers":
        cards = qp.load_golfers().cards[:50] * times
        return qp.Golfers("field", tuple(replace(card, name=f"{card.name} {n}") for n, card in enumerate(cards)))
    if holds in ("course", "holes"):
        course = qp.load_course("example")
        holes = itertools.islice(itertools.cycle(course.holes), 50 * times)
        return replace(course, holes=tuple(replace(hole, number=n) for n, hole in enumerate(holes, 1)))
    rng = np.random.default_rng(1)
    rounds = itertools.product(range(1, 5), range(100 * times))
    return Played((4,) * 18, [Round(f"Golfer {n}", day, tuple(rng.integers(3, 7, 18).tolist())) for day, n in rounds])


READERS: dict[str, Callable[[Path], Any]] = {
    "golfers": qp.load_golfers,
    "course": qp.load_course,
    "holes": qp.load_course,
    "scores": load_recorded,
    "totals": load_recorded,
}


def job(layout: LayoutWriter, path: Path, times: int) -> Callable[[], object]:
    """Return a call that reads a sample that is `times` the usual size."""
    return partial(READERS[layout.holds], save(layout.write(_sample(layout.holds, times)), path))
