"""Worths, against scoring cards with each modifier taken off."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

import quickplay_sim as qp
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.holes import HoleCard
from quickplay_sim.games.quickplay.solver import solve_holes
from tests.helpers import EXAMPLE, card_sets, course_of, golfer_set, plain_golfer

EXACTLY = {"abs": 1e-9, "rel": 0}  # two exact answers differ only by rounding


def without(course, modifier):
    """A test always fails, and a letter or a mark is gone."""

    def stripped(cell):
        if cell.test == modifier:
            return Cell(999, cell.test, cell.letters, cell.mark)
        return Cell(cell.number, cell.test, cell.letters.replace(modifier, ""), cell.mark.replace(modifier, ""))

    def card_of(hole):
        return HoleCard.joined(
            [[replace(span, cell=stripped(span.cell)) for span in each] for each in hole.card.columns]
        )

    return replace(course, holes=tuple(replace(hole, card=card_of(hole)) for hole in course.holes))


def means(course, golfers, *conditions):
    holes = solve_holes(course.holes, golfers, [Combination(conditions)]).strokes[:, 0]
    return (holes @ np.arange(holes.shape[-1])).sum(axis=1)


def assert_worths_match_the_solver(course, golfers):
    result = qp.worth(course, golfers)
    as_rolled = qp.score(course, golfers).golfers["mean"].to_numpy()
    by_letter = {row.letter: row for row in course.conditions.rows}
    for modifier, rows in result.golfers.groupby("modifier"):
        as_played = as_rolled - qp.score(without(course, modifier), golfers).golfers["mean"].to_numpy()
        strokes = as_played
        if modifier in by_letter:
            strokes = means(course, golfers, by_letter[modifier]) - means(course, golfers)
        assert rows["strokes"].to_numpy() == pytest.approx(strokes, **EXACTLY)
        assert rows["as_played"].to_numpy() == pytest.approx(as_played, **EXACTLY)
        field = result.modifiers.set_index("modifier").loc[modifier, ["strokes", "lowest", "highest", "as_played"]]
        wanted = [strokes.mean(), strokes.min(), strokes.max(), as_played.mean()]
        assert field.tolist() == pytest.approx(wanted, **EXACTLY)
    return result.modifiers["modifier"].tolist()


@given(card_sets())
@settings(max_examples=15)
def test_worths_on_any_cards(cards):
    assert assert_worths_match_the_solver(*cards)


def test_worths_on_the_example_cards(example):
    assert assert_worths_match_the_solver(*example) == list("Abcd!*+Xx")


def test_worths_that_can_be_worked_by_hand():
    course = course_of({(1, 9): "4b!", (10, 18): "4*", (19, 27): "X10+", (28, 36): "x11"})
    strokes = qp.worth(course, golfer_set(plain_golfer(qp=10))).modifiers.set_index("modifier")["strokes"]
    each = {"b": 1, "!": -1 / 216, "*": -1 / 36, "+": 13 / 36, "X": -1, "x": 0}
    assert (4 * strokes).to_dict() == pytest.approx(each, **EXACTLY)


def test_conditions_decide_only_how_often_a_letter_counts(example):
    rolled, windy = (qp.worth(*example, conditions=qp.Conditions(wind=each)).modifiers for each in (None, "Strong"))
    assert windy["strokes"].tolist() == rolled["strokes"].tolist()
    assert windy.set_index("modifier").loc["c", "in_effect"] == pytest.approx(1)
    assert rolled.set_index("modifier").loc["d", "as_played"] == 0


def test_cards_with_no_modifiers_say_so():
    result = qp.worth(course_of("4"), golfer_set(), by_golfer=True)
    assert result.to_dict()["modifiers"] == []
    assert "no letters, marks or rating tests" in str(result)
    with pytest.raises(qp.InputError, match="no letters"):
        qp.plots.worth(result)


def test_the_command_and_the_plot_give_the_same_worths(quickplay, example):
    result = qp.worth(*example)
    assert quickplay.json("worth", *EXAMPLE)["modifiers"] == result.modifiers.to_dict("records")
    assert "Tiger Woods" not in quickplay("worth", *EXAMPLE).stdout
    assert "Tiger Woods" in quickplay("worth", *EXAMPLE, "--by-golfer", "--format", "csv").stdout
    assert [bar.get_width() for bar in qp.plots.worth(result).patches] == pytest.approx(result.modifiers["strokes"])
