"""The first page of a report on a set: what needs work, the courses side by side, and the golfers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from quickplay_sim.calibrating.mend import MendResult
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.check_set import CheckSetResult
from quickplay_sim.checking.compare import JUDGED
from quickplay_sim.checking.compare_set import RANGE, CompareSetResult
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import counted, listed, without_folders
from quickplay_sim.scoring.study import Study
from quickplay_sim.views import check_set, compare_set, mend, plots
from quickplay_sim.views.blocks import show
from quickplay_sim.views.report import opening, ratings
from quickplay_sim.views.report.opening import Asked, Findings
from quickplay_sim.views.report.page import Opening, Page
from quickplay_sim.views.report.pictures import Plot
from quickplay_sim.views.report.sections import MOST_ROWS_DRAWN, Point, Section

NAMES_SHOWN = 3
LINES_SHOWN = 3  # of a course's edits, or of its cells out of order
COURSES_DESCRIBED = 15
NO_CARDS = "no hole cards"
NOT_CHECKED = "not checked"
_WORST_FIRST = (NO_CARDS, Verdict.DIFFERENT, Verdict.UNDECIDED, NOT_CHECKED, Verdict.EQUIVALENT)
_COLUMNS = {
    "course": ("Course", ""),
    "verdict": ("Verdict", ""),
    "difference": ("Difference", "+z.2f"),
    "low": ("90% from", "+z.2f"),
    "high": ("to", "+z.2f"),
    "finding": ("Finding", ""),
    "par": ("Par", "d"),
    "mean": ("Mean", ".2f"),
    "to_par": ("To par", "+z.2f"),
}


class Entry(NamedTuple):
    """An entry is what the overview knows of one course. It keeps no solutions."""

    title: str
    stem: str
    asked: Asked
    inputs: dict[str, object]
    checked: CheckResult | None
    mended: MendResult | None
    out_of_order: list[str]
    why_unchecked: str

    @classmethod
    def of(cls, found: Findings, page: Page, unsolved: Study) -> "Entry":
        asked = found.asked._replace(study=unsolved)
        why = opening.without_paths(found.why_unchecked, opening.paths_in(asked))
        return cls(page.title, page.stem, asked, page.inputs, found.checked, found.mended, found.out_of_order, why)

    @property
    def verdict(self) -> str:
        if self.checked:
            return self.checked.verdict
        return NOT_CHECKED if self.asked.study.course.has_cards else NO_CARDS

    @property
    def needs_work(self) -> bool:
        return self.verdict in (NO_CARDS, Verdict.DIFFERENT)


def _titles(entries: Sequence[Entry]) -> str:
    return listed((entry.title for entry in entries), NAMES_SHOWN)


def _has(entries: Sequence[Entry], verb: str, plural: str) -> str:
    return f"{counted(len(entries), 'course')} {verb if len(entries) == 1 else plural}"


def _share(some: int, total: int) -> str:
    if some < total:
        return f"{some:,} of {total:,} courses"
    return "the two courses" if total == 2 else f"all {total:,} courses"


def _opening(entries: Sequence[Entry], compared: CompareSetResult | None) -> Opening:
    total = len(entries)
    work = [entry for entry in entries if entry.needs_work]
    undecided, unchecked, sound = (
        [entry for entry in entries if entry.verdict == verdict] for verdict in _WORST_FIRST[2:]
    )
    sentences = []
    if work:
        headline = f"{_share(len(work), total).capitalize()} {'needs' if len(work) == 1 else 'need'} work"
        sentences.append(f"{'It is' if len(work) == 1 else 'Worst first, they are'} {_titles(work)}.")
        advice = "Start at the top of the list below. Each course's page has its edits, or the command to run."
    elif undecided:
        headline = f"Too few rounds for a verdict on {_share(len(undecided), total)}"
        advice = "Record more rounds before changing any card. The table says how many each course needs."
    elif unchecked:
        headline = f"No verdict on {_share(len(unchecked), total)}"
        advice = entries[0].asked.how_to_check
    else:
        headline = f"{_share(total, total).capitalize()} score like the reference"
        advice = "No course needs mending."
    if sound and len(sound) < total:
        sentences.append(f"{_has(sound, 'scores', 'score')} like the reference.")
    if undecided and work:
        sentences.append(f"{_has(undecided, 'has', 'have')} too few rounds to judge.")
    if unchecked:
        whose = "The cards are" if len(unchecked) == total else _has(unchecked, "is", "are")
        causes = {entry.why_unchecked for entry in unchecked}
        why = f": {causes.pop()}" if len(causes) == 1 else ", as each page explains"
        sentences.append(f"{whose} not checked{why}.")
    if in_sample := [entry for entry in entries if entry.checked and entry.checked.in_sample]:
        sentences.append(f"{_has(in_sample, 'was', 'were')} fitted to these very scores: check against others too.")
    if cells := sum(len(entry.out_of_order) for entry in entries):
        sentences.append(opening.cells_in_words(cells))
        advice += "" if work else " Proofread the cells below."
    if compared and "misrated" in compared.golfers:
        sentences.append(ratings.summary(compared.golfers))
        if compared.golfers["misrated"].any():
            advice += (
                " After that, correct the ratings with quickplay rate."
                if work
                else " Correct the ratings with quickplay rate."
            )
    if references := sorted({opening.reference_in_words(entry.asked) for entry in entries if entry.checked}):
        sentences.append(f"The reference is {', or else '.join(references)}.")
    return Opening(headline, " ".join(sentences), advice)


def _some_of(lines: Sequence[str], noun: str) -> list[str]:
    return list(lines) if len(lines) <= LINES_SHOWN else [f"Its page has {noun.format(len(lines))}."]


def _what_is_wrong(entry: Entry) -> Iterator[str]:
    if entry.verdict == NO_CARDS:
        yield "It has no hole cards."
    elif entry.checked and entry.needs_work:
        finding = check_set.finding(entry.checked)
        starts_with_a_name = finding.startswith(entry.checked.golfers_out)
        yield f"{finding if starts_with_a_name else finding[0].upper() + finding[1:]}."
        if opening.only_golfers_are_out(entry.checked):
            golfers = listed(entry.checked.golfers_out, NAMES_SHOWN)
            yield f"No hole is flagged, so look first at the ratings of {golfers}."
    holes = entry.mended.mended if entry.mended else []
    yield from _some_of([f"{mend.reason(hole)} {mend.edits_in_words(hole)}" for hole in holes], "edits for {} holes")
    if not holes:
        yield from _some_of(entry.out_of_order, "{} cells that are out of order")
    elif entry.out_of_order:
        yield f"Its page also lists {counted(len(entry.out_of_order), 'cell')} out of order."


def _work(entries: Sequence[Entry]) -> Section:
    points = [Point(entry.title, list(_what_is_wrong(entry)), entry.stem) for entry in entries[:COURSES_DESCRIBED]]
    if len(entries) > COURSES_DESCRIBED:
        points.append(Point(f"The table below has {len(entries) - COURSES_DESCRIBED:,} more."))
    edits = {entry.title: entry.mended.to_frame() for entry in entries if entry.mended and entry.mended.mended}
    frame = pd.concat(edits, names=["course"]).reset_index(level=0) if edits else None
    return Section("What needs work", "Worst first. Each name leads to the course's own page.", frame, points=points)


def _row(entry: Entry, mean: float | None, checks: CheckSetResult | None) -> dict[str, Any]:
    course = entry.asked.study.course
    row: dict[str, Any] = {"course": entry.title, "name": without_folders(course.name), "verdict": str(entry.verdict)}
    findings = []
    if checks and (checked := entry.checked):
        row |= {"difference": checked.difference, "flagged": " ".join(map(str, checked.flagged_holes))}
        if checked.rounds is not None:
            row |= {"low": checked.interval[0], "high": checked.interval[1], "rounds": checked.rounds}
        findings.append(check_set.finding_among(checks, entry.title))
    if entry.out_of_order:
        findings.append(f"{counted(len(entry.out_of_order), 'cell')} out of order")
    to_par = None if mean is None else mean - course.par
    return row | {"finding": "; ".join(filter(None, findings)), "par": course.par, "mean": mean, "to_par": to_par}


def _courses(entries: Sequence[Entry], checked: CheckSetResult | None, compared: CompareSetResult | None) -> Section:
    means = compared.by_course.mean() if compared else pd.Series()
    frame = pd.DataFrame([_row(entry, means.get(entry.title), checked) for entry in entries])
    shown = frame if frame["finding"].any() else frame.drop(columns="finding")
    text = "Mean is the golfers' exact mean round in Quick Play."
    drawn = []
    if checked:
        text = f"Worst first. A difference is Quick Play less the reference, so above zero it plays too hard. {text}"
        caption = "A course inside the band still needs work if a hole, a golfer or a condition is out."
        if "low" in frame:
            caption += " Lines are 90% intervals."
        drawn = [Plot(partial(plots.course_differences, checked), caption, min(len(checked.checks), MOST_ROWS_DRAWN))]
    elif compared:
        text = f"Hardest first. {text}"
        drawn = [Plot(partial(plots.course_difficulty, compared), rows=min(len(compared.courses), MOST_ROWS_DRAWN))]
    stems = [entry.stem for entry in entries]
    return Section("The courses side by side", text, frame, show(shown, _COLUMNS), drawn, stems=stems)


def _golfers(compared: CompareSetResult) -> Section:
    leaders = compared.golfers.head(NAMES_SHOWN)
    best = listed(f"{golfer} ({mean:.2f})" for golfer, mean in zip(leaders["golfer"], leaders["mean"]))
    text = f"Lowest mean first: {best}. {compare_set.suits_note(compared)} The CSV has every mean on every course."
    ranking = compared.golfers.drop(columns=[*JUDGED, *RANGE], errors="ignore")  # the ratings have their own table
    table = compare_set.golfers(replace(compared, golfers=ranking))
    return Section("The golfers, and the courses that suit them", text, compared.to_frame(), table)


def _in_order(
    entries: Sequence[Entry], checked: CheckSetResult | None, compared: CompareSetResult | None
) -> list[Entry]:
    """Put the worst first. Those with no check come hardest first."""
    places: dict[str, float] = {}
    if compared:
        courses = compared.courses
        places |= dict(zip(courses["course"], courses["par"] - courses["field_mean"]))
    if checked:
        places |= {title: place for place, title in enumerate(checked.checks)}
    return sorted(entries, key=lambda entry: (_WORST_FIRST.index(entry.verdict), places.get(entry.title, 0)))


def _inputs(entries: Sequence[Entry]) -> dict[str, object]:
    """Return what the courses' pages list, with each value once."""
    values: dict[str, dict[object, None]] = {}
    for entry in sorted(entries, key=lambda entry: entry.checked is None):
        for name, value in entry.inputs.items():
            values.setdefault(name, {})[value] = None
    del values["Course"]
    return {"Courses": len(entries)} | {name: listed(each) for name, each in values.items()}


def overview_page(
    title: str,
    entries: Sequence[Entry],
    checked: CheckSetResult | None,
    compared: CompareSetResult | None,
    notices: Sequence[Notice],
) -> Page:
    """Return the overview. The results name courses by title."""
    entries = _in_order(entries, checked, compared)
    sections = {}
    if to_read := [entry for entry in entries if entry.needs_work or entry.out_of_order]:
        sections["work"] = _work(to_read)
    sections["courses"] = _courses(entries, checked, compared)
    if compared and (judged_on := compared.courses["judged"].sum()):
        over = "all the courses together" if judged_on == len(entries) else f"{judged_on:,} of the courses"
        is_flagged = any(entry.checked and entry.checked.flagged_holes for entry in entries)
        sections["ratings"] = ratings.over_a_set(compared, over, is_flagged=is_flagged)
    if compared:
        sections["golfers"] = _golfers(compared)

    worst = entries[0]
    verdict = worst.checked.verdict if worst.checked else None
    return Page(
        title=title or counted(len(entries), "course"),
        figures="",
        opening=_opening(entries, compared),
        verdict=Verdict.DIFFERENT if worst.needs_work else verdict,
        notes=opening.notes(notices, *(entry.asked for entry in entries)),
        sections=sections,
        inputs=_inputs(entries),
        disclaimer=opening.disclaimer(of_our_game=not any(entry.asked.study.course.has_shots for entry in entries)),
    )
