"""A report's files: each page, its tables and its pictures."""

import base64
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import jinja2

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import fold, printable
from quickplay_sim.views.cards import SHADES, hole_title, shaded_lines
from quickplay_sim.views.report.pictures import Plot, picture
from quickplay_sim.views.report.sections import Section
from quickplay_sim.views.results import frame_csv

GENERATOR = "quickplay-sim report"
MARKDOWN_ROWS = 18
MOST_STEM_LETTERS = 40


class Opening(NamedTuple):
    headline: str
    finding: str
    advice: str
    command: str = ""


class Page(NamedTuple):
    """This is everything that one page shows."""

    title: str
    figures: str  # to stand under the title
    opening: Opening
    verdict: str | None
    notes: Sequence[str]
    sections: dict[str, Section]
    inputs: dict[str, object]
    disclaimer: str
    stem: str = ""  # of its files' names, if it is a course's page in a set


class Document(NamedTuple):
    """A document is a page in one form, with the files that are written beside it."""

    content: bytes
    parts: dict[str, bytes]


def page_names(markdown: bool, stem: str = "") -> list[str]:
    names = [f"{stem}.html", f"{stem}.md"] if stem else ["index.html", "README.md"]
    return names if markdown else names[:1]


def stems(names: Iterable[str]) -> list[str]:
    """Return what each course's files are called. It is plain ASCII, and unique on any file system."""
    taken: dict[str, None] = {}
    for name in names:
        words = [word for part in re.split(r"[\s.-]", name) for word in re.findall("[a-z0-9]+", fold(part))]
        plain = "-".join(["course", *words])[:MOST_STEM_LETTERS].rstrip("-")
        stem = plain
        copy = 1
        while stem in taken:
            copy += 1
            stem = f"{plain}-{copy}"
        taken[stem] = None
    return list(taken)


def _svg(plot: Plot, narrow: bool = False) -> str:
    return _data_url("image/svg+xml", picture(plot, "svg", narrow=narrow))


def _data_url(kind: str, data: bytes) -> str:
    """Return an address that holds a file itself, so that the page can be sent alone."""
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _markdown_text(value: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", printable(str(value)))


def _html_text(value: object) -> object:
    return printable(value) if type(value) is str else value


@cache
def _environment(html: bool) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("quickplay_sim.views.report"),
        autoescape=html,
        finalize=_html_text if html else _markdown_text,
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )


def _render(template: str, context: dict[str, object]) -> bytes:
    return _environment(template.endswith(".html")).get_template(template).render(context).encode()


def documents(page: Page, markdown: bool) -> dict[str, Document]:
    """Return the page's forms by name.

    A course's page in a set holds its tables, and they lie beside it only for its Markdown to link to.
    """
    prefix = f"{page.stem}-" if page.stem else ""

    def csv_name(section: str) -> str:
        return f"report-{prefix}{section}.csv"  # the first word keeps it apart from a course's own tables

    def png_name(section: str, number: int) -> str:
        return f"{prefix}{section}{number or ''}.png"

    sections = page.sections.items()
    tables = {csv_name(name): frame_csv(each.frame).encode() for name, each in sections if each.frame is not None}
    context = {
        **page._asdict(),
        **page.opening._asdict(),
        "hole_title": hole_title,
        "shaded_lines": shaded_lines,
        "shades": SHADES,
        "columns": COLUMNS,
        "csv_urls": {name: _data_url("text/csv;charset=utf-8", table) for name, table in tables.items()},
        "generator": GENERATOR,
        "svg": _svg,
        "csv_name": csv_name,
        "png_name": png_name,
        "rows": MARKDOWN_ROWS,
    }
    forms = [Document(_render("report.html", context), {} if page.stem else tables)]
    if markdown:
        plots = {png_name(name, number): plot for name, each in sections for number, plot in enumerate(each.plots)}
        pictures = {name: picture(plot, "png") for name, plot in plots.items()}
        forms.append(Document(_render("report.md", context), pictures | tables if page.stem else pictures))
    return dict(zip(page_names(markdown, page.stem), forms))
