"""Golf at the table: a throw at a time, with the field keeping pace."""

from collections.abc import Callable

from flask import Blueprint, Response, render_template

from quickplay_sim.api.live_golf import STEPS, LiveGolf
from quickplay_sim.app import forms
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.state import state
from quickplay_sim.domain.dice import parse_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.views import live_golf, tournament
from quickplay_sim.views.results import frame_csv, own_blocks
from quickplay_sim.views.terms import APP

screen = Blueprint("golf", __name__)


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
        warnings=state.folder.notes("game", name).get("warnings", []),
    )


def _change(step: Callable[[LiveGolf], LiveGolf]) -> forms.Reply:
    state.golf.change(forms.text("game"), forms.seen(), step)
    return forms.redraw()


@screen.post("/golf/throw")
def throw() -> forms.Reply:
    """Enter a throw, or roll one for the user if the box is empty."""
    if not forms.text("dice"):
        return _change(STEPS["roll"])
    with forms.at("dice"):
        dice = parse_throw(forms.text("dice"))
        return _change(lambda game: game.after(lambda live: live.after(dice)))


@screen.post("/golf/score")
def score() -> forms.Reply:
    strokes = forms.whole("strokes")
    with forms.at("strokes"):
        if strokes is None:
            raise InputError("give the number of strokes")
        return _change(lambda game: game.after(lambda live: live.scored(strokes)))


@screen.post("/golf/undo")
def undo() -> forms.Reply:
    """Undo, and say what the dice were, since real ones may have been picked up."""
    game = _game()
    last = (game.previous or game).event.thrown[-1:]
    return _change(LiveGolf.undone) | {"said": live_golf.undone(last[0]) if last else "Undid the round."}


@screen.post(f"/golf/<any({', '.join(STEPS)}):step>")
def take(step: str) -> forms.Reply:
    return _change(STEPS[step])


@screen.get("/golf/odds")
def odds() -> str:
    game = _game()
    with state.solving:
        result = game.odds
    return render_template(
        "parts/odds.html",
        title=game.season.fixtures[game.place].name if game.season and game.previous else "",
        shown=live_golf.live_odds(result, game.event),
        cut=live_golf.likely_cut(result, game.event),
        notices=result.notices,
    )


@screen.get("/golf/standings")
def standings() -> str:
    result = _game().standings()
    return render_template(
        "standings.html",
        title="Standings",
        blocks=own_blocks(result, APP),
        events=result.events["event"].tolist(),
        export="standings",
    )


def _event() -> LiveGolf:
    """Return the event that is asked for, or else the latest."""
    game = _game()
    number = forms.whole("event")
    return game.at(number - 1) if number else game.previous or game


@screen.get("/golf/field")
def field() -> str:
    game = _event()
    title = game.season.fixtures[game.place].name if game.season else "The whole field"
    blocks = [live_golf.news(game.event), *own_blocks(game.result, APP)[1:]]
    return render_template("standings.html", title=title, blocks=blocks, events=[], export="leaderboard")


@screen.post("/golf/season-odds")
def season_odds() -> forms.Reply:
    name = forms.text("game")
    path = state.folder.path(name)
    back = Link("Back to the game", "golf.show", {"game": name})

    def work(progress: Progress) -> Outcome:
        return Outcome("From where the season stands.", back, LiveGolf.open(path).season_odds(progress))

    return forms.watch(state.jobs.start("The season's odds", back, work))


@screen.get("/golf/export/<any(scorecards, standings, leaderboard):what>")
def export(what: str) -> Response:
    game = _event()
    if what == "scorecards":
        frame = game.scorecards()
    else:
        frame = (game.standings() if what == "standings" else game.result).to_frame()
    title = state.folder.label(forms.text("game")).removesuffix(".json")
    return forms.download_csv(f"{title} {what}", frame_csv(frame))
