"""Golf at the table: a throw at a time, with the field keeping pace."""

from collections.abc import Callable

from flask import Blueprint, Response, render_template

from quickplay_sim.api.golf_table import STEPS, GolfTable
from quickplay_sim.app import forms
from quickplay_sim.app.desk import desk
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.domain.dice import parse_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.views import at_the_table, tournament
from quickplay_sim.views.results import frame_csv, own_blocks
from quickplay_sim.views.terms import APP

screen = Blueprint("golf", __name__)


def _game() -> GolfTable:
    return desk().golf.open(forms.text("game"))[1]


@screen.get("/golf")
def show() -> str:
    name = forms.text("game")
    version, game = desk().golf.open(name)
    return render_template(
        "golf.html",
        name=name,
        file_version=version,
        game=game,
        view=at_the_table,
        board=tournament,
        warnings=desk().folder.notes("game", name).get("warnings", []),
    )


def _change(step: Callable[[GolfTable], GolfTable]) -> forms.Reply:
    desk().golf.change(forms.text("game"), forms.seen(), step)
    return forms.redraw()


@screen.post("/golf/throw")
def throw() -> forms.Reply:
    """An empty throw is rolled for the user."""
    if not forms.text("dice"):
        return _change(STEPS["roll"])
    with forms.at("dice"):
        dice = parse_throw(forms.text("dice"))
        return _change(lambda game: game.after(lambda table: table.after(dice)))


@screen.post("/golf/score")
def score() -> forms.Reply:
    strokes = forms.whole("strokes")
    with forms.at("strokes"):
        if strokes is None:
            raise InputError("give the number of strokes")
        return _change(lambda game: game.after(lambda table: table.scored(strokes)))


@screen.post(f"/golf/<any({', '.join(STEPS)}):step>")
def take(step: str) -> forms.Reply:
    return _change(STEPS[step])


@screen.get("/golf/odds")
def odds() -> str:
    game = _game()
    with desk().solving:
        result = game.odds
    return render_template("parts/odds.html", shown=at_the_table.live_odds(result, game.event), notices=result.notices)


@screen.get("/golf/standings")
def standings() -> str:
    blocks = own_blocks(_game().standings(), APP)
    return render_template("standings.html", title="Standings", name=forms.text("game"), blocks=blocks)


@screen.get("/golf/field")
def field() -> str:
    game = _game()
    blocks = own_blocks((game.previous or game).result, APP)[1:]  # the summary is on the game's own page
    return render_template("standings.html", title="The whole field", name=forms.text("game"), blocks=blocks)


@screen.post("/golf/season-odds")
def season_odds() -> forms.Reply:
    own, name = desk(), forms.text("game")
    path, back = own.folder.path(name), Link("Back to the game", "golf.show", {"game": name})

    def work(progress: Progress) -> Outcome:
        return Outcome("From where the season stands.", back, GolfTable.open(path).season_odds(progress))

    return forms.watch(own.jobs.start("The season's odds", back, work))


@screen.get("/golf/scorecards")
def scorecards() -> Response:
    game = _game()
    text = frame_csv((game.previous or game).result.scorecards)
    title = f"{desk().folder.label(forms.text('game')).removesuffix('.json')} scorecards"
    return forms.download(title, ".csv", lambda path: path.write_bytes(text.encode()))
