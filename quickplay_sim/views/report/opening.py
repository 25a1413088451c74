"""How a course's page opens and closes: the verdict, what to do about it, and the inputs."""

import re
import shlex
from collections.abc import Iterable
from typing import NamedTuple

from quickplay_sim.calibrating.mend import MendResult
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.references import exact
from quickplay_sim.checking.references.by_hole import Recording
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Notice, once_each
from quickplay_sim.domain.text import counted, listed, without_folders
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.study import Study
from quickplay_sim.version import VERSION
from quickplay_sim.views.cards import course_figures
from quickplay_sim.views.notices import message
from quickplay_sim.views.report.page import Opening, Page
from quickplay_sim.views.report.sections import Section
from quickplay_sim.views.terms import APP, COMMAND, PYTHON, Terms


class Asked(NamedTuple):
    """This is what the user asked a report on."""

    study: Study
    whole_set: Golfers
    against: str | None  # as the user gave it
    has_scores: bool  # if not, the check is against the shot-by-shot game
    recording: Recording
    seed: int
    terms: Terms  # of the door at which the advice can be followed
    picks: tuple[Pick, ...]
    recorded_courses: int  # that are checked together, and share the chance of a false alarm

    @property
    def names(self) -> Terms:
        """Return the terms in which to name an argument. A page from Python is read by those who use the command."""
        return APP if self.terms is APP else COMMAND

    @property
    def how_to_check(self) -> str:
        against = self.names.argument("against")
        return f"To check them, give recorded rounds or each hole's average to {against}, or add a shots table."


class Findings(NamedTuple):
    """This is all that was found on one course."""

    asked: Asked
    sections: dict[str, Section]
    scored: ScoreResult | None  # None if it has no hole cards
    checked: CheckResult | None = None
    mended: MendResult | None = None
    why_unchecked: str = ""

    @property
    def out_of_order(self) -> list[str]:
        return [point.lines[0] for point in self.sections["order"].points] if "order" in self.sections else []


def _command(name: str, asked: Asked, out: str) -> str:
    """Return the command, or the call, that does `name` to the report's inputs."""
    if asked.terms is APP:
        return f"{APP.call(name)}, on the course's page in the app"
    if asked.terms is PYTHON:
        return f"qp.{name}(course, golfers, ...), with the arguments of this report"
    study = asked.study
    settings = {
        "against": asked.against,
        **dict(zip(KEYS, study.conditions.names)),
        "field_strength": f"{asked.recording.field_strength:g}" if asked.recording.field_strength else None,
        "out": out,
    }
    words = ["quickplay", name, COMMAND.argument("course"), study.course.name]
    for source in study.golfers.sources:
        words += [COMMAND.argument("golfers"), source]
    for flag, value in settings.items():
        if value:
            words += [COMMAND.argument(flag), value]
    if study.conditions.off:
        words.append(COMMAND.no_conditions)
    if asked.recording.independent:
        words.append(COMMAND.switch("independent"))
    if study.golfers is not asked.whole_set:
        for golfer in study.golfers.names:
            words += [COMMAND.argument("golfer"), golfer]
    return f"{shlex.join(words)} {COMMAND.picks(asked.picks)}".strip()


def _unchecked(found: Findings, out: str) -> Opening:
    if found.scored is None:
        command = _command("calibrate", found.asked, out)
        return Opening("No verdict: the course has no hole cards", "", "Write them first:", command)
    means = found.scored.golfers["mean"]
    cause = without_paths(found.why_unchecked, paths_in(found.asked))
    return Opening(
        f"The field averages {means.mean():.1f} on a par of {found.scored.par}",
        f"Golfers' means run from {means.min():.1f} to {means.max():.1f}. The cards are not checked here: {cause}.",
        found.asked.how_to_check,
    )


def _with_verdict(found: Findings, check: CheckResult, out: str) -> Opening:
    asked = found.asked
    other = reference_in_words(asked)
    if check.verdict == Verdict.DIFFERENT:
        headline = f"Quick Play does not score like {other}"
        if check.holes.empty:
            advice = "Round totals cannot say which holes are out. Record each hole's scores, and calibrate to those."
            return Opening(headline, check.summary, advice)
        if found.mended and found.mended.verdict != Verdict.DIFFERENT:
            advice = f"Make the {'edit' if len(found.mended.edits) == 1 else 'edits'} below, by hand or with:"
            return Opening(headline, check.summary, advice, _command("mend", asked, out))
        if found.mended and any(hole.slips for hole in found.mended.mended):
            advice = "Correct the slips below first, by hand or with this, and then check again:"
            return Opening(headline, check.summary, advice, _command("mend", asked, out))
        advice = "Calibrate the hole cards, then check them again:"
        if only_golfers_are_out(check):
            advice = "No hole is flagged, so look at those golfers' ratings first. If they are right, calibrate:"
        return Opening(headline, check.summary, advice, _command("calibrate", asked, out))
    if check.verdict == Verdict.UNDECIDED:
        advice = f"Record more rounds, about {check.rounds_needed:,} in all, before changing any card."
        return Opening(f"Too few rounds to say whether Quick Play scores like {other}", check.summary, advice)
    advice = "Nothing needs mending: play these cards."
    if check.in_sample:
        advice = "Check against other scores before relying on it."
    elif found.out_of_order:
        advice = "Proofread the cells below, and then play these cards."
    return Opening(f"Quick Play scores like {other}", check.summary, advice)


def only_golfers_are_out(check: CheckResult) -> bool:
    return bool(check.golfers_out) and not (check.flagged_holes or check.round_is_out)


def reference_in_words(asked: Asked) -> str:
    if asked.has_scores:
        return "the recorded scores"
    return exact.OWN_NAME if asked.study.course.has_shots else "the shot-by-shot game"


def cells_in_words(cells: int) -> str:
    if cells == 1:
        return "One cell is out of order, and may be a slip."
    return f"{cells:,} cells are out of order, and may be slips."


def paths_in(asked: Asked) -> list[str]:
    return [asked.study.course.name, *asked.whole_set.sources, asked.against or ""]


def _folder_of(path: str) -> str:
    return re.sub(r"[^/\\]+[/\\]*$", "", path)


def without_paths(text: str, paths: Iterable[str]) -> str:
    """Cut the folders off the inputs' names, and off a set's own, since they mean nothing where the page is posted."""
    folders = set(map(_folder_of, paths))
    for folder in sorted(folders | set(map(_folder_of, folders)), key=len, reverse=True):
        if folder.strip("./\\"):
            text = re.sub(rf"(?<!\w){re.escape(folder)}", "", text)
    return text


def notes(notices: Iterable[Notice], *each_asked: Asked) -> list[str]:
    paths = [path for asked in each_asked for path in paths_in(asked)]
    texts = [without_paths(message(notice, each_asked[0].names), paths) for notice in once_each(notices)]
    if each_asked[0].recorded_courses > 1:
        texts.append("Luck has more chances on several courses, so a flag takes more evidence here than on one alone.")
    return texts


def disclaimer(*, of_our_game: bool) -> str:
    ours = "The shot-by-shot game and the shipped cards" if of_our_game else "The shipped cards"
    return f"{ours} are this project's own. They are not ASG's, and no golfer or tour endorses them."


def inputs(asked: Asked, *, is_checked: bool) -> dict[str, object]:
    """Return the list of inputs that ends the page."""
    study = asked.study
    whole_set = asked.whole_set
    chosen = counted(len(whole_set), "golfer") if study.golfers is whole_set else listed(study.golfers.names)
    named: dict[str, object] = {
        "Course": study.course.title,
        "Golfers": f"{without_folders(whole_set.name)} ({chosen})",
        "Conditions": study.conditions_name,
    }
    if is_checked:
        game = exact.OWN_NAME if study.course.has_shots else exact.NAME
        named["Against"] = without_folders(asked.against) if asked.has_scores and asked.against else game
    if asked.picks:
        named["Read with"] = COMMAND.picks(asked.picks)
    if asked.recording.field_strength:
        named["Field strength"] = asked.recording.field_strength
    return named | {"Seed": asked.seed, "Version": f"quickplay-sim {VERSION}"}


def course_page(found: Findings, notices: Iterable[Notice], stem: str = "") -> Page:
    """Return a course's page. In a set it has a `stem`, and its mended cards are sent to a folder of that name."""
    asked = found.asked
    checked = found.checked
    course = asked.study.course
    out = f"mended/{stem.removeprefix('course-')}" if stem else "mended"
    opening = _with_verdict(found, checked, out) if checked else _unchecked(found, out)
    if cells := len(found.out_of_order):
        opening = opening._replace(finding=f"{opening.finding} {cells_in_words(cells)}")
    listed_inputs = inputs(asked, is_checked=checked is not None)
    if stem:
        del listed_inputs["Seed"]  # nothing in a set is simulated
    return Page(
        title=course.title,
        figures=course_figures(course),
        opening=opening,
        verdict=checked.verdict if checked else None,
        notes=notes(notices, asked),
        sections=found.sections,
        inputs=listed_inputs,
        disclaimer=disclaimer(of_our_game=not course.has_shots),
        stem=stem,
    )
