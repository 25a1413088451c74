"""Beginning a round, a tournament or a season of golf at the table."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from flask import render_template, request

import quickplay_sim as qp
from quickplay_sim.api.arguments import game_of
from quickplay_sim.api.entering import notices_of_ratings
from quickplay_sim.api.live_golf import LiveGolf
from quickplay_sim.api.strokes import allowance_of
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.golfer_rows import golfer_rows, on_a_card
from quickplay_sim.app.state import state
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.results import Result
from quickplay_sim.domain.text import without_folders
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, DEFAULT_SEASON, SEASON_GOLFERS
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP


class _Row(NamedTuple):
    """One of the user's golfers, as the form has them."""

    place: int
    name: str
    way: str
    handicap: float | None


def _kind() -> str:
    return forms.text("kind") if forms.text("kind") in ("tournament", "season") else "round"


def _with_more(golfers: Golfers) -> Golfers:
    """Return the golfers, mixed with the form's second set if it has one."""
    more = forms.text("more_golfers")
    return qp.load_golfers([golfers, state.golfers.open(more).cards]) if more else golfers


def new() -> str:
    """Show the form. Shipped cards stand in for any that have been damaged since they were last used."""
    course = state.courses.open(DEFAULT_COURSE)
    with contextlib.suppress(InputError):
        course = settings.current_course()
    schedule = forms.text("schedule") or DEFAULT_SEASON
    if _kind() == "season":
        usual_golfers = settings.golfers_for_schedule(schedule)
    else:
        usual_golfers = settings.for_course(course)["golfers"]
    golfers = state.golfers.open(DEFAULT_GOLFERS)
    with contextlib.suppress(InputError):
        golfers = state.golfers.open(forms.text("golfers") or usual_golfers)
    names = golfers.cards.names
    with contextlib.suppress(InputError):
        names = _with_more(golfers.cards).names
    return render_template(
        "new_golf.html",
        kind=_kind(),
        course=course,
        golfers=golfers,
        more_golfers=forms.text("more_golfers"),
        names=names,
        schedule=schedule,
        games=catalog.latest_first(state.catalog.own(), *catalog.GOLF_GAMES),
        choices=settings.choices(),
    )


def _rows(golfers: Golfers) -> list[_Row]:
    """Return the golfers who were typed. A guest must be asked for, so that a mistyped name cannot pass for one."""
    rows = []
    ways = dict(enumerate(request.form.getlist("game")))
    for row in golfer_rows("table", "handicap", lambda name: golfers[name].name if name in golfers else name):
        way = ways.get(row.place)
        with forms.at("table", row.place):
            if not forms.ticked("guests") or way in (GameName.QUICK_PLAY, GameName.SHOTS):
                on_a_card(golfers, row.name, "For a guest with no card, tick Allow guests and choose By score")
        rows.append(_Row(row.place, row.name, way or GameName.QUICK_PLAY, row.handicap()))
    return rows


def _own_file(field: str) -> Path | None:
    return state.folder.path(forms.text(field)) if forms.text(field) else None


def _new_event(golfers: Golfers, rows: list[_Row]) -> tuple[LiveGolf, Result, str]:
    """Return a new round or tournament, the result that holds its notices, and a title for its file."""
    course = state.courses.open(forms.text("course")).cards
    is_round = _kind() == "round"
    with_cards = {row.name: row.way for row in rows if row.name in golfers}
    with forms.at("table"):
        if is_round and not with_cards:
            raise InputError("name at least one golfer who has a card")
    with forms.at("allowance"):
        if forms.text("allowance") and not forms.ticked("net"):
            raise InputError("an allowance counts only in net play: tick Net, or leave this empty")
        allowance = allowance_of(forms.text("allowance") or None, forms.ticked("net"))
    for row in rows:
        if row.name in golfers and row.way == GameName.SHOTS:
            with forms.at("game", row.place):
                game_of(row.way).require_playable(course, golfers.select([row.name]))
    all_by_shots = not course.has_cards or (is_round and set(with_cards.values()) == {GameName.SHOTS})
    result = qp.tournament(
        course,
        golfers,
        golfer=list(with_cards) if is_round else None,
        field=None if is_round else _own_file("field"),
        table=[row.name for row in rows],
        conditions=settings.conditions_of(settings.from_form()),
        game=GameName.SHOTS if all_by_shots else GameName.QUICK_PLAY,
        event_rounds=1 if is_round else forms.whole("rounds"),
        cut=0 if is_round else forms.whole("cut"),
        week=not is_round and forms.ticked("week"),
        scoring=forms.text("scoring") or None,
        net=forms.ticked("net"),
        allowance=allowance,
        seed=forms.whole("seed"),
        through=1,
        **state.folder.picks("" if is_round else forms.text("field")),
    )
    game = LiveGolf.of_event(result.event, throws_conditions=forms.ticked("throws_conditions"))
    return game, result, f"{course.title} {_kind()}"


def _too_few_cards(schedule: str, golfers: Golfers, error: InputError) -> InputError:
    """Say in a sentence that a schedule's fields name golfers whom the set lacks."""
    if schedule in SEASON_GOLFERS:
        cause = f"the {schedule} season has golfers who are not in {without_folders(golfers.name)}"
        return InputError(f"{cause}: choose {SEASON_GOLFERS[schedule]}, which has them all")
    return InputError(error.faults[0], "Choose golfer cards that have the schedule's golfers, or mend its fields")


def _new_season(golfers: Golfers, rows: list[_Row]) -> tuple[LiveGolf, Result, str]:
    """Return a new season, the result that holds its notices, and a title for its file."""
    name = forms.text("schedule")
    try:
        result = qp.season(
            state.folder.source(name, "seasons"),
            golfers,
            prizes=_own_file("prizes"),
            table=[row.name for row in rows],
            seed=forms.whole("seed"),
            through=1,
            **state.folder.picks(name),
        )
    except InputError as error:
        if not all(fault.golfer for fault in error.faults):
            raise
        with forms.at("golfers"):
            raise _too_few_cards(name, golfers, error) from None
    season = replace(result.season, name=state.folder.label(name))
    game = LiveGolf.of_season(season, throws_conditions=forms.ticked("throws_conditions"))
    return game, result, f"{without_folders(season.name)} season"


def begin() -> forms.Reply:
    golfers = _with_more(state.golfers.open(forms.text("golfers") or DEFAULT_GOLFERS).cards)
    start = _new_season if _kind() == "season" else _new_event
    rows = _rows(golfers)
    try:
        game, result, title = start(golfers, rows)
    except InputError as error:
        if error.advice is not Advice.GIVE_ENTRANTS_HANDICAPS:
            raise
        with forms.at("golfers" if _kind() == "season" else "net"):
            raise InputError(error.cause, "Choose golfer cards or a field with handicaps, or play gross") from None
    for row in rows:
        with forms.at("game", row.place):
            game = game.playing_by(row.name, row.way)
        with forms.at("handicap", row.place):
            game = game.playing_off(row.name, row.handicap)
    name = state.golf.begin(game, forms.new_path(".json", title))
    unsaid = (Code.EVENT_NOT_SAVED, Code.SEASON_NOT_SAVED, Code.NO_COURSE_RATING)
    notices = [each for each in result.notices if each.code not in unsaid] + notices_of_ratings([game.event])
    state.folder.note("game", name, warnings=[state.folder.shortened(message(each, APP)) for each in notices])
    return forms.go("golf.show", game=name)
