"""The wording of a check of several courses."""

from collections.abc import Iterator

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.check_set import CheckSetResult
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.text import counted, grouped, listed
from quickplay_sim.views.blocks import Block, TextTable, show
from quickplay_sim.views.terms import APP, COMMAND, Terms, command_line

NAMES_SHOWN = 3
HOLES_SHOWN = 6
_COLUMNS = {
    "course": ("Course", ""),
    "verdict": ("Verdict", ""),
    "against": ("Against", ""),
    "rounds": ("Rounds", ",d"),
    "difference": ("Difference", "+z.2f"),
    "low": ("90% from", "+z.2f"),
    "high": ("to", "+z.2f"),
    "finding": ("", ""),
}


def _findings(result: CheckResult) -> Iterator[str]:
    if result.round_is_out:
        yield f"plays too {'hard' if result.difference > 0 else 'easy'}"
    if holes := result.flagged_holes:
        named = f"{'hole' if len(holes) == 1 else 'holes'} {listed(holes, HOLES_SHOWN)}"
        yield f"{named if len(holes) <= HOLES_SHOWN else counted(len(holes), 'hole')} flagged"
    if not result.round_is_out:  # or most golfers and conditions would be out too
        if golfers := result.golfers_out:
            yield f"{golfers[0] if len(golfers) == 1 else counted(len(golfers), 'golfer')} out"
        if result.golfers_together:
            yield "golfers out, taken together"
        if conditions := result.conditions_out:
            yield f"out under {conditions[0] if len(conditions) == 1 else f'{len(conditions)} sets of conditions'}"
    if result.rounds_needed:
        days = f" over {result.days_needed:,} days" if result.days_needed else ""
        yield f"about {result.rounds_needed:,} rounds{days} would decide"
    if result.in_sample:
        yield "in-sample"


def finding(result: CheckResult) -> str:
    """Say in a few words what is wrong on a course, or what would decide it."""
    return "; ".join(_findings(result))


def finding_among(result: CheckSetResult, name: str) -> str:
    """Give a course's `finding`, and what it would have been alone if that may be luck among so many."""
    found = finding(result.checks[name])
    if result.alone[name].verdict == result.checks[name].verdict:
        return found
    return "; ".join(filter(None, (found, f"may be luck: {finding(result.alone[name])}")))


def summary(result: CheckSetResult) -> str:
    names = grouped(result.checks, lambda name: result.checks[name].verdict)
    total = len(result.checks)
    if result.verdict == Verdict.EQUIVALENT:
        return f"{'Both' if total == 2 else f'All {total}'} courses are equivalent to the reference."
    clauses = [f"None of the {total} courses is shown to need work"]
    if bad := names.get(Verdict.DIFFERENT):
        clauses = [
            f"{len(bad)} of {total} courses {'needs' if len(bad) == 1 else 'need'} work ({listed(bad, NAMES_SHOWN)})"
        ]
    for verdict in (Verdict.UNDECIDED, Verdict.EQUIVALENT):
        if some := names.get(verdict):
            clauses.append(f"{len(some)} {'is' if len(some) == 1 else 'are'} {verdict}")
    return f"{'; '.join(clauses)}."


def courses(result: CheckSetResult) -> TextTable:
    frame = result.courses.assign(finding=[finding_among(result, name) for name in result.checks])
    if frame["against"].nunique() == 1:
        frame = frame.drop(columns="against")
    title = "Worst first. A difference is Quick Play less the reference, in strokes a round"
    if frame["rounds"].isna().all():
        return show(frame.drop(columns=["rounds", "low", "high"]), _COLUMNS, f"{title}; exact")
    return show(frame, _COLUMNS, title)


def _closer_look(result: CheckSetResult, terms: Terms) -> str:
    if result.verdict == Verdict.EQUIVALENT:
        return ""
    if terms is APP:
        return "For a closer look, write the report, or open a course with the same golfers and reference."
    if terms is not COMMAND:
        return f"For a closer look at the worst, see `checks[{next(iter(result.checks))!r}]`."
    flags = (word for name, value in result.closer_look for word in (terms.argument(name), value) if word)
    return f"For a closer look at the worst: {command_line('check', *flags)}"


def blocks(result: CheckSetResult, terms: Terms) -> list[Block]:
    luck = ""
    if result.courses["rounds"].count() > 1:
        luck = "Luck has more chances on several courses, so a flag takes more evidence here than on one alone."
    return [result.summary, courses(result), luck, _closer_look(result, terms)]
