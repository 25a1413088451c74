"""`column` and `where`."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.files.reading.helpers import (
    CARDS,
    CASES,
    rounds,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_where_takes_alternatives_blanks_and_numbers():
    name = written("golfer,round,tee,h1,h2,h3\nAnn,1,Blue,4,4,4\nAnn,2,,4,4,4\nAnn,3,red,4,4,4\nBob,1,Red,4,4,4\n")
    for where, count in (("tee=", 1), ({"tee": ["RED", "Blue"]}, 3), ({"tee": "red", "round": 1.0}, 1)):
        assert qp.check(*CARDS, against=name, where=where).rounds == count


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ({"column": "Nobody=golfer"}, 'no column "Nobody"'),
        ({"column": "round=colour"}, 'has no column "colour"'),
        ({"column": "round"}, "THEIRS=OURS"),
        ({"where": "golfer=Cy"}, 'no row has "Cy"'),
        ({"where": "year=2024", "against": None}, "none was given"),
    ],
)
def test_a_pick_that_fits_nothing_is_refused(picks, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.check(*CARDS, **{"against": written("golfer,round,h1,h2,h3\nAnn,1,4,4,4\n")} | picks)


def test_picks_reach_the_holes_beside_scores_when_the_holes_need_them():
    holes = written("Loch,par,yards\n1,4,400\n")
    scores = written("Wer,round,h1\nAnn,1,4\n", "scores.csv")
    event = qp.tournament(holes, CARDS[1], game="shots", scores=scores, column={"Loch": "hole", "Wer": "golfer"})
    assert event.waiting_for == ["Ann"]


def test_rows_and_columns_are_left_out(quickplay):
    read = quickplay.json(
        "validate", CASES / "where-not/input.csv", "--where", "Date!=2025-05-11", "--column", "Gross_Score="
    )
    assert (read["rows"], read["ignored"], [each["row"] for each in read["left_out"]]) == (
        8,
        ["Gross_Score"],
        [6, 7, 8, 9],
    )
    assert [each["code"] for each in read["notices"]] == ["rows_left_out"]
    assert rounds(CASES / "where-not/input.csv", where="row!=6-9") == rounds(
        CASES / "where-not/input.csv", where={"Date!": "2025-05-11"}
    )
    assert len(rounds(CASES / "where-not/input.csv", where=["Player=Ada Finch", "row!=2", "Date!=2025-06-11"])) == 1
    for where, cause in (("row!=99", "not a row"), ("Date!=never", "no row has"), ("row!=2-13", "leave none")):
        assert cause in quickplay("validate", CASES / "where-not/input.csv", "--where", where, status=2).stdout


def test_a_sheet_is_left_out(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for title in ("Old", "New"):
            pd.DataFrame({"golfer": [title], "round": 1, "total": 80}).to_excel(book, sheet_name=title, index=False)
    assert [name for _, _, name, _ in rounds(tmp_path / "book.xlsx", where="sheet!=Old")] == ["New"]
