"""The betting game at the table."""

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api import live_betting
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.state import state
from quickplay_sim.domain import typed
from quickplay_sim.domain.betting import DEFAULT_TRACK, FAIR_TRACK, NUMBERS, BettingRules, typed_track
from quickplay_sim.domain.choices import CardFee
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.money import currency_in
from quickplay_sim.views import books

screen = Blueprint("betting", __name__)
BOARDS = {"standard": DEFAULT_TRACK, "fair": FAIR_TRACK}
DEALS_SHOWN = 10


@screen.get("/new-betting")
def new() -> str:
    boards = {name: live_betting.chances_on(BettingRules(track)) for name, track in BOARDS.items()}
    fault = None
    try:
        if forms.text("track"):
            boards["own"] = live_betting.chances_on(BettingRules(typed_track(forms.text("track"))))
    except InputError as error:
        fault = error
    games = catalog.latest_first(state.catalog.own(), catalog.BETTING_GAME)
    return render_template("new_betting.html", games=games, boards=boards, fault=fault, numbers=NUMBERS)


def _rules() -> BettingRules:
    with forms.at("track"):
        track = BOARDS.get(forms.text("board") or "standard") or BettingRules(typed_track(forms.text("track"))).track
    sign = forms.text("currency")
    stake = forms.text("stake").removeprefix(sign).removesuffix(sign).strip() or forms.text("stake")
    with forms.at("stake"):
        if other := currency_in(stake):
            raise InputError(f"the stake is in {other}: give that as the currency sign")
        return BettingRules(
            track,
            card_fee=CardFee.RISING if forms.ticked("rising") else CardFee.FLAT,
            fine_repeats=forms.ticked("fine_repeats"),
            even_deal=forms.ticked("even_deal"),
            decks=2 if forms.ticked("two_decks") else 1,
            stake=stake or None,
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
    return render_template(
        "betting.html",
        name=name,
        file_version=version,
        game=game,
        result=live_betting.books_of(game),
        view=books,
        numbers=NUMBERS,
        deals_shown=None if forms.ticked("all_deals") else DEALS_SHOWN,
    )


@screen.post("/betting/throw")
def throw() -> forms.Reply:
    dice = forms.text("total") or forms.text("dice")
    with forms.at("dice"):
        if forms.ticked("roll"):
            return forms.play(state.betting, lambda game: game.rolled())
        return forms.play(state.betting, lambda game: live_betting.after_throw(game, dice))


@screen.post("/betting/cards")
def cards() -> forms.Reply:
    """Enter who holds a golfer. A lone number and the Enter key may be the next throw, typed ahead."""
    texts = [each.strip() for each in request.form.getlist("cards")]
    if forms.ticked("by_key") and not any(texts[1:]):
        raise InputError("cards are wanted here, not a throw. If no one else has any, press Enter the cards")
    counts = []
    for index, text in enumerate(texts):
        with forms.at("cards", index):
            counts.append(typed.whole(text or "0", 0, forms.LARGEST_NUMBER))
    return forms.play(state.betting, lambda game: live_betting.after_cards(game, counts))


@screen.post("/betting/deal")
def deal() -> forms.Reply:
    return forms.play(state.betting, live_betting.next_deal)


@screen.post("/betting/undo")
def undo() -> forms.Reply:
    _, game = state.betting.open(forms.text("game"))
    last = books.last_throw(live_betting.books_of(game))
    return forms.play(state.betting, lambda game: game.undone(), f"Undid the last entry. It was: {last}")


@screen.post("/betting/redo")
def redo() -> forms.Reply:
    return forms.play(state.betting, lambda game: game.redone(), "Redid the entry.")


@screen.get("/betting/board")
def board() -> Response:
    _, game = state.betting.open(forms.text("game"))
    track = game.setup.rules.track
    return forms.download("board", ".pdf", lambda path: qp.print_cards(path, only="board", track=track))
