"""`validate` says what a file of unknown kind holds."""

import pytest

import quickplay_sim as qp
from tests.files.reading.helpers import (
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


def test_validate_gives_an_account_of_a_file(quickplay):
    written("League\nPlayer,Rd,Tee,1,2,3,Putts\nAnn,1,Blue,4,4,4,6\nAnn,2,Red,4,4,4,6\nBob,1,Blue,5,WD,,\n")
    read = quickplay.json("validate", "mine.csv", "--where", "tee=blue")
    assert {key: read[key] for key in ("valid", "faults", "kind", "rows", "used", "ignored", "left_out")} == {
        "valid": True,
        "faults": [],
        "kind": "scorecards",
        "rows": 1,
        "used": {"Player": "golfer", "Rd": "round", "Tee": "where", "1": "h1", "2": "h2", "3": "h3"},
        "ignored": ["Putts"],
        "left_out": [
            {"row": 1, "cause": "text outside the table"},
            {"row": 4, "cause": "tee is not blue"},
            {"row": 5, "cause": "a part round"},
        ],
    }
    assert (
        "and example has 18"
        in quickplay.json("validate", "mine.csv", "--course", "example", status=2)["faults"][0]["cause"]
    )


@pytest.mark.parametrize("text", ["golfer,wins\nAda,72\n", "golfer,win,top5\nAda,0.1,0.4\n", "Player,Odds\nAda,5/1\n"])
def test_a_table_that_we_do_not_read_gets_no_far_fetched_advice(text):
    (fault,) = qp.validate(file=written(text)).faults
    assert ("does not head any table" in fault.cause, fault.way_out) == (True, ())


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,Index\nAnn,12.4\n", "handicaps or averages"),
        ("golfer,average\nAnn,86\n", "handicaps or averages"),
        ("Date,Score\n2025-05-01,88\n", "round totals"),
        ("Name,Date,Score,Rating/Slope\nAnn,2025-05-01,88,71.2/128\n", "round totals"),
    ],
)
def test_tables_that_golfers_are_built_from(quickplay, text, kind):
    shown = quickplay("validate", written(text)).stdout
    assert f"holds {kind}." in shown
    assert "build golfers` takes it." in shown
