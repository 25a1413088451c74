"""Golfer cards from a line a golfer: a handicap, a scoring average or strokes gained, and what else a yearbook has."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from quickplay_sim.building.averages import Averages, Built, cards_averaging, with_handicaps
from quickplay_sim.building.both_games import RatingCourses
from quickplay_sim.building.from_results import Request, course_assumed, holes_behind
from quickplay_sim.building.golfer_cards import MEASURED_DRIVE, Wanted
from quickplay_sim.building.golfers import USUAL_SHARES, BuildGolfersResult, card_columns, divided, statistics_notices
from quickplay_sim.building.rated_holes import places_of
from quickplay_sim.building.standard import PLACES
from quickplay_sim.building.venues import Venue, VenueMaker
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Entry, Yearbook

FIGURES = {"drive_yards": "driving distance", "fairways_pct": "fairways", "greens_pct": "greens", "putts": "putts"}
# Driving, greens and putts each say something of a golfer's strokes gained in W, I and P. The driving's worth and the
# greens' are regressions on the tours of 2006 and 2024, and the putts' is from our shot-by-shot game.
DRIVING_WORTH = np.array([0.043, 0.053])  # of a yard, and of a percent of fairways
SHOWN_BY_A_STROKE = np.array([[1.0, 0.0, 0.0], [3.37, 2.05, -1.28], [0.0, -0.12, -1.05]])
SHOWN_SDS = np.array([0.19, 2.1, 0.3])  # of what the strokes gained leave unexplained; the last is assumed
SHARE_SD = 0.35  # strokes, by which a column differs from its usual share
OTHER_ERA = 15  # yards. A table whose drives are further than this from today's tour is moved to it.
DRIVING_SHOWN = {"drive_yards": 10, "fairways_pct": 5}  # a card shows a figure if it comes this near
APART_ALLOWED = 4.0  # strokes, between a golfer's average and what their handicap suggests


def _figures(entries: Sequence[Entry]) -> pd.DataFrame:
    names = ("average", "handicap", "sg_total", "rounds", *FIGURES)
    return pd.DataFrame({name: [getattr(entry, name) for entry in entries] for name in names}, dtype=float)


def _divided_by_figures(names: Sequence[str], totals: np.ndarray, figures: pd.DataFrame) -> Wanted:
    """Divide each strength by how the golfer's figures differ from the table's, so that eras need not agree."""
    gaps = figures[list(FIGURES)] - figures[list(FIGURES)].mean()
    driving = gaps[["drive_yards", "fairways_pct"]]
    tee = (driving * DRIVING_WORTH).sum(axis=1, min_count=1)
    shown = np.column_stack([tee, gaps["greens_pct"], gaps["putts"]])
    gains = np.outer(totals, USUAL_SHARES)
    unexplained = shown - (gains - gains.mean(axis=0)) @ SHOWN_BY_A_STROKE.T
    prior = SHARE_SD**2 * (np.eye(len(USUAL_SHARES)) - 1 / len(USUAL_SHARES))  # what one column gains, the others lose
    for own_gains, own in zip(gains, unexplained):
        seen = ~np.isnan(own)
        slopes = SHOWN_BY_A_STROKE[seen]
        own_gains += (
            prior @ slopes.T @ np.linalg.solve(slopes @ prior @ slopes.T + np.diag(SHOWN_SDS[seen] ** 2), own[seen])
        )

    yards = figures["drive_yards"]
    if abs(yards.mean() - MEASURED_DRIVE) > OTHER_ERA:
        yards = gaps["drive_yards"] + MEASURED_DRIVE
    return Wanted(names, gains, np.column_stack([figures["fairways_pct"], yards]))


def _figures_not_shown(figures: pd.DataFrame, built: Built) -> list[str]:
    """Return the figures that were given, and that the cards do not all show."""
    on_cards = {"drive_yards": built.frame["drive_yards"], "fairways_pct": 100 * built.frame["fairways"]}
    missed = []
    for name in FIGURES:
        given = figures[name].dropna()
        is_shown = name in on_cards and ((on_cards[name][given.index] - given).abs() <= DRIVING_SHOWN[name]).all()
        if len(given) and not is_shown:
            missed.append(name)
    return missed


def _venue(
    figures: pd.DataFrame, request: Request, maker: VenueMaker, rating_courses: RatingCourses
) -> tuple[Venue, bool]:
    """Return where the averages were made, and whether that is a guess."""
    named = request.courses.named
    if named and (venue := maker.of(named)):
        return venue, False
    if len(averaged := figures.dropna(subset="average")):
        par = 18 * named.pars.mean() if named else None
        return maker.usual_for(averaged["average"].to_numpy(), averaged["handicap"].to_numpy(), par), True
    return (rating_courses.venue if figures["handicap"].isna().all() else maker.club()), False


def _with_enough_rounds(yearbook: Yearbook, least: int | None) -> tuple[list[Entry], list[Notice]]:
    if least is None:
        return list(yearbook.entries), []
    if all(entry.rounds is None for entry in yearbook.entries):
        raise InputError(yearbook.origin.fault("a least number of rounds needs round scores, or a column rounds"))
    entries = [entry for entry in yearbook.entries if (entry.rounds or least) >= least]
    if not entries:
        raise InputError(yearbook.origin.fault(f"no golfer has {least} rounds"), advice=Advice.FEWER_ROUNDS)
    few = [entry.name for entry in yearbook.entries if (entry.rounds or least) < least]
    return entries, [Notice(Code.TOO_FEW_ROUNDS, golfers=few, least=least)] if few else []


def _disagreements(names: Sequence[str], averages: pd.Series, by_handicap: pd.Series) -> Iterator[Notice]:
    apart = (averages - by_handicap).abs()
    if golfers := list(itertools.compress(names, apart > APART_ALLOWED)):
        yield Notice(Code.FIGURES_DISAGREE, golfers=golfers, most=apart.max())


def golfers_from_yearbook(
    yearbook: Yearbook, request: Request, maker: VenueMaker, rating_courses: RatingCourses
) -> BuildGolfersResult:
    """Build each card from its golfer's strokes gained, or else their average, or else their handicap."""
    entries, notices = _with_enough_rounds(yearbook, request.least_rounds)
    names = [entry.name for entry in entries]
    figures = _figures(entries)
    holes = request.holes or (len(request.courses.named.holes) if request.courses.named else 18)
    if figures["average"].notna().any():
        holes = holes_behind(float(figures["average"].median()), request, yearbook.origin)
    figures["average"] *= 18 / holes
    has_both = figures["sg_total"].notna() & figures["average"].notna()
    if request.courses.named:
        figures.loc[has_both, "sg_total"] = np.nan
    elif has_both.any():
        figures.loc[has_both, "average"] = np.nan
        notices.append(Notice(Code.AVERAGES_NOT_USED, golfers=list(itertools.compress(names, has_both))))
    venue, is_guessed = _venue(figures, request, maker, rating_courses)
    by_gain = rating_courses.venue.moved(rating_courses.average_round - figures["sg_total"], venue)
    by_handicap = pd.Series(np.interp(places_of(figures["handicap"].to_numpy()), PLACES, venue.ladder))
    if figures["average"].isna().any():  # only an average depends on how the course is set up
        venue = replace(venue, on_tour=None)

    def divide(gains: np.ndarray) -> Wanted:
        if request.statistics:
            return divided(names, gains, request.statistics)
        return _divided_by_figures(names, gains, figures)

    averages = figures["average"].fillna(by_gain).fillna(by_handicap).to_numpy()
    asked = Averages(
        names,
        averages,
        venue,
        np.ones(len(names)),
        divide,
        lambda cause, at: yearbook.origin.fault(cause, entries[at].row),
    )
    built = cards_averaging(request.name, asked, rating_courses)
    cards = with_handicaps(built.cards, [entry.handicap for entry in entries])

    luck = np.sqrt(holes * np.interp(averages, venue.ladder, venue.variances) / figures["rounds"])
    frame = card_columns(cards).assign(sg_total=figures["sg_total"], rounds=figures["rounds"].astype("Int64"))
    frame = frame.assign(average=figures["average"] * holes / 18, average_se=luck.where(figures["average"].notna()))
    frame = frame.join(built.frame.assign(mean=built.frame["mean"] * holes / 18))
    notices += statistics_notices(cards, request.statistics)
    if is_guessed:
        notices.append(course_assumed(venue.name, holes, request))
    if not_shown := _figures_not_shown(figures, built):
        notices.append(Notice(Code.FIGURES_NOT_SHOWN, figures=[FIGURES[name] for name in not_shown]))
    for name, column in (("drive_yards", "drive_yards"), ("fairways_pct", "fairways")):
        if name in not_shown or figures[name].isna().all():
            frame[column] = np.nan
    notices += [*_disagreements(names, figures["average"], by_handicap), *built.notices]
    about = {
        "yearbook": request.source,
        "statistics": request.statistics.source if request.statistics else None,
        "course": built.venue.name,
        "holes": holes,
    }
    return BuildGolfersResult(notices=tuple(notices), asked=about, cards=cards, golfers=frame)
