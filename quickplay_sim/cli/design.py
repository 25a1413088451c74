"""The `design`, `mend`, `diff`, `calibrate`, `rate` and `build` commands."""

from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.choices import BestEnd


@o.command(
    "design",
    click.argument("scorecard"),
    o.out("FOLDER", "Where to write the course and cards.pdf."),
    o.golfers,
    o.like,
    o.rows,
    click.option(
        "--best",
        type=click.Choice(BestEnd.names()),
        help="The good end of the readings. Default: as on --like, or as the ratings suggest.",
    ),
    o.title,
    o.conditions,
    o.field_strength,
    o.paper,
    o.workers,
    o.picks,
)
def design(**arguments: Any) -> Any:
    """Make a checked, printed course from its scorecard.

    SCORECARD has par and yards. It may have a stroke index, a rating and slope, and each hole's average or counts, or
    one average for the round. The condition flags say what those were made under. A course with hole cards will do
    too: it stays the same course, for these golfers.
    """
    return o.call(qp.design, arguments, "Designing")


@o.command(
    "mend",
    o.cards,
    o.against,
    o.whole("--hole", "Mend this hole and no flagged one; repeat it for more.", multiple=True),
    o.out("FOLDER", "Write the mended course. Default: only explain and propose.", required=False),
    o.field_strength,
    o.independent,
)
def mend(**arguments: Any) -> Any:
    """Say why each flagged hole is off, and the fewest edits that mend it."""
    return qp.mend(**arguments)


@o.command(
    "diff",
    o.cards,
    click.option("--to", metavar="COURSE", help="The new version."),
    click.option("--set", multiple=True, metavar="EDIT", help="Or an edit, such as 5:W:9-12=4A; repeat it."),
    o.out("FOLDER", "Write the new version.", required=False),
)
def diff(**arguments: Any) -> Any:
    """What edits or another version do to holes, golfers and conditions."""
    return qp.diff(**arguments)


@o.command(
    "calibrate",
    o.cards,
    o.against,
    o.out("FOLDER", "Where to write the course: a folder, or an .xlsx workbook."),
    o.flag("--ratings", "Fit the golfers' QP ratings too, and write golfers.csv."),
    click.option(
        "--lock",
        multiple=True,
        metavar="HOLE[:COLUMN[:READINGS[=CELL]]]",
        help="Keep holes or cells, as in 5, 1-9, 5:W:9-25 or 5:W:7=4A; repeat it.",
    ),
    click.option(
        "--best",
        type=click.Choice(BestEnd.names()),
        help="The good end of the readings. Default: as on the existing cards, or low.",
    ),
    o.flag("--fresh", "Start from nothing, not from the existing cards."),
    o.like,
    o.rows,
    o.field_strength,
    o.independent,
    o.whole("--seed", "Splits the scores for cross-validation. The cards never depend on it.", 0),
    o.workers,
)
def calibrate(**arguments: Any) -> Any:
    """Fit hole cards to the shot-by-shot game or to recorded rounds."""
    return o.call(qp.calibrate, arguments, "Calibrating")


@o.command(
    "rate",
    o.courses,
    o.golfers,
    o.golfer,
    o.conditions,
    click.option(
        "--against",
        multiple=True,
        metavar="FILE",
        help="Scorecards, one file for each --course; or `shots`, the default for golfers that we built.",
    ),
    o.independent,
    o.out("FILE", "Write the cards with their best ratings.", required=False),
    o.picks,
)
def rate(**arguments: Any) -> Any:
    """Fit QP ratings, with every card held fixed."""
    return qp.rate(**arguments)


@o.command(
    "golfers",
    click.argument("rounds", metavar="TABLE"),
    o.out("FILE", "Where to write the cards: .csv or .xlsx."),
    click.option("--course", metavar="NAME|PATH", help="Where the scores were made: a course, or its scorecard."),
    click.option("--statistics", metavar="FILE", help="Strokes gained, to divide each strength among W, I and P."),
    o.flag("--forecast", "Shrink the strengths, for a season that is not yet played."),
    o.whole("--least-rounds", "That a golfer needs for a card. Default: 8."),
    o.whole("--holes", "In a round, where its total does not show. Default: 9 or 18, by the usual total."),
    o.picks,
)
def build_golfers(**arguments: Any) -> Any:
    """Golfer cards from round scores, handicaps, scoring averages or strokes gained.

    TABLE has one person's rounds or a league's. Or it has a row a golfer, with `golfer` and one of `handicap`,
    `average` and `sg_total`, or with strokes gained by category.
    """
    return qp.build_golfers(**arguments)


@o.command(
    "course",
    click.argument("holes"),
    o.out("FOLDER", "Where to write the course: a folder, or an .xlsx workbook."),
    o.golfers,
    o.conditions,
    o.field_strength,
    click.option(
        "--scorecards", metavar="FILE", help="The tournament's named scorecards, to estimate --field-strength."
    ),
    o.workers,
    o.picks,
)
def build_course(**arguments: Any) -> Any:
    """A layout from par and yards, fitted if the table has counts of scores or averages.

    The condition flags say what those scores were made under.
    """
    return o.call(qp.build_course, arguments, "Fitting holes")


build = click.Group("build", [build_golfers, build_course], help="Make golfer cards or a course from real statistics.")
COMMANDS = (design, mend, diff, calibrate, rate, build)
