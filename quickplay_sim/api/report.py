"""The report on a course, on a set of courses, or on a saved event or season."""

from concurrent.futures import Executor
from dataclasses import replace

from quickplay_sim.api.arguments import Running, output_at, titled
from quickplay_sim.api.course_sets import CourseSet, CoursesLike, TablesOfScores, read_set
from quickplay_sim.api.league_page import write_league_page
from quickplay_sim.api.reading import GolfersLike, PicksLike, conditions_of, require_covered, sets_in
from quickplay_sim.api.references import Against
from quickplay_sim.api.report_questions import Questions
from quickplay_sim.api.set_report import Report, set_report
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Names
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Written
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.sources import PathLike, is_path
from quickplay_sim.files.writing.documents import check_replaceable, save_report
from quickplay_sim.files.writing.output import Output
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.views.report.opening import course_page
from quickplay_sim.views.report.page import documents, page_names
from quickplay_sim.views.report.pictures import without_glyphs
from quickplay_sim.views.terms import COMMAND, PYTHON, Terms


def _course_report(
    courses: CourseSet, running: Running, steps: Runner, title: str | None, *, markdown: bool, terms: Terms
) -> Report:
    (member,) = courses.members
    study = titled(courses.study(member), title)
    questions = Questions(courses, member, study, running, terms)
    found = questions.findings(steps)
    notices = once_each([*courses.reading.notices, *(found.checked.notices if found.checked else ())])
    page = course_page(found, notices)
    details = {"seed": running.seed, "verdict": page.verdict}
    return Report(documents(page, markdown), Written(notices=notices, inputs=study.inputs(), details=details))


def write_pages(
    output: Output,
    courses: CourseSet,
    running: Running,
    progress: Progress | None,
    terms: Terms,
    title: str | None = None,
    *,
    markdown: bool = False,
) -> Written:
    """Write the report on courses that have been read, with its advice in the terms of one door."""
    courses.each(lambda _, study: require_covered(study))
    if len(courses) == 1:
        report = _course_report(courses, running, Runner(progress=progress), title, markdown=markdown, terms=terms)
    else:
        report = set_report(courses, running, progress, title, output, markdown=markdown, terms=terms)

    pages = {name: each.content for name, each in report.documents.items()}
    parts = {name: each.parts for name, each in report.documents.items()}
    names = [name for page in pages for name in (page, *parts[page])]
    courses.reading.check_outputs([output.path / name for name in names], force=True)
    notices = report.written.notices
    if markdown and (undrawn := without_glyphs([*courses.golfers.names, *report.course_names])):
        notices += (Notice(Code.MISSING_FONT, names=undrawn),)
    outdated = [name for name in page_names(markdown=True) if name not in pages]
    return replace(report.written, notices=notices, files=save_report(output, pages, parts, outdated))


def _not_simulated(seed: int | None, workers: int | None) -> list[Notice]:
    given_names = [name for name, value in (("seed", seed), ("workers", workers)) if value is not None]
    return [Notice(Code.ARGUMENT_NOT_USED, name=name, why="a saved game is shown as it stands") for name in given_names]


def write_report(
    out: PathLike,
    course: CoursesLike | None = None,
    golfers: GolfersLike | None = None,
    *,
    golfer: Names = None,
    against: TablesOfScores = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    independent: bool = False,
    resume: PathLike | None = None,
    markdown: bool = False,
    title: str | None = None,
    force: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    column: PicksLike = None,
    where: PicksLike = None,
) -> Written:
    """Write a report in HTML on a course or a set of them, or the page of a saved event or season.

    Parameters
    ----------
    out : path
        The folder for ``index.html``. An earlier report there is replaced, if its files have not been changed.
    course, golfers, golfer, against, conditions, field_strength, independent
        As for `check`, whose verdict opens the page. Several courses get an overview, and a page each.
    resume : path, optional
        A saved event or season, to write as one page for its league. Then `out` may be an ``.html`` file.
    markdown : bool
        Also write a ``README.md`` with pictures, for a git host.
    title : str, optional
        The name in print of the course, the set or the league.
    force : bool
        Replace any other files of the same names.
    seed, workers, executor, progress
        As for `score`.
    column, where : optional
        As for `check`.

    Returns
    -------
    Written
        With ``files``, and the verdict in ``about``.

    Examples
    --------
    >>> written = qp.write_report("report", "example", golfer="Tom Kim", seed=1)
    >>> written.files[0].name, written.about["verdict"]
    ('index.html', 'different')
    """
    markdown = given.truth("markdown", markdown)
    running = Running.of(seed, workers, executor, progress=None)
    if resume is not None:
        recording = Against.of(None, field_strength, independent).recording
        is_given = {
            "course": course is not None,
            "golfers": golfers is not None or bool(given.several(golfer)),
            "conditions": conditions_of(conditions) != AS_ROLLED,
            "scores to check against": against is not None or any(recording),
            "choice of columns or rows": bool(Picks.of(column, where)),
            "Markdown": markdown,
            "cluster": executor is not None,
        }
        if unwanted := [name for name, is_so in is_given.items() if is_so]:
            raise InputError(f"a saved game's page is made from its file alone, so it takes no {listed(unwanted)}")
        written = write_league_page(out, resume, title=title, force=force)
        return replace(written, notices=(*written.notices, *_not_simulated(seed, workers)))

    output = output_at("out", out, force)
    check_replaceable([output.path / name for name in page_names(markdown)], force=force)
    golfers = DEFAULT_GOLFERS if golfers is None else golfers
    courses = read_set(
        DEFAULT_COURSE if course is None else course,
        golfers,
        golfer,
        conditions,
        against=against,
        field_strength=field_strength,
        independent=independent,
        column=column,
        where=where,
        playable=False,
    )
    terms = COMMAND if all(map(is_path, sets_in(golfers))) else PYTHON
    return write_pages(output, courses, running, progress, terms, title, markdown=markdown)
