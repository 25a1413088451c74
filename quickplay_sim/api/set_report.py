"""The report on a set: each course's page is drawn as soon as it is solved, and only its findings are kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from quickplay_sim.api.arguments import Running
from quickplay_sim.api.checking import field_of
from quickplay_sim.api.course_sets import CourseSet, Member
from quickplay_sim.api.report_questions import NOT_IN_A_SET, Questions
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.check_set import check_set
from quickplay_sim.checking.compare_set import CompareSetResult, OnCourse, compare_set, on_course
from quickplay_sim.domain import given
from quickplay_sim.domain.notices import once_each
from quickplay_sim.domain.results import Inputs, Written
from quickplay_sim.domain.text import counted, without_folders
from quickplay_sim.files.writing.documents import check_parts
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.runner import Progress, Runner
from quickplay_sim.scoring.study import Study
from quickplay_sim.views.report.opening import course_page
from quickplay_sim.views.report.overview import Entry, overview_page
from quickplay_sim.views.report.page import Document, documents, page_names, stems
from quickplay_sim.views.terms import Terms


class Report(NamedTuple):
    """This is a report that is ready to save."""

    documents: dict[str, Document]
    written: Written  # with no files yet
    course_names: Sequence[str] = ()  # that its plots show


class _Course(NamedTuple):
    entry: Entry
    checked_alone: CheckResult | None
    compared: OnCourse | None  # None if it has no hole cards
    documents: dict[str, Document]


def _titles(members: Sequence[Member]) -> list[str]:
    """Return the courses' titles. Those that are alike are told apart by their names, or else by their places."""
    counts = Counter(member.course.title for member in members)
    titles = []
    for member in members:
        title = member.course.title
        name = without_folders(member.name)
        titles.append(f"{title} ({name})" if counts[title] > 1 and title != name else title)
    if len(set(titles)) < len(titles):
        return [f"{place}. {title}" for place, title in enumerate(titles, 1)]
    return titles


def _compared(parts: dict[str, OnCourse]) -> CompareSetResult | None:
    """Compare the golfers, if any course has hole cards.

    Recorded rounds cannot be pooled with an exact game, so where any course has them, they judge alone.
    """
    judging = {name: part.reference for name, part in parts.items() if part.reference}
    recorded = {name: each for name, each in judging.items() if each.pool.rounds is not None}
    judging = recorded or judging
    kept = {name: part._replace(reference=judging.get(name)) for name, part in parts.items()}
    return compare_set(kept) if kept else None


def set_report(
    courses: CourseSet,
    running: Running,
    progress: Progress | None,
    title: str | None,
    output: Output,
    *,
    markdown: bool,
    terms: Terms,
) -> Report:
    title = "" if title is None else given.text("a title", title).strip()
    names = [member.name for member in courses.members]
    stem_of = dict(zip(names, stems(map(without_folders, names))))
    title_of = dict(zip(names, _titles(courses.members)))
    course_pages = [name for stem in stem_of.values() for name in page_names(markdown, stem)]
    check_parts(output, page_names(markdown), course_pages)
    field = field_of(replace(courses, members=[each for each in courses.members if each.course.has_cards]), QUICK_PLAY)

    def on_one(member: Member, study: Study) -> _Course:
        questions = Questions(courses, member, study, running, terms)
        found = questions.findings(Runner(), NOT_IN_A_SET)
        page = course_page(found, found.checked.notices if found.checked else (), stem_of[member.name])
        page = page._replace(title=title_of[member.name])
        compared = on_course(study, QUICK_PLAY, questions.judge_of_ratings(), field=field) if found.scored else None
        entry = Entry.of(found, page, courses.study(member))
        return _Course(entry, questions.checked_alone if found.checked else None, compared, documents(page, markdown))

    made = list(courses.each(on_one, progress).values())
    entries = [each.entry for each in made]
    checks = {each.entry.title: each.checked_alone for each in made if each.checked_alone}
    checked = check_set(checks) if checks else None
    compared = _compared({each.entry.title: each.compared for each in made if each.compared})
    notices = once_each([*courses.reading.notices, *(checked.notices if checked else ())])
    page = overview_page(title, entries, checked, compared, notices)

    overview = documents(page, markdown)
    for each in made:
        for whole, (name, document) in zip(overview.values(), each.documents.items()):
            whole.parts.update({name: document.content, **document.parts})
    inputs = Inputs(counted(len(courses), "course"), courses.golfers.name, str(page.inputs["Conditions"]))
    written = Written(notices=notices, inputs=inputs, details={"verdict": page.verdict})
    return Report(overview, written, list(title_of.values()))
