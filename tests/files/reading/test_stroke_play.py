"""A column that may not hold golfers' own gross strokes is refused."""

import pytest

from tests.files.reading.helpers import league, totals, way_out

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(
    ("frame", "flag"),
    [
        (league(Gross=league()["Total"], Total=71), "Gross=total"),
        (league(Strokes=league()["Total"], Total=35), "Strokes=total"),
        (league(Scoring="Net"), "Scoring="),
        (league().rename(columns={"Total": "Round"}), "Round=total"),
        (league(Comp="Cup " + league()["Date"]).drop(columns="Date"), "Comp=date"),
    ],
)
def test_a_doubtful_column_is_refused_with_the_flag_that_settles_it(quickplay, tmp_path, frame, flag):
    frame.to_csv(tmp_path / "league.csv", index=False)
    refusal = quickplay.refuses("build", "golfers", tmp_path / "league.csv", "--out", tmp_path / "cards.csv")
    assert way_out(refusal) == ["--column", flag]
    assert totals(frame, column=flag) == totals(league())
