"""The plots."""

from dataclasses import replace
from functools import partial

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import quickplay_sim as qp
from quickplay_sim.views.report.pictures import PHONE_SIZE, laid_out
from quickplay_sim.views.style import SIZE
from tests.helpers import AWKWARD, club_golfer, every_nth, first_holes, golfer_set


@pytest.fixture(scope="module")
def plots(tour):
    """Give every plot with its results, for golfers who have awkward names."""
    golfers = golfer_set(*(replace(card, name=name) for card, name in zip(tour, (*AWKWARD, "_quiet"))))
    cards = {"course": first_holes(qp.load_course("pinehurst"), 9), "golfers": golfers}
    checked = qp.check(**cards)
    scored = qp.score(**cards, by_conditions=True)
    betting = qp.bet(12, deals=2000, seed=1)
    runs = [qp.score(**cards, rounds=rounds, seed=1) for rounds in (10, 1000)]
    both = {"course": [cards["course"], replace(cards["course"], name=AWKWARD[2])], "golfers": golfers}
    return [
        partial(qp.plots.course_differences, qp.check(**both)),
        partial(qp.plots.course_difficulty, qp.compare(**both)),
        partial(qp.plots.rating_ranges, qp.rate(**cards)),
        partial(qp.plots.score_distributions, checked),
        partial(qp.plots.score_distributions, scored),
        partial(qp.plots.golfer_agreement, checked),
        partial(qp.plots.hole_differences, checked),
        partial(qp.plots.condition_effects, scored),
        partial(qp.plots.rating_value, qp.compare(**cards)),
        partial(qp.plots.convergence, qp.score(**cards, golfer=AWKWARD[2]), runs),
        partial(qp.plots.sweep, qp.sweep(**cards)),
        partial(qp.plots.sweep, qp.sweep(**cards, ratings="1-20")),
        partial(qp.plots.sweep, qp.sweep(**cards, by_conditions=True)),
        partial(qp.plots.worth, qp.worth(**cards)),
        partial(qp.plots.betting_chances, betting),
        partial(qp.plots.seat_values, betting),
        partial(qp.plots.money_distributions, qp.match(**cards, golfer=golfers.names, scoring="skins", rounds=999)),
        partial(qp.plots.money_distributions, qp.match(**cards, golfer=golfers.names, four_ball=True)),
        partial(qp.plots.tournament_odds, qp.tournament_odds(**cards, events=100, seed=1)),
    ]


@pytest.mark.parametrize(("size", "in_report"), [(SIZE, False), (SIZE, True), (PHONE_SIZE, True)])
def test_every_plot_keeps_its_text_inside_the_figure(plots, size, in_report):
    assert {plot.func.__name__ for plot in plots} == set(qp.plots.__all__)
    for plot in plots:
        name = plot.func.__name__
        if in_report:
            figure = laid_out(plot, size)
            (ax,) = figure.axes
        else:
            figure = Figure(size, layout="constrained")
            ax = figure.subplots()
            assert plot(ax=ax) is ax
        figure.draw_without_rendering()
        assert "(" in ax.get_xlabel() + ax.get_ylabel(), name  # units
        assert ax.bbox.height > 0.45 * figure.bbox.height, name  # the labels leave about half for the plot
        labels = [ax.xaxis.label, ax.yaxis.label, *ax.texts]
        if ax.get_legend():
            labels += ax.get_legend().findobj(Text)
        for label in filter(Text.get_text, labels):
            corners = label.get_window_extent().corners()
            assert all(figure.bbox.padded(1).contains(*corner) for corner in corners), (name, label)


def test_effects_of_other_conditions_are_not_drawn_under_the_first_results_names(example):
    course, golfers = example
    *rows, last = course.conditions.rows
    other = replace(course, conditions=replace(course.conditions, rows=(*rows, replace(last, name="Gorse"))))
    results = [qp.score(each, golfers, by_conditions=True) for each in (course, other)]
    assert len(results[0].condition_effects) == len(results[1].condition_effects)
    with pytest.raises(qp.InputError, match="the same conditions"):
        qp.plots.condition_effects(*results)


def test_a_clubs_wide_range_of_rounds_is_drawn_in_groups():
    scored = qp.score("example", golfer_set(club_golfer(), club_golfer("Dee Club", 30)))
    ax = qp.plots.score_distributions(scored, ax=Figure().subplots())
    assert "in groups of" in ax.get_xlabel()
    for line, mean in zip(ax.lines, scored.golfers["mean"], strict=True):
        assert line.get_xdata() @ line.get_ydata() == pytest.approx(mean, rel=0.005)  # the far tails are not drawn


@pytest.mark.parametrize("height", [4, 1.5])
def test_each_rating_is_drawn_on_its_own_range_whether_or_not_names_fit(tour, height):
    golfers = every_nth(tour, 60)
    rated = qp.rate("pinehurst", golfers.rated({golfers.names[0]: 1}))
    ax = qp.plots.rating_ranges(rated, ax=Figure((7, height)).subplots())
    ratings = 0 if height == 4 else 1  # the axis that they are on
    points = {round(point[1 - ratings]): point[ratings] for line in ax.lines for point in line.get_xydata()}
    corners = [bar.get_bbox().get_points() for bar in ax.patches]
    drawn = [(points[round(each[:, 1 - ratings].mean())], *each[:, ratings].round()) for each in corners]
    assert sorted(drawn) == sorted(rated.golfers[["qp", "low", "high"]].itertuples(index=False, name=None))
    assert [line.get_xydata()[0, ratings] for line in ax.lines if line.get_label() == "Misrated"] == [1]
