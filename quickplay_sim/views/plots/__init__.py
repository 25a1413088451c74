"""Plots of results. Each draws on `ax`, or on a new figure, and returns the axes."""

from quickplay_sim.views.plots.chances import betting_chances, money_distributions, seat_values, tournament_odds
from quickplay_sim.views.plots.checks import golfer_agreement, hole_differences, score_distributions
from quickplay_sim.views.plots.courses import course_differences, course_difficulty
from quickplay_sim.views.plots.ratings import rating_ranges, rating_value
from quickplay_sim.views.plots.scoring import condition_effects, convergence, sweep, worth

__all__ = [
    "betting_chances",
    "condition_effects",
    "convergence",
    "course_differences",
    "course_difficulty",
    "golfer_agreement",
    "hole_differences",
    "money_distributions",
    "rating_ranges",
    "rating_value",
    "score_distributions",
    "seat_values",
    "sweep",
    "tournament_odds",
    "worth",
]


def __dir__() -> list[str]:
    return list(__all__)
