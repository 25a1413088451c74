import pytest

import quickplay_sim as qp
from tests.helpers import course_of, golfer_set, plain_golfer

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]


SCHEDULE = """event,course,date,rounds,cut,purse,points,field,week rule
Spring,short,2025-04-01,3,low 3 and ties,"$1,000",100,,yes
Summer,short,2025-07-01,1,,2.5k,,entrants.csv,no
Spring,short,,2,none,,50,Ann; Bob,
"""


@pytest.fixture
def league(tmp_path):
    """An owner's own cards and schedule, away from the working folder."""
    cells = {(1, 9): "3", (10, 14): "X8", (15, 30): "4", (31, 36): "5b"}
    qp.export(tmp_path / "short", course=course_of(cells, cells, cells))
    qp.export(
        tmp_path / "golfers.csv", golfers=golfer_set(*(plain_golfer(name, 3 * n) for n, name in enumerate(NAMES)))
    )
    (tmp_path / "schedule.csv").write_text(SCHEDULE)
    (tmp_path / "entrants.csv").write_text("golfer,plays as\nAnn,\nCy,\nGuest,Ed\n")
    return {"schedule": tmp_path / "schedule.csv", "golfers": tmp_path / "golfers.csv"}
