"""The checks of several courses, worst first."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.notices import once_each
from quickplay_sim.domain.results import Summarised
from quickplay_sim.domain.text import counted

NAMES_IN_HEADING = 3
WORST_FIRST = (Verdict.DIFFERENT, Verdict.UNDECIDED, Verdict.EQUIVALENT)


class CheckSetResult(Summarised):
    """Quick Play beside its reference on several courses.

    Attributes
    ----------
    verdict : {"equivalent", "different", "undecided"}
        The worst course's.
    summary : str
        Which courses need work, in plain words.
    courses : DataFrame
        A row for each course, with the worst first.
    checks : dict of CheckResult
        Each course's whole check, by name, in the same order. Against recorded scores, its verdict and flags allow
        for the number of courses.
    """

    view_name = "check_set"
    checks: dict[str, CheckResult]
    alone: dict[str, CheckResult]  # as each course would be judged by itself
    closer_look: tuple[tuple[str, str | None], ...] = ()  # the arguments that check the worst alone, with their values

    @property
    def verdict(self) -> Verdict:
        return next(iter(self.checks.values())).verdict

    @cached_property
    def courses(self) -> pd.DataFrame:
        frame = pd.DataFrame(self._rows())
        frame = frame.astype({"rounds": "Int64", "rounds_needed": "Int64"})
        return frame.assign(flagged=[" ".join(map(str, holes)) for holes in frame["flagged"]])

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "course": name,
                "verdict": str(each.verdict),
                "difference": each.difference,
                "low": each.interval[0],
                "high": each.interval[1],
                "rounds": each.rounds,
                "flagged": list(each.flagged_holes),
                "verdict_alone": str(self.alone[name].verdict),
                "rounds_needed": each.rounds_needed,
                "in_sample": each.in_sample,
                "against": each.reference.name,
            }
            for name, each in self.checks.items()
        ]

    def _asked(self) -> dict[str, Any]:
        abouts = [each.about for each in self.checks.values()]
        return {key: each for key, each in abouts[0].items() if key != "rounds"} | {
            "course": counted(len(abouts), "course"),
            "conditions": in_brief(each["conditions"] for each in abouts),
            "against": in_brief(each["against"] for each in abouts),
        }

    def _found(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "summary": self.summary, "courses": self._rows()}

    def to_frame(self) -> pd.DataFrame:
        return self.courses


def in_brief(names: Iterable[str]) -> str:
    """Name what the courses of a set are played under or held to, for a heading."""
    different = list(dict.fromkeys(names))
    return "; ".join(different) if len(different) <= NAMES_IN_HEADING else "each course's own"


def _badness(result: CheckResult) -> tuple[int, float]:
    """Order by verdict, and then by the strokes that are out: the round's, or the flagged holes' if that is more."""
    on_holes = result.holes.query("flagged")["difference"].abs().sum()
    return WORST_FIRST.index(result.verdict), -max(abs(result.difference), on_holes)


def check_set(checks: Mapping[str, CheckResult]) -> CheckSetResult:
    """Put together each course's own `check`, by name."""
    recorded = sum(each.rounds is not None for each in checks.values())
    together = {name: each.among(max(recorded, 1)) for name, each in checks.items()}
    return CheckSetResult(
        alone=dict(checks),
        notices=once_each(notice for each in checks.values() for notice in each.notices),
        checks=dict(sorted(together.items(), key=lambda item: _badness(item[1]))),
    )
