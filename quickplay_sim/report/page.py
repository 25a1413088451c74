"""The report: one HTML page that works offline, with its tables beside it."""

import base64
import io
import re
import warnings
from concurrent.futures import Executor
from pathlib import Path

import jinja2
import matplotlib
from matplotlib.figure import Figure

from quickplay_sim.analysis.check import CheckResult, check
from quickplay_sim.analysis.setup import Names, set_up
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, listed, printable
from quickplay_sim.report.sections import SECTIONS, Findings, Section
from quickplay_sim.report.style import SIZE
from quickplay_sim.results import Written, csv_of
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike, load_golfers
from quickplay_sim.tables.reader import raise_any
from quickplay_sim.tables.saving import check_writable, holds_mark, save_files
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike
from quickplay_sim.version import VERSION

GENERATOR = "quickplay-sim report"  # marks a page as ours to replace
DISCLAIMER = (
    "The shot-by-shot game and the shipped cards are this project's own. They are not ASG's, and no golfer or tour "
    "endorses them."
)
PHONE_SIZE = (4.0, 4.0)
MARKDOWN_ROWS = 18


def _picture(section: Section, form: str, size: tuple[float, float] = SIZE) -> bytes:
    figure, data = Figure(size, layout="constrained"), io.BytesIO()
    assert section.plot is not None
    section.plot(ax=figure.subplots())
    # In SVG the browser sets the text, so a letter that matplotlib's font lacks still shows.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": GENERATOR}), warnings.catch_warnings():
        if form == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(
            data,
            format=form,
            dpi=130,
            metadata={"Date": None, "Creator": None} if form == "svg" else {"Software": None},
        )
    return data.getvalue()


def _svg(section: Section, narrow: bool = False) -> str:
    return (
        "data:image/svg+xml;base64,"
        + base64.b64encode(_picture(section, "svg", PHONE_SIZE if narrow else SIZE)).decode()
    )


def _csv_name(section: Section | str) -> str:
    """The prefix keeps these apart from a course's own tables."""
    return f"report-{section if isinstance(section, str) else section.name}.csv"


def _markdown_text(value: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", printable(str(value)))


def _render(template: str, **context: object) -> bytes:
    html = template.endswith(".html")
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("quickplay_sim.report"),
        autoescape=html,
        finalize=(lambda value: printable(value) if type(value) is str else value) if html else _markdown_text,
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    shared = {
        "generator": GENERATOR,
        "disclaimer": DISCLAIMER,
        "svg": _svg,
        "csv_name": _csv_name,
        "rows": MARKDOWN_ROWS,
    }
    return environment.get_template(template).render(shared | context).encode()


def write_report(
    out: PathLike,
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    against: PathLike | None = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    independent: bool = False,
    markdown: bool = False,
    force: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Written:
    """Write `index.html` and its CSV tables into the folder `out`. `markdown` adds a `README.md` with pictures.

    An earlier report there is replaced. Any other file of the same name needs `force`.
    """
    folder = Path(out)
    pages = {folder / "index.html": "report.html"} | ({folder / "README.md": "report.md"} if markdown else {})
    parts = [folder / name for section in SECTIONS for name in (_csv_name(section), *[f"{section}.png"] * markdown)]
    ours = [holds_mark(page, GENERATOR) for page in pages]
    check_writable(parts, force=force or any(ours))
    for page, marked in zip(pages, ours):
        check_writable([page], force=force or marked)

    seed, whole_set, _ = settle_seed(seed), load_golfers(golfers), Runner(workers)
    setup = set_up(course, whole_set, golfer, conditions, None)
    raise_any(setup.course.uncovered(setup.golfers))
    checked: CheckResult | InputError
    try:
        checked = check(
            setup.course,
            whole_set,
            golfer=setup.golfers.names,
            against=against,
            conditions=conditions,
            field_strength=field_strength,
            independent=independent,
        )
    except InputError as error:
        if against is not None or field_strength:  # the user asked for this comparison
            raise
        checked = error
    running = {"seed": seed, "workers": workers, "executor": executor}
    findings = Findings(setup, checked, running, None if against is None else str(against), field_strength)
    sections = []
    for section in findings.sections():
        sections.append(section)
        if progress:
            progress(len(sections), len(SECTIONS) + 2)

    verdict = checked.verdict if isinstance(checked, CheckResult) else None
    notes = tuple(dict.fromkeys([*(checked.warnings if isinstance(checked, CheckResult) else ()), *findings.warnings]))
    chosen = counted(len(whole_set), "golfer") if setup.golfers is whole_set else listed(setup.golfers.names)
    inputs = {
        "Course": setup.course.name,
        "Golfers": f"{whole_set.name} ({chosen})",
        "Conditions": setup.about["conditions"],
    }
    inputs |= {"Against": against or "this project's shot-by-shot game"} | (
        {"Field strength": field_strength} if field_strength else {}
    )
    inputs |= {"Seed": seed, "Version": f"quickplay-sim {VERSION}"}
    context = dict(zip(("headline", "finding", "advice", "command"), findings.verdict()))
    files: dict[Path, bytes | None] = {
        page: _render(template, **context, verdict=verdict, warnings=notes, inputs=inputs, sections=sections)
        for page, template in pages.items()
    }
    for section in sections:  # None clears what an earlier report left
        files[folder / _csv_name(section)] = None if section.frame is None else csv_of(section.frame).encode()
        if markdown:
            files[folder / f"{section.name}.png"] = _picture(section, "png") if section.plot else None
    return Written(
        about=setup.about | {"seed": seed, "verdict": verdict}, warnings=notes, files=save_files(files, force=True)
    )
