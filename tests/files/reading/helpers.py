"""Small files and frames for the reader's tests."""

import shlex
from pathlib import Path

import numpy as np
import pandas as pd

from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.helpers import DATA, course_of, golfer_set, plain_golfer

CASES = DATA / "cases"
CARDS = course_of("4", "4", "4"), golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))
TEES = "Hole,1,2,3\nBlue,410,165,520\nWhite,385,150,495\nPar,4,3,5\n"
NINE_HOLES = ",".join(f"h{number}" for number in range(1, 10))
FIRST_DAY = list(range(6))  # the rows of `league`


def written(text, name="mine.csv", encoding="utf-8"):
    """Write a file in the current folder, which the `scratch` fixture makes a temporary one."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding=encoding)
    return name


def grid(text):
    return [line.split(",") for line in text.splitlines()]


def messages(result):
    return " ".join(notice.message for notice in result.notices)


def causes(result):
    return [fault.cause for fault in result.faults]


def way_out(refusal):
    """Return the flags that end the first fault."""
    line = refusal.splitlines()[0]
    return shlex.split(line[line.index(" --") :])


def rounds(source, column=None, where=None):
    cards = load_recorded(source, picks=Picks.of(column, where)).cards
    return sorted((card.event, card.round, card.golfer, card.strokes) for card in cards)


def totals(source, **picks):
    return sorted((golfer, strokes) for *_, golfer, strokes in rounds(source, **picks))


def league(**columns):
    """Return six golfers' totals on eight Saturdays."""
    rng = np.random.default_rng(1)
    names = ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr", "Ed Poe", "Flo May"]
    days = pd.date_range("2025-05-03", periods=8, freq="7D").strftime("%Y-%m-%d")
    rows = [(day, name, round(rng.normal(78 + 3 * place, 3))) for day in days for place, name in enumerate(names)]
    return pd.DataFrame(rows, columns=["Date", "Player", "Total"]).assign(**columns)


def changed(frame, rows, **cells):
    frame = frame.copy()
    frame.loc[rows, list(cells)] = list(cells.values())
    return frame
