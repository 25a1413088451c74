"""Sweeps, against one `score` for each row."""

import io
import itertools
import math

import pandas as pd
import pytest
from hypothesis import given, settings

import quickplay_sim as qp
from tests.helpers import AWKWARD, EXAMPLE, card_sets, course_of, first_holes, golfer_set, plain_golfer

CONDITIONS = ["course_condition", "wind", "rough"]
EXACTLY = {"abs": 1e-9, "rel": 0}  # two exact answers differ only by rounding


def assert_same_scoring(rows, scored, keys):
    both = rows.merge(scored, on=keys, suffixes=("", "_scored"), validate="one_to_one")
    assert len(both) == len(rows) == len(scored)
    for column in ("mean", "to_par", "sd"):
        assert both[column].to_numpy() == pytest.approx(both[f"{column}_scored"].to_numpy(), **EXACTLY)


@given(card_sets())
@settings(max_examples=15)
def test_each_rating_scores_as_golfers_so_rated(cards):
    course, golfers = cards
    mixed, apart = (qp.sweep(*cards, ratings=[0, 7, 20, 999], by_conditions=each).rows for each in (False, True))
    for rating in (0, 7, 20, 999):
        scored = qp.score(course, golfers.rated([rating] * 2), by_conditions=True)
        assert_same_scoring(mixed[mixed["qp"] == rating], scored.golfers, ["golfer"])
        assert_same_scoring(apart[apart["qp"] == rating], scored.conditions, ["golfer", *CONDITIONS])


@pytest.fixture(scope="module")
def short_courses():
    return [first_holes(qp.load_course(name), 3) for name in ("augusta", "sawgrass")]


@pytest.mark.parametrize("game", ["quickplay", "shots"])
@pytest.mark.parametrize("conditions", [qp.Conditions(), qp.Conditions(wind="Strong"), qp.NO_CONDITIONS])
def test_golfers_keep_their_own_ratings_by_default(short_courses, tour, game, conditions):
    asked = {"golfers": tour, "golfer": ["Tom Kim", "Max Homa"], "game": game, "conditions": conditions}
    rows = qp.sweep(short_courses, **asked).rows
    for course in short_courses:
        assert_same_scoring(rows[rows["course"] == course.name], qp.score(course, **asked).golfers, ["golfer", "qp"])


def test_the_whole_tour_is_one_tidy_frame(tour):
    courses = ["pinehurst", "augusta", "sawgrass", "kapalua"]
    rows = qp.sweep(courses, tour, ratings="1-20", by_conditions=True).rows
    scored = qp.score("kapalua", tour.rated([13] * len(tour)), by_conditions=True).conditions
    assert_same_scoring(rows.query("course == 'kapalua' and qp == 13"), scored, ["golfer", *CONDITIONS])
    order = rows[["course", "golfer", "qp"]].drop_duplicates().itertuples(index=False, name=None)
    assert list(order) == list(itertools.product(courses, tour.names, range(1, 21)))
    assert rows.groupby(["course", "golfer", "qp"])["chance"].sum().to_numpy() == pytest.approx(1)


def test_a_mixed_row_names_only_what_was_chosen(quickplay):
    (row,) = quickplay.json("sweep", *EXAMPLE, "--golfer", "Tiger Woods", "--wind", "Strong")["rows"]
    assert (row["course"], row["course_condition"], row["wind"], row["chance"]) == ("example", None, "Strong", 1)


def test_by_conditions_with_none_in_effect_is_remarked_on(quickplay):
    assert "--by-conditions is not used" in quickplay("sweep", *EXAMPLE, "--by-conditions", "--no-conditions").stderr


def test_an_edited_course_is_swept_beside_its_original(example):
    course, golfers = example
    harder = course.with_cells("1:W:1-36=9", "1:I:1-36=9", "1:P:1-36=9")
    means = qp.sweep([course, harder], golfers).rows.groupby("course", sort=False)["mean"].mean()
    assert list(means.index) == ["example", "example (2)"]
    assert means.diff().iloc[1] == pytest.approx(qp.diff(course, golfers, to=harder).difference, **EXACTLY)


@pytest.mark.parametrize("ratings", ["3-5", "3,4,5", " 3 – 4; 5 ", range(3, 6), [3, 4.0, 5, 3]])
def test_ways_to_give_ratings(ratings):
    assert qp.sweep(course_of("X4"), golfer_set(), ratings=ratings).rows["mean"].tolist() == pytest.approx([4, 3, 3])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--ratings", "20-1"], "backwards"),
        (["--ratings", "1-1000"], "999"),
        (["--ratings", "-3"], "the ratings"),
        (["--ratings", "good"], "the ratings"),
        (["--ratings", ""], "the ratings"),
        (["--ratings", "1-3", "--game", "shots"], "no part in the shot-by-shot game"),
        (["--course", "nowhere"], "nowhere"),
    ],
)
def test_refusals(quickplay, flags, cause):
    assert cause in quickplay.refuses("sweep", *flags)


def test_an_empty_range_is_refused():
    with pytest.raises(qp.InputError, match="lowest first"):
        qp.sweep(ratings=range(20, 1))


def test_a_course_that_lacks_the_chosen_condition_is_named(example):
    frames = example[0].to_frames()
    frames["conditions"] = frames["conditions"].replace("Strong", "Gale")
    with pytest.raises(qp.InputError, match=r"^pinehurst.*Gale"):
        qp.sweep([frames, "pinehurst"], "example", conditions=qp.Conditions(wind="Gale"))


def test_a_sweep_too_large_for_memory_is_refused(quickplay, monkeypatch):
    monkeypatch.setattr("quickplay_sim.sampling.memory.free_bytes", lambda: 10**8)
    refusal = quickplay.refuses("sweep", "--ratings", "0-999", "--by-conditions")
    assert "of memory" in refusal
    assert "fewer --ratings" in refusal


def test_the_table_and_the_plot_show_the_fields_means(quickplay):
    flags = ("sweep", *EXAMPLE, "--ratings", "2,9", "--by-conditions")
    rows = pd.read_csv(io.StringIO(quickplay(*flags, "--format", "csv").stdout))
    means = (rows["mean"] * rows["chance"]).groupby(rows["qp"]).sum() / rows["golfer"].nunique()
    shown = [line.split() for line in quickplay(*flags).stdout.splitlines()]
    assert all([str(rating), f"{mean:.2f}"] in shown for rating, mean in means.items())
    (line,) = qp.plots.sweep(qp.sweep("example", "example", ratings="9,2", by_conditions=True)).lines
    assert line.get_xydata() == pytest.approx(means.reset_index().to_numpy())


def test_a_plot_by_golfer_draws_odd_names_as_they_are():
    golfers = golfer_set(*(plain_golfer(name, rating) for rating, name in enumerate(AWKWARD)))
    result = qp.sweep(course_of("X1"), golfers)
    ax = qp.plots.sweep(result)
    ax.figure.canvas.draw()
    assert len(ax.get_yticklabels()) == 3
    assert math.isclose(sum(ax.lines[0].get_xdata()), 10)
    with pytest.raises(qp.InputError, match="needs a result of sweep"):
        qp.plots.sweep(result, by="qp")
