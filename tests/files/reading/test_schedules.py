"""Schedules and tables of prizes."""

from pathlib import Path

import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.schedules import read_prizes, read_schedule
from tests.files.reading.helpers import written

pytestmark = pytest.mark.usefixtures("scratch")


def test_an_event_has_its_own_conditions():
    path = Path(written("event,course,rough,wind,course condition\nOpen,example,US Open,Strong,Hard\n"))
    (event,) = read_schedule(path, None, Log()).events
    assert event.conditions == qp.Conditions("Hard", "Strong", "US Open")


@pytest.mark.parametrize(("first", "second"), [("75", "25"), ("75%", "25 %"), ("0.75", "0.25")])
def test_shares_are_percentages_however_they_are_stored(first, second):
    assert read_prizes(Path(written(f"place,share\n1,{first}\n2nd,{second}\n")), Log()).shares == (75, 25)


def test_a_blank_above_a_prize_is_refused():
    with pytest.raises(qp.InputError, match=r"row 3.*the next place has a prize"):
        read_prizes(Path(written("place,share,points\n1,50,9\n2,,5\n3,20,\n")), Log())


@pytest.mark.parametrize(
    ("cells", "words", "allowance"),
    [
        (",,", "gross stroke play", None),
        ("Medal,X,", "net stroke play", 95),
        ("Individual Stableford (18 holes),no,", "gross Stableford", None),
        ("Nett Stableford,,3/4", "net Stableford", 75),
        ("modified-stableford,Net,0.9", "net modified Stableford", 90),
        ("Net,,85 %", "net stroke play", 85),
    ],
)
def test_a_format_as_people_type_it(cells, words, allowance):
    path = Path(written(f"event,course,Format,Net?,Allowance\nOpen,example,{cells}\n"))
    (event,) = read_schedule(path, None, Log()).events
    assert (event.rules.format, event.rules.allowance) == (words, allowance)
