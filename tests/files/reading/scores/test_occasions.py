"""Whose round a row is, and its event and day."""

import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.files.reading.helpers import CARDS, CASES, messages, rounds, way_out, written

pytestmark = pytest.mark.usefixtures("scratch")


def test_dates_are_days_in_their_order():
    text = "Date,Player,1,2,3\n2/1/25,Ann,4,4,5\n13/12/24,Ann,4,4,4\n13/12/24 14:05,Bob,4,4,3\n"
    assert [card.round for card in load_recorded(written(text)).cards] == [2, 1, 1]
    assert qp.tournament(*CARDS, scores="mine.csv").scorecards.query("golfer == 'Ann'")["total"].tolist() == [12]
    assert len(rounds(written("Date,Player,1,2,3\n1/5/25,Ann,4,4,5\n2/4/25,Ann,4,4,4\n"))) == 2
    with pytest.raises(qp.InputError, match="could have the day or the month first"):
        qp.tournament(*CARDS, scores="mine.csv")


def test_several_events_with_no_course_are_named():
    result = qp.check(*CARDS, against=written("event,golfer,round,h1,h2,h3\nMay,Ann,1,4,4,4\nJune,Ann,1,4,4,5\n"))
    assert '2 events (May, June), and all are taken as played on test. For one event, add `where={"event": "May"}`' in (
        messages(result)
    )


def test_a_round_given_twice_is_refused_and_a_long_day_is_not(quickplay):
    assert way_out(quickplay.refuses("check", "--against", CASES / "round-twice/input.csv")) == ["--where", "row!=14"]
    assert len(rounds(written("golfer,date,total\nAda,2025-05-01,80\nAda,2025-05-01,84\n"))) == 2
    with pytest.raises(qp.InputError, match="entered twice"):
        rounds(written("golfer,date,total\nAda,2025-05-01,80\nAda,2025-05-01,80\n"))


def test_an_event_in_another_year_is_another_event():
    text = "event,year,golfer,round,total\nOpen,2023,Ann,1,72\nOpen,2024,Ann,1,74\n"
    assert [event for event, *_ in rounds(written(text))] == ["Open 2023", "Open 2024"]
