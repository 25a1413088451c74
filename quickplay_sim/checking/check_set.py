"""The checks of several courses, worst first."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.domain.choices import Verdict
from quickplay_sim.domain.notices import once_each
from quickplay_sim.domain.results import Summarised
from quickplay_sim.domain.text import counted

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
        Each course's whole check, by name, in the same order.
    """

    view_name = "check_set"
    checks: dict[str, CheckResult]

    @property
    def verdict(self) -> Verdict:
        return next(iter(self.checks.values())).verdict

    @cached_property
    def courses(self) -> pd.DataFrame:
        frame = pd.DataFrame(self._rows())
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
                "rounds_needed": each.rounds_needed,
                "in_sample": each.in_sample,
                "against": each.reference.name,
            }
            for name, each in self.checks.items()
        ]

    def _asked(self) -> dict[str, Any]:
        abouts = [each.about for each in self.checks.values()]
        names = {key: ", ".join(dict.fromkeys(each[key] for each in abouts)) for key in ("conditions", "against")}
        shared = {key: each for key, each in abouts[0].items() if key != "rounds"}
        return shared | names | {"course": counted(len(abouts), "course")}

    def _found(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "summary": self.summary, "courses": self._rows()}

    def to_frame(self) -> pd.DataFrame:
        return self.courses


def _badness(result: CheckResult) -> tuple[int, float]:
    """Order by verdict, and then by the strokes that are out: the round's, or the flagged holes' if that is more."""
    on_holes = result.holes.query("flagged")["difference"].abs().sum()
    return WORST_FIRST.index(result.verdict), -max(abs(result.difference), on_holes)


def check_set(checks: Mapping[str, CheckResult]) -> CheckSetResult:
    """Put together each course's own `check`, by name."""
    return CheckSetResult(
        notices=once_each(notice for each in checks.values() for notice in each.notices),
        checks=dict(sorted(checks.items(), key=lambda item: _badness(item[1]))),
    )
