"""One club's scorecard, to be typed in many ways."""

from quickplay_sim.files.reading.course import read_course_to_build
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from tests.files.reading.helpers import written

PARS = [4, 4, 3, 5, 4, 4, 3, 5, 4] * 2
WHITE = [90 * par + place for place, par in enumerate(PARS)]
BLUE = [yards + 25 for yards in WHITE]
RED = [yards - 50 for yards in WHITE]
MEN = [7, 3, 15, 1, 11, 5, 17, 9, 13, 8, 4, 16, 2, 12, 6, 18, 10, 14]
WOMEN = MEN[::-1]
ROWS = {"hole": range(1, 19), "par": PARS, "white": WHITE, "blue": BLUE, "red": RED, "men": MEN, "women": WOMEN}


def across(text, holes=18):
    """Fill in a card's rows. `{par}` is the pars and their total, `{none}` as many blanks, and `//` ends a line."""
    totals = {"hole": "Total", "men": "", "women": ""}
    rows = {name: [*row[:holes], totals.get(name, sum(row[:holes]))] for name, row in ROWS.items()}
    cells = {name: ",".join(map(str, row)) for name, row in rows.items()}
    return text.replace(" // ", "\n").format(**cells, none="," * (holes - 1)) + "\n"


def down(header, row, first="", below="", above="", holes=18):
    """Return a card with a row for each hole. `first` ends the first of them."""
    rows = [row.format(**{name: values[place] for name, values in ROWS.items()}) for place in range(holes)]
    lines = [above, header, rows[0] + first, *rows[1:], below]
    return "\n".join(filter(None, lines)).replace(" // ", "\n") + "\n"


def to_build(text, *columns, to_design=True):
    """Return the course, its averages, and the notices as one text."""
    log = Log()
    tables = course_tables(written(text))
    course, figures = read_course_to_build(tables, log, Picks.of(columns, None), to_design=to_design)
    return course, figures, " ".join(notice.message for notice in log.notices())


def indexes(course):
    return [hole.stroke_index for hole in course.holes]
