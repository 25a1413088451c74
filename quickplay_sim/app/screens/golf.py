"""Golf at the table: beginning a round, a tournament or a season, and playing it a throw at a time."""

import contextlib
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api.live_golf import STEPS, LiveGolf
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.state import state
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.dice import parse_throw, throw_text
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import as_written, gross
from quickplay_sim.domain.results import Result
from quickplay_sim.domain.text import without_folders
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, DEFAULT_SEASON, SEASON_GOLFERS
from quickplay_sim.views import live_golf, tournament
from quickplay_sim.views.notices import message
from quickplay_sim.views.results import frame_csv, own_blocks
from quickplay_sim.views.terms import APP

screen = Blueprint("golf", __name__)


def _kind() -> str:
    return forms.text("kind") if forms.text("kind") in ("tournament", "season") else "round"


def _with_more(golfers: Golfers) -> Golfers:
    """Return the golfers, mixed with the form's second set if it has one."""
    more = forms.text("more_golfers")
    return qp.load_golfers([golfers, state.golfers.open(more).cards]) if more else golfers


@screen.get("/new-golf")
def new() -> str:
    """Show the form. Shipped cards stand in for any that have been damaged since they were last used."""
    course = state.courses.open(DEFAULT_COURSE)
    with contextlib.suppress(InputError):
        course = settings.current_course()
    schedule = forms.text("schedule") or DEFAULT_SEASON
    if _kind() == "season":
        usual_golfers = SEASON_GOLFERS.get(schedule, DEFAULT_GOLFERS)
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


def _table_golfers(golfers: Golfers) -> list[str]:
    """Return the names that were typed. Guests must be asked for, so that a mistyped name cannot pass for one."""
    names = []
    for index, name in enumerate(map(str.strip, request.form.getlist("table"))):
        with forms.at("table", index):
            if name:
                names.append(name if forms.ticked("guests") and name not in golfers else golfers[name].name)
    return names


def _own_file(field: str) -> Path | None:
    return state.folder.path(forms.text(field)) if forms.text(field) else None


def _new_event(golfers: Golfers, names: list[str], game: str) -> tuple[LiveGolf, Result, str]:
    """Return a new round or tournament, the result that holds its notices, and a title for its file."""
    course = state.courses.open(forms.text("course")).cards
    is_round = _kind() == "round"
    with_cards = [name for name in names if name in golfers]
    with forms.at("table"):
        if is_round and not with_cards:
            raise InputError("name at least one golfer who has a card")
    result = qp.tournament(
        course,
        golfers,
        golfer=with_cards if is_round else None,
        field=_own_file("field"),
        table=names,
        conditions=settings.conditions_of(settings.from_form()),
        game=game if is_round or not course.has_cards else GameName.QUICK_PLAY,
        event_rounds=1 if is_round else forms.whole("rounds"),
        cut=0 if is_round else forms.whole("cut"),
        week=forms.ticked("week"),
        seed=forms.whole("seed"),
        through=1,
        **state.folder.picks(forms.text("field")),
    )
    return LiveGolf.of_event(result.event, game), result, f"{course.title} {_kind()}"


def _new_season(golfers: Golfers, names: list[str], game: str) -> tuple[LiveGolf, Result, str]:
    """Return a new season, the result that holds its notices, and a title for its file."""
    name = forms.text("schedule")
    result = qp.season(
        state.folder.source(name, "seasons"),
        golfers,
        prizes=_own_file("prizes"),
        table=names,
        seed=forms.whole("seed"),
        through=1,
        **state.folder.picks(name),
    )
    season = replace(result.season, name=state.folder.label(name))
    return LiveGolf.of_season(season, game), result, f"{without_folders(season.name)} season"


@screen.post("/new-golf")
def begin() -> forms.Reply:
    golfers = _with_more(state.golfers.open(forms.text("golfers") or DEFAULT_GOLFERS).cards)
    start = _new_season if _kind() == "season" else _new_event
    game, result, title = start(golfers, _table_golfers(golfers), forms.text("game") or GameName.QUICK_PLAY)
    name = state.golf.begin(game, forms.new_path(".json", title))
    notices = [each for each in result.notices if each.code not in (Code.EVENT_NOT_SAVED, Code.SEASON_NOT_SAVED)]
    state.folder.note("game", name, warnings=[state.folder.shortened(message(each, APP)) for each in notices])
    return forms.go("golf.show", game=name)


def _game() -> LiveGolf:
    return state.golf.open(forms.text("game"))[1]


@screen.get("/golf")
def show() -> str:
    name = forms.text("game")
    version, game = state.golf.open(name)
    return render_template(
        "golf.html",
        name=name,
        file_version=version,
        game=game,
        view=live_golf,
        board=tournament,
        gross=gross,
        as_written=as_written,
    )


@screen.post("/golf/throw")
def throw() -> forms.Reply:
    """Enter a throw, or roll one for the user if the box is empty."""
    if not forms.text("dice"):
        return forms.play(state.golf, STEPS["roll"])
    with forms.at("dice"):
        dice = parse_throw(forms.text("dice"))
        return forms.play(state.golf, lambda game: game.after(lambda live: live.after(dice)))


@screen.post("/golf/score")
def score() -> forms.Reply:
    strokes = forms.whole("strokes")
    with forms.at("strokes"):
        if strokes is None:
            raise InputError("give the number of strokes")
        return forms.play(state.golf, lambda game: game.after(lambda live: live.scored(strokes)))


@screen.post("/golf/undo")
def undo() -> forms.Reply:
    """Undo, and say what the dice were, since real ones may have been picked up."""
    game = _game()
    what = "the round"
    if thrown := (game.previous or game).event.thrown:
        last = thrown[-1]
        what = f"{last.golfer}'s {throw_text(last.throws[-1]) if last.throws else 'score'}"
    return forms.play(state.golf, LiveGolf.undone, f"Undid {what}.")


@screen.post(f"/golf/<any({', '.join(STEPS)}):step>")
def take(step: str) -> forms.Reply:
    return forms.play(state.golf, STEPS[step])


@screen.get("/golf/odds")
def odds() -> str:
    game = _game()
    with state.solving:
        result = game.odds
    return render_template("parts/odds.html", game=game, result=result, view=live_golf)


@screen.get("/golf/standings")
def standings() -> str:
    result = _game().standings()
    events = result.events["event"].tolist()
    blocks = own_blocks(result, APP)
    return render_template("standings.html", title="Standings", blocks=blocks, events=events, export="standings")


def _event() -> LiveGolf:
    """Return the event that is asked for, or else the latest."""
    game = _game()
    number = forms.whole("event")
    return game.at(number - 1) if number else game.previous or game


@screen.get("/golf/field")
def field() -> str:
    game = _event()
    title = game.season.fixtures[game.place].name if game.season else "The whole field"
    news = f"{live_golf.news(game.event)} {tournament.format_text(game.event)}".strip()
    blocks = [news, *own_blocks(game.result, APP)[1:]]
    return render_template("standings.html", title=title, blocks=blocks, events=[], export="leaderboard")


@screen.post("/golf/season-odds")
def season_odds() -> forms.Reply:
    name = forms.text("game")
    path = state.folder.path(name)
    back = Link("Back to the game", "golf.show", {"game": name})

    def work(progress: Progress) -> Outcome:
        return Outcome("From where the season stands.", back, LiveGolf.open(path).season_odds(progress))

    return forms.start_job("The season's odds", back, work)


@screen.get("/golf/export/<any(scorecards, standings, leaderboard):what>")
def export(what: str) -> Response:
    game = _event()
    if what == "scorecards":
        frame = game.scorecards()
    else:
        frame = (game.standings() if what == "standings" else game.result).to_frame()
    title = state.folder.label(forms.text("game")).removesuffix(".json")
    return forms.download_csv(f"{title} {what}", frame_csv(frame))
