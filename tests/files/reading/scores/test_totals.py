"""Which round totals are whole rounds of golf."""

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import (
    CASES,
    FIRST_DAY,
    causes,
    changed,
    league,
    rounds,
    totals,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_clubs_best_rounds_are_whole():
    assert len(rounds(CASES / "low-round-dropped/input.csv")) == 15
    league = "golfer,round,total,status\n" + "".join(f"G{n},{day},{100 + n},\n" for n in range(5) for day in (1, 2))
    kept = rounds(written(league + "Ace,1,71,\nAce,2,73,WD\nHalf,1,48,\nOff,1,98,\nOff,2,70,WD\n"))
    assert [strokes for *_, name, (strokes,) in kept if name[0] != "G"] == [71, 98, 73]
    two_years = "golfer,date,round,total,status\nAce,2023-05-01,1,72,WD\nAce,2024-05-01,1,70,\nAce,2024-05-01,2,71,\n"
    assert len(rounds(written(two_years))) == 3
    nine = "golfer,round,total\nAce,1,35\n" + "".join(f"G{n},1,{50 + n}\n" for n in range(5))
    assert len(rounds(written(nine))) == 6
    with pytest.raises(qp.InputError, match=r"61 may be a part round.*row!=12"):
        rounds(written(league + "G4,3,61,\n"))


def test_a_small_leagues_errors_are_those_of_its_few_rounds():
    errors = qp.build_golfers(CASES / "small-league/input.csv").golfers["strength_se"]
    assert errors.min() > 0.5  # least squares alone gives 2.73 x sqrt(3 / 32), or 0.84


def test_totals_that_could_be_of_nine_holes_or_eighteen(quickplay, tmp_path):
    league = pd.read_csv(CASES / "small-league/input.csv").eval("strokes = strokes - 20")
    with pytest.raises(qp.InputError, match=r"how many holes.*holes="):
        qp.build_golfers(league)
    assert qp.build_golfers(league, holes=9).about["holes"] == 9


@pytest.mark.parametrize(
    ("frame", "flag", "lost"),
    [
        (changed(league(Type="Gross"), FIRST_DAY, Type="Net", Total=70), "Type!=Net", FIRST_DAY),
        (changed(league(Game="Medal"), FIRST_DAY, Game="Stableford", Total=34), "Game!=Stableford", FIRST_DAY),
        (changed(league(Event="Medal"), FIRST_DAY, Event="May Scramble", Total=66), "Event!=May Scramble", FIRST_DAY),
        (changed(league(Type="G"), FIRST_DAY, Type="N", Total=70), "Type!=N", FIRST_DAY),
        (changed(league(Holes=18), FIRST_DAY, Holes=9, Total=44), "Holes=18", FIRST_DAY),
        (changed(league(), [3], Total=63), "row!=5", [3]),
        (changed(league(), [0], Total=117), "row!=2", [0]),
    ],
)
def test_totals_that_are_not_a_golfers_strokes_are_refused_with_their_rows(frame, flag, lost):
    with pytest.raises(qp.InputError) as refusal:
        totals(frame)
    assert [f"{pick.heading}={pick.value}" for pick in refusal.value.faults[0].way_out] == [flag]
    assert totals(frame, where=flag) == totals(league().drop(lost))


@pytest.mark.parametrize(
    ("frame", "lost"),
    [
        (changed(league(Status=""), [5], Status="WD"), [5]),
        (changed(league(Notes=""), [47], Notes="DNF: bad back"), [47]),
        (changed(league(Holes=18), [5], Holes=16), [5]),
        (changed(league(), [5, 11], Player="Team A"), [5, 11]),
        (changed(league(), [5, 11], Player="Field average"), [5, 11]),
        (changed(league(Thru="F"), [5], Thru="16"), [5]),
        (league(Holes=np.arange(48) % 7), []),
        (changed(league(Notes=""), [5], Notes="No return"), [5]),
        (changed(league(Status=""), [5], Status="14 holes"), [5]),
        (changed(league(Total=league()["Total"].astype(str)), [5], Total="ABS"), [5]),
        (changed(league(Notes=""), [5], Notes="WD after 15"), [5]),
        (changed(league(Notes=""), [5], Notes="WD last week"), []),
        (changed(league(Prize=""), [5], Prize="Low net"), []),
        (league(Format="Net", Net=72), []),
        (league(Format="Stableford"), []),  # too many to be points
        (league(Score=lambda frame: frame["Total"] - 12), []),
        (league(Notes="hit the net by the range"), []),
    ],
)
def test_only_whole_rounds_of_golfers_count(frame, lost):
    assert totals(frame) == totals(league().drop(lost))


def test_a_hard_day_for_everyone_is_no_slip():
    frame = league()
    frame.loc[FIRST_DAY, "Total"] += 28
    assert len(totals(frame)) == len(frame)


@pytest.mark.parametrize(("less", "holes", "cause"), [(52, None, "points"), (70, 18, "par"), (52, 18, "too few")])
def test_points_and_scores_to_par_make_no_cards(less, holes, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.build_golfers(league(Total=league()["Total"] - less), holes=holes)


def test_a_total_of_two_rounds_is_refused():
    text = "golfer,round,total\nAnn,1,80\nBob,1,82\nCy,1,165\n"
    assert causes(qp.validate(file=written(text))) == ['"165" is too high for one round, where 82 is usual']


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Player,1,2,Total\n1,Ann,70,71,141\nCUT,Bob,80,,80\n",
        "Player,5/1/25,5/8/25\nAnn,70,71\nBob,80,\n",
        "Player,Week 1,Week 2\nAnn,70,71\nBob,80,-\n",
        "Place,Player,Score\n1,Ann,70-71=141\nWD,Bob,80\n",
        "Player,Thru,R1,R2\nAnn,F,70,71\nBob,16,80,69\n",
    ],
)
def test_leaderboards(text):
    assert [card.strokes for card in load_recorded(written(text)).cards] == [(70,), (71,), (80,)]


def test_weeks_may_be_columns_with_summaries_below():
    weeks = league().pivot(index="Player", columns="Date", values="Total")
    weeks.columns = [f"Wk {number}" for number in range(1, 9)]
    weeks.loc["Weekly Avg"] = 85
    weeks.loc["Low Net"] = 68
    assert totals(weeks.reset_index()) == totals(league())


def test_only_the_last_round_can_be_the_one_that_was_given_up():
    text = "Pos,Player,R1,R2\n1,Ann,72,73\n2,Cy,73,74\nWD,Bob,72,58\n"
    assert [strokes for golfer, strokes in totals(written(text)) if golfer == "Bob"] == [(72,)]
