"""What the plots share: the refusal of a wrong result, and a label."""

from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.check_set import CheckSetResult
from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.checking.compare_set import CompareSetResult
from quickplay_sim.checking.ratings import RateResult
from quickplay_sim.contests.events.odds import OddsResult
from quickplay_sim.contests.matches import MatchResult
from quickplay_sim.domain import given
from quickplay_sim.race.pricing import BetResult
from quickplay_sim.scoring.score import ScoreResult
from quickplay_sim.scoring.sweep import SweepResult
from quickplay_sim.scoring.worth import WorthResult

_CALLS: dict[type, str] = {
    BetResult: "bet()",
    CheckResult: "check() on one course",
    CheckSetResult: "check() on several courses",
    CompareResult: "compare()",
    CompareSetResult: "compare() on several courses",
    MatchResult: "match()",
    OddsResult: "tournament_odds()",
    RateResult: "rate()",
    ScoreResult: "score()",
    SweepResult: "sweep()",
    WorthResult: "worth()",
}
MEAN_ROUND = "Mean round (strokes)"


def require(result: object, *kinds: type) -> None:
    if not isinstance(result, kinds):
        calls = " or ".join(_CALLS[kind] for kind in kinds)
        raise given.refusal("what is plotted", f"a result of {calls}", result)
