"""Adding events to a saved season."""

from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.contests.cards import cards, net_cards
from tests.contests.seasons.conftest import SCHEDULE
from tests.helpers import edit, golfer_set, plain_golfer

HEADER, *ROWS = SCHEDULE.splitlines()
WINTER = "Winter,short,2025-12-01,1,,10,,,no"


def write(league, *rows, header=HEADER):
    league["schedule"].write_text("\n".join([header, *rows]))
    return league["schedule"]


def codes(result):
    return [notice.code for notice in result.notices]


@pytest.mark.parametrize("is_longer", [True, False])
def test_a_season_that_grows_ends_as_the_whole_schedule_does(league, saved, is_longer):
    """Summer's guest plays only there, though Winter's field is everyone."""
    qp.season(**league, seed=1, save=saved["save"])
    grown = qp.season(write(league, *(ROWS if is_longer else []), WINTER), **saved)
    assert not grown.notices
    assert codes(qp.season(league["schedule"], **saved)) == ["no_new_event"]
    write(league, *ROWS, WINTER)
    pd.testing.assert_frame_equal(grown.results, qp.season(**league, seed=1).results)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROWS[:2], r"drops Spring \(2\)"),
        ([*ROWS[1:], WINTER], "event 1 of the saved season is Spring"),
        ([ROWS[0].replace("1,000", "900"), *ROWS[1:]], "purse of Spring cannot change from 1,000 to 900"),
        ([*ROWS[:2], ROWS[2].replace("Bob", "Cy")], r"field of Spring \(2\)"),
        ([ROWS[0].replace("Spring", "Easter")], "has the date and course of Spring"),
    ],
)
def test_saved_events_cannot_be_changed_or_dropped(league, saved, rows, cause):
    qp.season(**league, seed=1, through=1, save=saved["save"])
    with pytest.raises(qp.InputError, match=cause):
        qp.season(write(league, *rows), **saved)


def test_new_events_that_are_not_saved_are_named(league, saved):
    qp.season(**league, seed=1, save=saved["save"])
    assert codes(qp.season(write(league, WINTER), resume=saved["resume"])) == ["season_not_saved"]


def test_each_week_keeps_the_handicaps_that_it_was_played_with(league, saved, tmp_path):
    header = "event,course,rounds,format,field"
    weeks = [f"{name},short,1,Net Stableford,club.csv" for name in ("One", "Two", "Three")]
    club = tmp_path / "club.csv"
    club.write_text("golfer,plays as,playing handicap\nAnn,,1\nBob,,2\n")
    write(league, *weeks[:2], header=header)
    first = qp.season(**league, table="Gus", scores=net_cards("Gus,1,4,5,X,5"), seed=1, save=saved["save"])

    edit(club, "Bob,,2", "Bob,,3\nNew,Ed,5\nGus,,")
    second = qp.season(write(league, *weeks, header=header), scores=net_cards("Gus,1,6,6,6,6"), **saved)
    assert codes(second) == ["entrants_updated", "saved_events_kept"]
    assert second.current.waiting_for == ["Gus"]
    pd.testing.assert_frame_equal(second.results[:3], first.results)
    assert second.results.set_index(["event", "golfer"])["strokes"].to_dict() == {
        **{("One", "Ann"): 1, ("One", "Bob"): 2, ("One", "Gus"): 4},
        **{("Two", "Ann"): 1, ("Two", "Bob"): 3, ("Two", "New"): 5, ("Two", "Gus"): 6},
    }
    odds = qp.season_odds(resume=saved["resume"], seasons=200, seed=1)
    assert odds.golfers["wins"].sum() == pytest.approx(3)


def test_newer_cards_bring_golfers_and_handicaps_but_not_readings(league, saved):
    header = "event,course,rounds,net,allowance"
    ann = replace(plain_golfer(), handicap=6)
    qp.season(write(league, "One,short,1,x,full", header=header), golfer_set(ann), save=saved["save"])
    newer = golfer_set(replace(ann, qp=1, handicap=12), replace(ann, name="Bob"))
    assert "saved_golfers_kept" in codes(qp.season(write(league, "Two,short,1,x,1", header=header), newer, **saved))
    third = qp.season(write(league, "Three,short,1,x,100%", header=header), **saved)
    assert third.results.query("golfer == 'Ann'")["strokes"].tolist() == [1, 2, 2]
    assert [(card.name, card.qp) for card in third.season.golfers] == [("Ann", 10), ("Bob", 10)]
    assert len({id(each.event.field.course) for each in third.season.fixtures}) == 1


def test_a_pick_up_in_a_stroke_play_week_withdraws_and_a_gross_one_names_handicaps(league):
    write(
        league,
        "One,short,1,Medal,Ann;Bob",
        "Two,short,1,Net Stableford,Ann",
        header="event,course,rounds,scoring,field",
    )
    assert qp.season(**league, scores=cards("Ann,1,4,X,4")).results["position"].tolist() == ["1", "WD"]
    assert "column net" in qp.season(**league, table="Ann", scores=net_cards("Ann,1,2,4,4,4")).warnings[1]
