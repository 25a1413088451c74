"""What ships."""

import pandas as pd

from quickplay_sim.domain.results import ListResult
from quickplay_sim.files.reading.course import read_course
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.shipped import TITLES, shipped


def list_shipped() -> ListResult:
    """The courses, sets of golfers and seasons that can be named without a path.

    Returns
    -------
    ListResult
        With the frames ``courses``, ``golfers`` and ``seasons``.

    Examples
    --------
    >>> qp.list_shipped().courses.set_index("name").loc["pinehurst", "title"]
    'Pinehurst No. 2'
    """
    courses = (read_course(course_tables(name), Log(), cards=False) for name in shipped("courses"))
    rows = [(each.name, each.title, each.par, sum(hole.yards or 0 for hole in each.holes)) for each in courses]
    golfers, seasons = (
        pd.DataFrame([(name, TITLES[kind].get(name, name)) for name in shipped(kind)], columns=["name", "title"])
        for kind in ("golfers", "seasons")
    )
    return ListResult(
        courses=pd.DataFrame(rows, columns=["name", "title", "par", "yards"]), golfers=golfers, seasons=seasons
    )
