"""Cards whose scores are certain, so that a test can say exactly how a contest must end."""

import io
from dataclasses import replace

import pandas as pd

from tests.helpers import course_of, golfer_set, plain_golfer

STEADY = {"course": course_of("4", "4", "4"), "golfers": golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))}
LIVELY = STEADY | {"course": course_of(*[{(1, 9): "3", (10, 30): "4", (31, 36): "5b"}] * 3)}


def scripted(**cells):
    """Return a course and golfers on which each named golfer always reaches these cells, hole by hole."""
    golfers = [plain_golfer(name, readings=[reading] * 36) for reading, name in enumerate(cells, 1)]
    holes = [
        {(reading, reading): cell for reading, cell in enumerate(hole, 1)}
        for hole in zip(*(text.split() for text in cells.values()))
    ]
    return {"course": course_of(*holes), "golfers": golfer_set(*golfers)}


def cards(*rows):
    """Return scorecards of three holes, from rows such as `Cy,1,4,4,5`."""
    return pd.read_csv(io.StringIO("\n".join(["golfer,round,h1,h2,h3", *rows])))


def board(result, column="position"):
    return dict(zip(result.leaderboard["golfer"], result.leaderboard[column]))


def chances(odds, column="win"):
    return dict(zip(odds.golfers["golfer"], odds.golfers[column]))


def ranked(course, *stroke_index):
    holes = tuple(replace(hole, stroke_index=rank) for hole, rank in zip(course.holes, stroke_index, strict=True))
    return replace(course, holes=holes)


def handicaps(**strokes):
    """Return a field in which each golfer receives just so many strokes."""
    return pd.DataFrame({"golfer": list(strokes), "playing handicap": list(strokes.values())})


def net_cards(*rows):
    """Return scorecards of three holes with the strokes received, from rows such as `Cy,1,2,4,4,5`."""
    return pd.read_csv(io.StringIO("\n".join(["golfer,round,playing handicap,h1,h2,h3", *rows])))
