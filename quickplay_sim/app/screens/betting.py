"""The betting game at the table."""

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api import live_betting
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.state import state
from quickplay_sim.domain import typed
from quickplay_sim.domain.betting import DEFAULT_TRACK, NUMBERS, BettingRules, typed_track
from quickplay_sim.domain.choices import CardFee
from quickplay_sim.views import books

screen = Blueprint("betting", __name__)


@screen.get("/new-betting")
def new() -> str:
    games = catalog.latest_first(state.catalog.own(), catalog.BETTING_GAME)
    return render_template("new_betting.html", games=games, track=DEFAULT_TRACK[:6])


def _rules() -> BettingRules:
    with forms.at("track"):
        track = BettingRules(typed_track(forms.text("track"))).track
    sign = forms.text("currency")
    stake = forms.text("stake").removeprefix(sign).removesuffix(sign).strip() or forms.text("stake")
    with forms.at("stake"):
        return BettingRules(
            track,
            card_fee=CardFee.RISING if forms.ticked("rising") else CardFee.FLAT,
            fine_repeats=forms.ticked("fine_repeats"),
            even_deal=forms.ticked("even_deal"),
            decks=2 if forms.ticked("two_decks") else 1,
            stake=stake.replace(",", ".") or None,
        )


@screen.post("/new-betting")
def begin() -> forms.Reply:
    rules = _rules()
    real_cards = forms.text("cards") == "real"
    players = [" ".join(line.split()) for line in forms.text("players").splitlines() if line.strip()]
    with forms.at("players"):
        game = live_betting.start_game(players, rules, real_cards=real_cards, currency=forms.text("currency"))
    return forms.go("betting.show", game=state.betting.begin(game, forms.new_path(".json", "Betting game")))


@screen.get("/betting")
def show() -> str:
    name = forms.text("game")
    version, game = state.betting.open(name)
    result = live_betting.books_of(game)
    return render_template(
        "betting.html", name=name, file_version=version, game=game, result=result, view=books, numbers=NUMBERS
    )


@screen.post("/betting/throw")
def throw() -> forms.Reply:
    """Enter a throw. An empty one is rolled for the user."""
    dice = "" if forms.ticked("roll") else forms.text("total") or forms.text("dice")
    with forms.at("dice"):
        return forms.play(state.betting, lambda game: live_betting.after_throw(game, dice) if dice else game.rolled())


@screen.post("/betting/cards")
def cards() -> forms.Reply:
    counts = [typed.whole(each.strip() or "0", 0, forms.LARGEST_NUMBER) for each in request.form.getlist("cards")]
    return forms.play(state.betting, lambda game: live_betting.after_cards(game, counts))


@screen.post("/betting/deal")
def deal() -> forms.Reply:
    return forms.play(state.betting, live_betting.next_deal)


@screen.post("/betting/undo")
def undo() -> forms.Reply:
    _, game = state.betting.open(forms.text("game"))
    last = books.last_throw(live_betting.books_of(game))
    return forms.play(state.betting, lambda game: game.undone(), f"Undid the last entry. It was: {last}")


@screen.get("/betting/board")
def board() -> Response:
    _, game = state.betting.open(forms.text("game"))
    track = game.setup.rules.track
    return forms.download("board", ".pdf", lambda path: qp.print_cards(path, only="board", track=track))
