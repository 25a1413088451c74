"""Simulate, solve, check and calibrate dice golf games.

The names here are the whole public API. Each loads on first use, so that importing the package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from quickplay_sim.version import VERSION

if TYPE_CHECKING:
    from quickplay_sim.analysis.betting import bet, hand_value
    from quickplay_sim.analysis.betting_play import play_deal
    from quickplay_sim.analysis.check import check
    from quickplay_sim.analysis.compare import compare
    from quickplay_sim.analysis.evening import evening
    from quickplay_sim.analysis.play import play
    from quickplay_sim.analysis.score import score
    from quickplay_sim.analysis.validate import validate
    from quickplay_sim.design.board import board
    from quickplay_sim.design.build_course import build_course
    from quickplay_sim.design.build_golfers import build_golfers
    from quickplay_sim.design.calibrate import calibrate
    from quickplay_sim.design.files import export, template
    from quickplay_sim.design.rate import rate
    from quickplay_sim.domain.betting import BettingRules
    from quickplay_sim.domain.conditions import NO_CONDITIONS, Conditions
    from quickplay_sim.domain.course import Course
    from quickplay_sim.domain.errors import InputError
    from quickplay_sim.domain.golfers import Golfers
    from quickplay_sim.events.matches import match
    from quickplay_sim.events.odds import tournament_odds
    from quickplay_sim.events.tournament import tournament
    from quickplay_sim.report import plots
    from quickplay_sim.report.page import write_report
    from quickplay_sim.report.printing import print_cards
    from quickplay_sim.tables.course import load_course
    from quickplay_sim.tables.golfers import load_golfers

__version__ = VERSION
__all__ = [
    "NO_CONDITIONS",
    "BettingRules",
    "Conditions",
    "Course",
    "Golfers",
    "InputError",
    "bet",
    "board",
    "build_course",
    "build_golfers",
    "calibrate",
    "check",
    "compare",
    "evening",
    "export",
    "hand_value",
    "load_course",
    "load_golfers",
    "match",
    "play",
    "play_deal",
    "plots",
    "print_cards",
    "rate",
    "score",
    "template",
    "tournament",
    "tournament_odds",
    "validate",
    "write_report",
]

_MODULES = {
    "NO_CONDITIONS": "domain.conditions",
    "BettingRules": "domain.betting",
    "Conditions": "domain.conditions",
    "Course": "domain.course",
    "Golfers": "domain.golfers",
    "InputError": "domain.errors",
    "bet": "analysis.betting",
    "board": "design.board",
    "build_course": "design.build_course",
    "build_golfers": "design.build_golfers",
    "calibrate": "design.calibrate",
    "check": "analysis.check",
    "compare": "analysis.compare",
    "evening": "analysis.evening",
    "export": "design.files",
    "hand_value": "analysis.betting",
    "load_course": "tables.course",
    "load_golfers": "tables.golfers",
    "match": "events.matches",
    "play": "analysis.play",
    "play_deal": "analysis.betting_play",
    "plots": "report.plots",
    "print_cards": "report.printing",
    "rate": "design.rate",
    "score": "analysis.score",
    "template": "design.files",
    "tournament": "events.tournament",
    "tournament_odds": "events.odds",
    "validate": "analysis.validate",
    "write_report": "report.page",
}

if not TYPE_CHECKING:  # a type checker should still refuse names that are not here

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_MODULES[name]}")
        return module if name == "plots" else getattr(module, name)


def __dir__() -> list[str]:
    return list(__all__)
