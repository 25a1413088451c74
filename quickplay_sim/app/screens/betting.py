"""The betting game at the table."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api import live_betting as betting
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.state import desk
from quickplay_sim.domain import typed
from quickplay_sim.domain.betting import DEFAULT_TRACK, NUMBERS, BettingRules, typed_track
from quickplay_sim.domain.choices import CardFee
from quickplay_sim.views import books

if TYPE_CHECKING:
    from quickplay_sim.race.table import LiveBetting

screen = Blueprint("betting", __name__)


@screen.get("/new-betting")
def new() -> str:
    games = sorted(catalog.of_kind(desk().catalog.own(), catalog.BETTING_GAMES), key=lambda item: -item.changed)
    return render_template("new_betting.html", games=games, track=", ".join(map(str, DEFAULT_TRACK[:6])))


def _rules() -> BettingRules:
    with forms.at("track"):
        track = BettingRules(typed_track(forms.text("track"))).track
    stake, sign = forms.text("stake"), forms.text("currency")
    stake = stake.removeprefix(sign).removesuffix(sign).strip() or stake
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
    own, rules, real_cards = desk(), _rules(), forms.text("cards") == "real"
    players = [" ".join(line.split()) for line in forms.text("players").splitlines() if line.strip()]
    with forms.at("players"):
        table = betting.sit_down(players, rules, real_cards=real_cards, currency=forms.text("currency"))
    with forms.at("name"):
        path = own.folder.new(forms.text("name"), ".json") if forms.text("name") else None
    return forms.go("betting.show", game=own.betting.begin(table, path or own.folder.free("Betting game", ".json")))


@screen.get("/betting")
def show() -> str:
    name = forms.text("game")
    version, table = desk().betting.open(name)
    return render_template(
        "betting.html",
        name=name,
        file_version=version,
        table=table,
        result=betting.books_of(table),
        view=books,
        numbers=NUMBERS,
    )


def _change(step: Callable[["LiveBetting"], "LiveBetting"]) -> forms.Reply:
    desk().betting.change(forms.text("game"), forms.seen(), step)
    return forms.redraw()


@screen.post("/betting/throw")
def throw() -> forms.Reply:
    """An empty throw is rolled for the user."""
    dice = forms.text("total") or ("" if forms.ticked("roll") else forms.text("dice"))
    with forms.at("dice"):
        return _change(lambda table: betting.after_throw(table, dice) if dice else table.rolled())


@screen.post("/betting/cards")
def cards() -> forms.Reply:
    by_player = [typed.whole(each.strip() or "0", 0, forms.LARGEST) for each in request.form.getlist("cards")]
    return _change(lambda table: betting.after_cards(table, by_player))


@screen.post("/betting/deal")
def deal() -> forms.Reply:
    return _change(betting.next_deal)


@screen.post("/betting/undo")
def undo() -> forms.Reply:
    before = desk().betting.open(forms.text("game"))[1]
    return _change(lambda table: table.undone()) | {
        "said": f"Undid the last entry. It was: {books.last_throw(betting.books_of(before))}"
    }


@screen.get("/betting/board")
def board() -> Response:
    track = desk().betting.open(forms.text("game"))[1].company.rules.track
    return forms.download("board", ".pdf", lambda path: qp.print_cards(path, only="board", track=track))
