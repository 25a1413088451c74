"""How a report opens and closes: the verdict, what to do about it, and the inputs."""

import shlex
from typing import NamedTuple

from quickplay_sim.checking.references import exact
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.version import VERSION
from quickplay_sim.views.errors import error_text
from quickplay_sim.views.report.findings import Asked, Findings
from quickplay_sim.views.terms import COMMAND


class Opening(NamedTuple):
    headline: str
    finding: str
    advice: str
    command: str = ""


def _mending_command(asked: Asked) -> str:
    if not asked.from_files:
        return "qp.calibrate(course, golfers, ...), with the arguments of this report"
    study = asked.study
    settings = {
        "course": study.course.name,
        "golfers": study.golfers.name,
        "against": asked.against,
        **dict(zip(KEYS, study.conditions.names)),
        "field_strength": f"{asked.field_strength:g}" if asked.field_strength else None,
        "out": "mended",
    }
    words = ["quickplay", "calibrate"]
    for name, value in settings.items():
        if value:
            words += [COMMAND.argument(name), value]
    if study.conditions.off:
        words.append(COMMAND.no_conditions)
    return f"{shlex.join(words)} {COMMAND.picks(asked.picks)}".strip()


def opening(findings: Findings) -> Opening:
    asked, check = findings.asked, findings.check
    if isinstance(check, InputError):
        headline, cause = "No verdict: Quick Play could not be checked", error_text(check, COMMAND)
        if asked.study.course.has_cards:
            return Opening(headline, cause, "Record some rounds and give them to --against.")
        return Opening(headline, cause, "Write hole cards first:", _mending_command(asked))

    other = "the recorded scores" if asked.against else "the shot-by-shot game"
    if check.verdict == Verdict.DIFFERENT:
        advice = "Calibrate the hole cards, then check them again:"
        if check.holes.empty:
            advice = "Round totals cannot say which holes are out. Record each hole's scores, and calibrate to those."
            return Opening(f"Quick Play does not score like {other}", check.summary, advice)
        return Opening(f"Quick Play does not score like {other}", check.summary, advice, _mending_command(asked))
    if check.verdict == Verdict.UNDECIDED:
        advice = f"Record more rounds, about {check.rounds_needed:,} in all, before changing any card."
        return Opening(f"Too few rounds to say whether Quick Play scores like {other}", check.summary, advice)
    advice = "Nothing needs mending: play these cards."
    if check.in_sample:
        advice = "Check against other scores before relying on it."
    return Opening(f"Quick Play scores like {other}", check.summary, advice)


def inputs(asked: Asked) -> dict[str, object]:
    study, whole_set = asked.study, asked.whole_set
    chosen = counted(len(whole_set), "golfer") if study.golfers is whole_set else listed(study.golfers.names)
    named: dict[str, object] = {
        "Course": study.course.name,
        "Golfers": f"{whole_set.name} ({chosen})",
        "Conditions": study.conditions_name,
        "Against": asked.against or exact.NAME,
    }
    if asked.picks:
        named["Read with"] = COMMAND.picks(asked.picks)
    if asked.field_strength:
        named["Field strength"] = asked.field_strength
    return named | {"Seed": asked.seed, "Version": f"quickplay-sim {VERSION}"}
