"""The report's files: the page, its tables and its pictures."""

import base64
import io
import re
import warnings
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import jinja2
import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import printable
from quickplay_sim.views.cards import SHADES, course_figures, hole_title, shaded_lines
from quickplay_sim.views.notices import message
from quickplay_sim.views.report.opening import Asked, Opening, inputs, without_paths
from quickplay_sim.views.report.sections import Section
from quickplay_sim.views.results import frame_csv
from quickplay_sim.views.style import SIZE
from quickplay_sim.views.terms import COMMAND

GENERATOR = "quickplay-sim report"
DISCLAIMER = (
    "The shot-by-shot game and the shipped cards are this project's own. They are not ASG's, and no golfer or tour "
    "endorses them."
)
PHONE_SIZE = (4.0, 4.0)
MARGIN = 0.08  # inches
MARKDOWN_ROWS = 18
_TEMPLATES = {"index.html": "report.html", "README.md": "report.md"}


class Findings(NamedTuple):
    """This is everything that a report shows."""

    asked: Asked
    sections: dict[str, Section]
    opening: Opening
    verdict: str | None
    notices: tuple[Notice, ...]


def page_names(markdown: bool) -> list[str]:
    return list(_TEMPLATES) if markdown else ["index.html"]


def part_names(sections: Collection[str], markdown: bool) -> list[str]:
    """Return the other files that a report may have."""
    pictures = [f"{section}.png" for section in sections] if markdown else []
    return [*map(_csv_name, sections), *pictures]


def _csv_name(section: str) -> str:
    """Return the name of a section's table. The prefix keeps it apart from a course's own tables."""
    return f"report-{section}.csv"


def laid_out(plot: Callable[..., Axes], size: tuple[float, float]) -> Figure:
    """Draw a plot with just room for its labels. matplotlib's layout engines would measure and draw it twice."""
    figure = Figure(size)
    renderer = FigureCanvasAgg(figure).get_renderer()
    ax = plot(ax=figure.subplots())
    labelled = ax.get_tightbbox(renderer, for_layout_only=True) or ax.bbox
    left, bottom, right, top = np.abs(np.subtract(labelled.extents, ax.bbox.extents)) + MARGIN * figure.dpi
    width, height = figure.bbox.size
    ax.set_position((left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height))
    return figure


def _picture(plot: Callable[..., Axes], form: str, size: tuple[float, float] = SIZE) -> bytes:
    data = io.BytesIO()
    metadata = {"Date": None, "Creator": None} if form == "svg" else {"Software": None}
    # In SVG the browser sets the text, so a letter that matplotlib's font lacks still shows. For PNG there is a notice.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": GENERATOR}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        laid_out(plot, size).savefig(data, format=form, dpi=130, metadata=metadata)
    return data.getvalue()


def without_glyphs(names: Iterable[str]) -> list[str]:
    """Return the names that a PNG draws with boxes for some of their letters."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return [name for name in names if not all(font.get_char_index(ord(letter)) for letter in printable(name))]


def _svg(plot: Callable[..., Axes], narrow: bool = False) -> str:
    return _data_url("image/svg+xml", _picture(plot, "svg", PHONE_SIZE if narrow else SIZE))


def _data_url(kind: str, data: bytes) -> str:
    """Return an address that holds a file itself, so that the page can be sent alone."""
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _markdown_text(value: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", printable(str(value)))


def _html_text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _render(template: str, context: dict[str, object]) -> bytes:
    html = template.endswith(".html")
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("quickplay_sim.views.report"),
        autoescape=html,
        finalize=_html_text if html else _markdown_text,
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(template).render(context).encode()


def report_files(findings: Findings, markdown: bool) -> tuple[dict[str, bytes], dict[str, dict[str, bytes]]]:
    """Return the pages by name, and for each page the files that are written with it."""
    made = findings.sections
    tables = {_csv_name(name): frame_csv(each.frame).encode() for name, each in made.items() if each.frame is not None}
    pictures = {f"{name}.png": _picture(each.plot, "png") for name, each in made.items() if markdown and each.plot}
    context = {
        **findings.opening._asdict(),
        "verdict": findings.verdict,
        "warnings": [without_paths(message(notice, COMMAND), findings.asked) for notice in findings.notices],
        "inputs": inputs(findings.asked, is_checked=findings.verdict is not None),
        "title": findings.asked.study.course.title,
        "figures": course_figures(findings.asked.study.course),
        "hole_title": hole_title,
        "sections": {name: section for name, section in made.items() if section.text},
        "shaded_lines": shaded_lines,
        "shades": SHADES,
        "columns": COLUMNS,
        "csv_urls": {name: _data_url("text/csv;charset=utf-8", table) for name, table in tables.items()},
        "generator": GENERATOR,
        "disclaimer": DISCLAIMER,
        "svg": _svg,
        "csv_name": _csv_name,
        "rows": MARKDOWN_ROWS,
    }
    pages = {name: _render(_TEMPLATES[name], context) for name in page_names(markdown)}
    return pages, dict(zip(pages, (tables, pictures)))
