"""The `report`, `print`, `template`, `export` and `list` commands."""

from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.betting import typed_track
from quickplay_sim.domain.choices import PrintedPart, Scoring, TemplateKind


@o.command(
    "report",
    o.cards_of_courses,
    o.against_courses,
    o.field_strength,
    o.independent,
    click.option("--resume", metavar="FILE", help="Write a saved event or season as one page for its league."),
    o.out("FOLDER", "Where to write index.html and its tables. With --resume, it may be an .html file."),
    o.flag("--markdown", "Also write README.md and its pictures, for a git host."),
    click.option("--title", metavar="TEXT", help="The name in print of the course, the set or the league."),
    o.simulation,
)
def report(**arguments: Any) -> Any:
    """Write a report on a course or a set of them, or a league's page."""
    o.only_one(resume=arguments["resume"], scheduler=arguments["scheduler"])
    o.without_default_cards(arguments)
    return o.call(qp.write_report, arguments, "Making the report")


@o.command(
    "print",
    o.course,
    o.golfers,
    o.golfer,
    o.out("FILE.pdf", "Where to write the PDF."),
    o.paper,
    o.title,
    click.option(
        "--only",
        multiple=True,
        type=click.Choice(PrintedPart.names()),
        help="Print just this part; repeat it for more.",
    ),
    click.option("--track", metavar="3,6,...", help="For --only board: 11 lengths, or 6 to mirror."),
    o.handicaps,
    o.strokes,
    click.option(
        "--scoring",
        type=click.Choice(Scoring.names(), case_sensitive=False),
        help="What the score sheet's strokes are for. Default: stroke.",
    ),
    o.flag("--four-ball", "Take a four-ball's allowance."),
    o.picks,
)
def print_cards(track: str | None, **arguments: Any) -> Any:
    """Lay out cards, charts, a score sheet or the betting board as a PDF."""
    return qp.print_cards(track=None if track is None else typed_track(track), **arguments)


@o.command(
    "template",
    click.argument("kind", type=click.Choice(TemplateKind.names())),
    o.out("FILE.xlsx", "Where to write the workbook."),
    o.whole("--holes", "Holes on the course. Default: 18, or 2 for shots."),
    o.whole("--cards", "Blank golfer cards.", 10),
)
def template(**arguments: Any) -> Any:
    """Write a blank workbook to type your own cards or scores into, or a small game to type over."""
    return qp.template(**arguments)


@o.command(
    "export",
    click.option("--course", metavar="NAME|PATH", help="The course to write."),
    o.golfer_sets("The golfer cards to write."),
    o.out("PATH", "An .xlsx workbook, a folder of CSV files or, for golfers alone, a .csv file."),
    o.picks,
)
def export(**arguments: Any) -> Any:
    """Write a course or golfer cards as CSV or xlsx."""
    return qp.export(**arguments)


@o.command("list")
def list_shipped() -> Any:
    """The courses, golfers and seasons that ship."""
    return qp.list_shipped()


COMMANDS = (report, print_cards, template, export, list_shipped)
