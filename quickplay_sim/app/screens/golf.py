"""Golf at the table: playing a round, a tournament or a season a throw at a time."""

from collections.abc import Callable

from flask import Blueprint, Response, render_template

from quickplay_sim.api.league_page import write_league_page
from quickplay_sim.api.live_golf import STEPS, LiveGolf
from quickplay_sim.app import forms
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.screens import new_golf
from quickplay_sim.app.screens.files import REPORT_POLICY
from quickplay_sim.app.state import state
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import PICKED_UP, as_written, gross, parse_score
from quickplay_sim.views import live_golf, tournament
from quickplay_sim.views.report.league import league_page
from quickplay_sim.views.results import frame_csv, own_blocks
from quickplay_sim.views.terms import APP

screen = Blueprint("golf", __name__)
screen.add_url_rule("/new-golf", view_func=new_golf.new)
screen.add_url_rule("/new-golf", view_func=new_golf.begin, methods=["POST"])


def _game() -> LiveGolf:
    return state.golf.open(forms.text("game"))[1]


def _page(template: str, game: LiveGolf, **more: object) -> str:
    return render_template(
        template,
        name=forms.text("game"),
        game=game,
        view=live_golf,
        board=tournament,
        gross=gross,
        as_written=as_written,
        **more,
    )


def _play(step: Callable[[LiveGolf], LiveGolf]) -> forms.Reply:
    """Take a step. If it ends an event that was reopened, say who won, since the page goes on to a later one."""
    before, game = state.golf.change(forms.text("game"), forms.seen(), step)
    place = before.place
    if not game.season or game.place == place or (game.previous and game.previous.place == place):
        return forms.redraw()
    return forms.redraw(f"{game.season.fixtures[place].name} is over. {live_golf.news(game.at(place).event)}")


@screen.get("/golf")
def show() -> str:
    version, game = state.golf.open(forms.text("game"))
    return _page("golf.html", game, file_version=version)


@screen.post("/golf/throw")
def throw() -> forms.Reply:
    with forms.at("dice"):
        if not forms.text("dice"):
            raise InputError("type the dice that you threw, or press Roll for me")
        return _play(lambda game: game.after_typing(forms.text("dice")))


@screen.post("/golf/score")
def score() -> forms.Reply:
    with forms.at("strokes"):
        return _play(lambda game: game.after_score(forms.text("strokes")))


@screen.post("/golf/pick-up")
def pick_up() -> forms.Reply:
    return _play(lambda game: game.after(lambda live: live.scored(PICKED_UP)))


@screen.post("/golf/withdraw")
def withdraw() -> forms.Reply:
    name = forms.text("golfer")
    return forms.play(state.golf, lambda game: game.after(lambda live: live.without(name)), f"{name} has withdrawn.")


@screen.post("/golf/undo")
def undo() -> forms.Reply:
    game = _game()
    said = f"Undid {live_golf.step_text(game.last_step, (game.previous or game).event)}." if game.last_step else ""
    return forms.play(state.golf, LiveGolf.undone, said)


@screen.post("/golf/redo")
def redo() -> forms.Reply:
    game = _game()
    said = f"Redid {live_golf.step_text(game.next_step, game.event)}." if game.next_step else ""
    return forms.play(state.golf, LiveGolf.redone, said)


@screen.post(f"/golf/<any({', '.join(STEPS)}):step>")
def take(step: str) -> forms.Reply:
    return _play(STEPS[step])


@screen.get("/golf/odds")
def odds() -> str:
    game = _game()
    with state.solving:
        result = game.odds
    return render_template("parts/odds.html", game=game, result=result, view=live_golf)


@screen.get("/golf/standings")
def standings() -> str:
    result = _game().standings()
    events = {number: each.name for number, each in enumerate(result.season.fixtures, 1) if each.event.rounds}
    blocks = own_blocks(result, APP)
    return render_template(
        "standings.html", title="Standings", blocks=blocks, events=events, export="standings", cards=False
    )


def _event(game: LiveGolf) -> LiveGolf:
    """Return the event that is asked for, or else the latest."""
    number = forms.whole("event")
    return game.at(number - 1) if number else game.previous or game


def _where() -> tuple[str, int | None, int]:
    """Return the golfer, the round and the place of the hole that the address names. The playoff has no round."""
    return forms.text("golfer"), forms.whole("round"), (forms.whole("hole") or 0) - 1


@screen.get("/golf/scorecards")
def scorecards() -> str:
    return _page("golf/scorecards.html", _event(_game()))


@screen.get("/golf/hole")
def hole() -> str:
    version, game = state.golf.open(forms.text("game"))
    game = _event(game)
    return _page("golf/hole.html", game, visit=game.live.played_hole(*_where()), file_version=version)


@screen.post("/golf/correct")
def correct() -> forms.Reply:
    where = _where()

    def step(game: LiveGolf) -> LiveGolf:
        event = _event(game)
        with forms.at("strokes"):
            return event.after(lambda live: live.corrected(*where, parse_score(forms.text("strokes"))))

    before, after = state.golf.change(forms.text("game"), forms.seen(), step)
    is_reopened = _event(before).event.finished and not _event(after).event.finished
    more = " That opens the event again: go back to the game to finish it." if is_reopened else ""
    return forms.redraw(f"The score is corrected.{more}")


@screen.get("/golf/league")
def league() -> Response:
    game = _game()
    page = league_page(game.season or game.event)
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": REPORT_POLICY})


@screen.get("/golf/league/file")
def league_file() -> Response:
    name = forms.text("game")
    title = state.folder.label(name).removesuffix(".json")
    return forms.download(title, ".html", lambda path: write_league_page(path, state.folder.path(name)))


@screen.get("/golf/field")
def field() -> str:
    game = _event(_game())
    title = game.season.fixtures[game.place].name if game.season else "The whole field"
    news = f"{live_golf.news(game.event)} {tournament.format_text(game.event)}".strip()
    blocks = [news, *own_blocks(game.result, APP)[1:]]
    cards = bool(game.event.entered)
    return render_template("standings.html", title=title, blocks=blocks, events={}, export="leaderboard", cards=cards)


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
    game = _event(_game())
    if what == "scorecards":
        frame = game.scorecards()
    else:
        frame = (game.standings() if what == "standings" else game.result).to_frame()
    title = state.folder.label(forms.text("game")).removesuffix(".json")
    return forms.download_csv(f"{title} {what}", frame_csv(frame))
