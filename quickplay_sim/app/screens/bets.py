"""A bet on golf: setting it up with its price in view, playing it, and settling it."""

import contextlib
from dataclasses import replace

from flask import Blueprint, Response, render_template, request

from quickplay_sim.api import live_bet
from quickplay_sim.api.match_setting import Setting, holes_of
from quickplay_sim.api.strokes import StrokeArguments
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.golfer_rows import GolferRow, cards_from_handicaps, golfer_rows, on_a_card
from quickplay_sim.app.state import state
from quickplay_sim.domain import typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.handicaps import SLOPES
from quickplay_sim.domain.money import stake_of
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.records import parse_score
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.files.writing.formats import csv_text
from quickplay_sim.views import live_bet as view
from quickplay_sim.views import match
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP

screen = Blueprint("bets", __name__)
NONE = "none"  # in place of golfer cards, or of a course that is on file
FROM_HANDICAPS = "from-handicaps"


@screen.get("/new-bet")
def new() -> str:
    chosen = {"course": forms.text("course") or DEFAULT_COURSE, "golfers": forms.text("golfers") or DEFAULT_GOLFERS}
    course = None
    names: list[str] = []
    with contextlib.suppress(InputError):  # Pricing it says what is wrong with the cards.
        if chosen["golfers"] not in (NONE, FROM_HANDICAPS):
            names = state.golfers.open(chosen["golfers"]).cards.names
        if chosen["golfers"] != NONE:
            course = state.courses.open(chosen["course"]).cards
    return render_template(
        "new_bet.html",
        chosen=chosen,
        course=course,
        names=names,
        bets=live_bet.BETS,
        choices=settings.choices(),
        games=catalog.latest_first(state.catalog.own(), catalog.BET),
    )


def _course() -> Course:
    if forms.text("course") != NONE:
        with forms.at("course"):
            return state.courses.open(forms.text("course")).cards
    with forms.at("pars"):
        course = live_bet.course_of_pars(forms.text("pars"))
    with forms.at("stroke_index"):
        course = live_bet.with_stroke_index(course, forms.text("stroke_index"))
    with forms.at("rating"):
        if forms.text("rating"):
            course = replace(course, rating=typed.decimal(forms.text("rating"), 0, 999))
    with forms.at("slope"):
        return replace(course, slope=typed.whole(forms.text("slope"), *SLOPES)) if forms.text("slope") else course


def _golfers() -> tuple[Golfers | None, list[GolferRow]]:
    """Return any cards, and the rows of the form. A row's figure is the one that the form shows."""
    source = forms.text("golfers")
    giving = forms.text("giving")
    if source == NONE:
        return None, golfer_rows("golfer", giving)
    if source == FROM_HANDICAPS:
        made = cards_from_handicaps(golfer_rows("golfer", "handicap"))
        return replace(made, name="cards from handicaps"), golfer_rows("golfer", giving)
    with forms.at("golfers"):
        golfers = state.golfers.open(source).cards

    way_on = "For real golfers with no cards, choose From their handicaps or None under Golfer cards"
    return golfers, golfer_rows("golfer", giving, lambda name: on_a_card(golfers, name, way_on))


def _handicaps(rows: list[GolferRow], golfers: Golfers | None) -> dict[str, float]:
    """Return the handicaps that were typed. A golfer whose card has none needs one."""
    return {
        row.name: row.needed_handicap()
        for row in rows
        if row.figure or golfers is None or golfers[row.name].handicap is None
    }


def _agreed_strokes(rows: list[GolferRow], holes: int) -> list[str]:
    strokes = []
    for row in rows:
        with forms.at("strokes", row.place):
            if row.figure:
                strokes.append(live_bet.strokes_of(row.name, row.figure, holes))
    return strokes


def _from_form() -> tuple[live_bet.LiveBet, Setting, list[Notice]]:
    course = _course()
    golfers, rows = _golfers()
    names = [row.name for row in rows]
    with forms.at("holes"):
        holes = [course.hole(number) for number in holes_of(forms.text("holes") or None)]
    net = forms.text("giving") == "handicap"
    handicaps = _handicaps(rows, golfers) if net else {}
    strokes = [] if net else _agreed_strokes(rows, len(holes or course.holes))
    stake = forms.text("stake") or None
    with forms.at("stake"):
        stake_of(stake)
    with forms.at("bet"):
        bet = live_bet.bet_of(names, forms.text("bet"), four_ball=forms.ticked("four_ball"), stake=stake)
    with forms.at("allowance"):
        asked = StrokeArguments.of(net, (forms.text("allowance") or None) if net else None, strokes)
    conditions = settings.conditions_of(settings.from_form())
    fair = forms.text("giving") == "fair"
    with forms.at("giving"):
        if fair and golfers is None:
            raise InputError("fair strokes are found from golfer cards: choose some, or give strokes from handicaps")
    play = forms.text("play")
    with forms.at("play"):
        if play != "scores" and golfers is None:
            raise InputError("dice need golfer cards: choose some, or play with real scores")
    with forms.at("course"):
        if golfers is not None and not (course.has_cards or play == "shots"):
            cause = "a price and dice need hole cards, and this course has none"
            raise InputError(f"{cause}: make them under Design a course, or choose None under Golfer cards")
    game = "shots" if play == "shots" else "quickplay"
    with forms.at("play" if play == "shots" else "golfers"):
        setting = live_bet.setting_of(course, golfers, names, forms.text("holes"), conditions, game)
        if setting.cards:
            setting.field.require_playable()
    with forms.at("pars" if forms.text("course") == NONE and not holes else "holes"):
        live_bet.require_fit(bet, setting)
    with forms.at("stroke_index"):
        is_needed = (net or strokes) and not bet.is_stroke_play_singles
        if is_needed and forms.text("course") == NONE and not forms.text("stroke_index"):
            raise InputError("give each hole's stroke index, which says where the strokes fall")
    with forms.at("giving"):
        live, notices = live_bet.start_bet(bet, setting, asked, handicaps, fair=fair, by_dice=play != "scores")
    return live, setting, notices


@screen.post("/new-bet/price")
def quote() -> forms.Reply:
    live, setting, notices = _from_form()
    result = live_bet.priced(live, teed_off=False) if live.field else live_bet.standing(live)
    fair = live_bet.with_fair_strokes(live, setting) if live.field and not live.fair else None
    shown = render_template(
        "bet/quote.html",
        live=live,
        result=result,
        fair=fair,
        fair_result=fair and live_bet.priced(fair, teed_off=False),
        notices=[*notices, *result.notices],
        view=view,
        match=match,
    )
    return {"shown": shown}


@screen.post("/new-bet")
def begin() -> forms.Reply:
    live, _, notices = _from_form()
    name = state.bets.begin(live, forms.new_path(".json", f"Bet, {live.bet.name}"))
    state.folder.note("bet", name, warnings=[message(notice, APP) for notice in notices])
    return forms.go("bets.show", game=name)


@screen.get("/bet")
def show() -> str:
    name = forms.text("game")
    version, live = state.bets.open(name)
    return render_template(
        "bet.html",
        name=name,
        file_version=version,
        live=live,
        result=live_bet.standing(live),
        warnings=state.folder.notes("bet", name).get("warnings", []),
        view=view,
        match=match,
    )


@screen.get("/bet/price")
def price() -> str:
    _, live = state.bets.open(forms.text("game"))
    if live.field is None or live.contest.is_over:
        raise InputError("only an open bet between golfers with cards has a price")
    with state.solving:
        return render_template("bet/price.html", result=live_bet.priced(live), match=match)


@screen.post("/bet/throw")
def throw() -> forms.Reply:
    with forms.at("dice"):
        if forms.ticked("roll"):
            return forms.play(
                state.bets, lambda live: live.hole_rolled() if forms.text("roll") == "hole" else live.rolled()
            )
        return forms.play(state.bets, lambda live: live_bet.after_throw(live, forms.text("dice")))


@screen.post("/bet/scores")
def scores() -> forms.Reply:
    made = []
    for index, text in enumerate(request.form.getlist("score")):
        with forms.at("score", index):
            made.append(parse_score(text.strip()))
    return forms.play(state.bets, lambda live: live_bet.after_scores(live, made))


@screen.post("/bet/correct")
def correct() -> forms.Reply:
    played, golfer = forms.whole("played"), forms.whole("golfer")
    with forms.at("golfer" if played is not None else "played"):
        if played is None or golfer is None:
            raise InputError("choose the hole and the golfer")
    with forms.at("right"):
        score = parse_score(forms.text("right"))
        return forms.play(state.bets, lambda live: live_bet.corrected(live, played, golfer, score))


@screen.post("/bet/undo")
def undo() -> forms.Reply:
    last = view.last_entry(state.bets.open(forms.text("game"))[1])
    return forms.play(state.bets, lambda live: live.undone(), f"Undid the last entry. {last}")


@screen.post("/bet/redo")
def redo() -> forms.Reply:
    return forms.play(state.bets, lambda live: live.redone(), "Redid the entry.")


@screen.get("/bet/scorecard")
def scorecard() -> Response:
    return forms.download_csv("scorecard", csv_text(view.scorecard(state.bets.open(forms.text("game"))[1])))
