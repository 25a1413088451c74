"""How a report opens and closes: the verdict, what to do about it, and the inputs."""

import re
import shlex
from typing import NamedTuple

from quickplay_sim.calibrating.mend import MendResult
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.references import exact
from quickplay_sim.checking.references.by_hole import Recording
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.text import counted, listed, without_folders
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.study import Study
from quickplay_sim.version import VERSION
from quickplay_sim.views.terms import COMMAND


class Asked(NamedTuple):
    """This is what the user asked a report on."""

    study: Study
    whole_set: Golfers
    against: str | None  # as the user gave it
    has_scores: bool  # if not, the check is against the shot-by-shot game
    recording: Recording
    seed: int
    from_files: bool  # so that a command could name the same inputs
    picks: tuple[Pick, ...]
    notices: tuple[Notice, ...]  # from reading the files


class Opening(NamedTuple):
    headline: str
    finding: str
    advice: str
    command: str = ""


def _command(name: str, asked: Asked) -> str:
    """Return the command, or the call, that does `name` to the report's inputs."""
    if not asked.from_files:
        return f"qp.{name}(course, golfers, ...), with the arguments of this report"
    study = asked.study
    settings = {
        "against": asked.against,
        **dict(zip(KEYS, study.conditions.names)),
        "field_strength": f"{asked.recording.field_strength:g}" if asked.recording.field_strength else None,
        "out": "mended",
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


def unchecked(asked: Asked, error: InputError, scored: ScoreResult | None) -> Opening:
    if scored is None:
        command = _command("calibrate", asked)
        return Opening("No verdict: the course has no hole cards", "", "Write them first:", command)
    means = scored.golfers["mean"]
    cause = without_paths(error.cause, asked)
    return Opening(
        f"The field averages {means.mean():.1f} on a par of {asked.study.course.par}",
        f"Golfers' means run from {means.min():.1f} to {means.max():.1f}. The cards are not checked here: {cause}.",
        "To check them, give recorded rounds or each hole's average to --against.",
    )


def with_verdict(asked: Asked, check: CheckResult, mended: MendResult | None) -> Opening:
    other = "the recorded scores" if asked.has_scores else "the shot-by-shot game"
    if check.verdict == Verdict.DIFFERENT:
        headline = f"Quick Play does not score like {other}"
        if check.holes.empty:
            advice = "Round totals cannot say which holes are out. Record each hole's scores, and calibrate to those."
            return Opening(headline, check.summary, advice)
        if mended and mended.verdict != Verdict.DIFFERENT:
            return Opening(headline, check.summary, "Make the edits below, by hand or with:", _command("mend", asked))
        advice = "Calibrate the hole cards, then check them again:"
        return Opening(headline, check.summary, advice, _command("calibrate", asked))
    if check.verdict == Verdict.UNDECIDED:
        advice = f"Record more rounds, about {check.rounds_needed:,} in all, before changing any card."
        return Opening(f"Too few rounds to say whether Quick Play scores like {other}", check.summary, advice)
    advice = "Nothing needs mending: play these cards."
    if check.in_sample:
        advice = "Check against other scores before relying on it."
    return Opening(f"Quick Play scores like {other}", check.summary, advice)


def without_paths(text: str, asked: Asked) -> str:
    """Cut the folders off the inputs' names, since the page may be posted where they mean nothing."""
    for name in filter(None, (asked.study.course.name, *asked.whole_set.sources, asked.against)):
        text = text.replace(name, re.split(r"[/\\]", name.rstrip("/\\"))[-1])
    return text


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
        named["Against"] = without_folders(asked.against) if asked.has_scores and asked.against else exact.NAME
    if asked.picks:
        named["Read with"] = COMMAND.picks(asked.picks)
    if asked.recording.field_strength:
        named["Field strength"] = asked.recording.field_strength
    return named | {"Seed": asked.seed, "Version": f"quickplay-sim {VERSION}"}
