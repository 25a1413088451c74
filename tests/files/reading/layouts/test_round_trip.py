"""Generated cards and scores read back from every layout, and no grid at all can crash the reader."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layout_writers import LAYOUTS, READERS, Played, Round, save

import quickplay_sim as qp
from quickplay_sim.domain.golfers import GolferCard
from tests.helpers import card_sets

NAMES = (
    *("Ann", "Tiger Woods (2000)", "Ludvig Åberg", "Davis Love III", "Woods, Tiger", "J.T. O'Neil", "松山 英樹"),
    *("Parker", "Gary Player", "Holland", "Round Robin", "Wind Walker", 'Juan "Chi-Chi" R', "1960 Palmer", "W"),
)
names = st.lists(st.sampled_from(NAMES), min_size=1, max_size=7, unique=True)
seeds = st.integers(0, 2**32).map(np.random.default_rng)


@st.composite
def golfer_sets(draw):
    rng = draw(seeds)
    low = draw(st.sampled_from([0, 1, 11, 900]))

    def card(name):
        runs = np.sort(rng.integers(0, rng.integers(1, 37), 36))  # rolls that share a line
        columns = rng.integers(low, low + 99, (3, 36))[:, runs]
        letters = rng.choice(["", "", *"ptrmsd"], 36)[runs]
        return GolferCard(name, int(rng.integers(0, 21)), tuple(map(tuple, columns.tolist())), tuple(letters.tolist()))

    return qp.Golfers("generated", tuple(map(card, draw(names))))


@st.composite
def courses(draw):
    course, _ = draw(card_sets())
    rng = draw(seeds)
    return replace(course, holes=tuple(replace(hole, yards=int(rng.integers(90, 700))) for hole in course.holes))


@st.composite
def plain_holes(draw):
    rng = draw(seeds)
    count = draw(st.sampled_from([2, 9, 18, 27]))
    first = draw(st.sampled_from([1, 10]))
    holes = {
        "hole": range(first, first + count),
        "par": rng.integers(3, 6, count),
        "yards": rng.integers(90, 700, count),
    }
    return qp.load_course(pd.DataFrame(holes))


@st.composite
def played(draw):
    rng = draw(seeds)
    holes = draw(st.sampled_from([3, 6, 9, 12, 18, 18]))
    golfers = draw(names)
    pars = rng.integers(3, 6, holes)
    rounds = [
        Round(golfer, number, tuple((pars + rng.choice([-1, 0, 0, 0, 0, 0, 1], holes)).tolist()))
        for number in range(1, draw(st.integers(1, 4)) + 1)
        for golfer in golfers
    ]
    return Played(tuple(pars.tolist()), rounds)


VALUES = {"golfers": golfer_sets(), "course": courses(), "holes": plain_holes(), "scores": played(), "totals": played()}


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
@settings(max_examples=20)
@given(data=st.data(), separator=st.sampled_from([",", ",", ";", "\t", ""]))
def test_what_is_written_in_a_layout_reads_back(layout, data, separator, tmp_path_factory):
    value = data.draw(VALUES[layout.holds])
    path = save(layout.write(value), tmp_path_factory.mktemp("layout") / "mine", separator)
    read = READERS[layout.holds](path)
    if isinstance(value, Played):
        rounds = value.rounds
        if layout.holds == "totals":
            rounds = [each._replace(strokes=(sum(each.strokes),)) for each in rounds]
        assert sorted((card.golfer, card.round, card.strokes) for card in read.cards) == sorted(rounds)
    else:
        assert (read, read.notices) == (value, ())


WORDS = (
    *("", "", "", "", "golfer", "Player", "qp", "QP 9", "QP", "Roll", "W", "I", "P", "Hole", "Hole 5", "Hole 2, par 4"),
    *("Par", "Yards", "Blue", "Reading", "round", "Round 2", "Date", "5/1/25", "R1", "R2", "Total", "Out", "In", "h1"),
    *("h2", "score", "course", "Wind:", "Name:", "WD", "CUT", "#N/A", "Ann", "0", "1", "2", "3", "4", "5", "11", "66"),
    *("11-66", "1-36", "410", "X5", "4b", "17r", "-3", "4.5", "²", "٣", "9" * 5000, '"', "eagles", "First Name"),
)


def gives_a_table_or_our_error(grid, folder):
    path = save(grid, folder / "grid")
    for read in (qp.load_golfers, qp.load_course, READERS["scores"]):
        try:
            assert read(path) is not None
        except qp.InputError as error:
            assert str(error)
    result = qp.validate(file=path)
    assert result.valid == (not result.to_dict()["faults"]) and str(result)


@settings(max_examples=90)
@given(grid=st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=9), max_size=9))
def test_an_arbitrary_grid_gives_a_table_or_our_error(grid, tmp_path_factory):
    gives_a_table_or_our_error(grid, tmp_path_factory.mktemp("grid"))


@settings(max_examples=90)
@given(data=st.data(), layout=st.sampled_from(LAYOUTS), rng=seeds)
def test_a_damaged_layout_gives_a_table_or_our_error(data, layout, rng, tmp_path_factory):
    """Arbitrary grids seldom come near a layout, so these start from one."""
    written = layout.write(data.draw(VALUES[layout.holds]))
    grid = [list(row) for row in (next(iter(written.values())) if isinstance(written, dict) else written)]
    for _ in range(rng.integers(1, 6)):
        row = grid[min(rng.geometric(0.25), len(grid)) - 1]
        start = rng.integers(len(row) + 1)
        row[start : start + rng.choice([0, 1, 1, 1, 99])] = [
            WORDS[n] for n in rng.integers(len(WORDS), size=rng.integers(3))
        ]
    gives_a_table_or_our_error(grid, tmp_path_factory.mktemp("grid"))
