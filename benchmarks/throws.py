"""A throw in the betting game and its page, early and late in an evening."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import Job, Row, ratios, seconds

import quickplay_sim as qp
from quickplay_sim.api.live_betting import next_deal
from quickplay_sim.app.site import make_site
from quickplay_sim.files.saved.betting_games import save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.game import Setup
from quickplay_sim.race.live import LiveBetting

PLAYERS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def _thrower(folder: Path, deals: int) -> Job:
    """Return a job that makes a throw in the last of so many deals, and draws the page. The throws only cost fines."""
    game = LiveBetting.start(Setup(PLAYERS, qp.BettingRules(stake="0.25"), real_cards=False, seed=1))
    while len(game.deals) < deals or game.deal.qualifying:
        game = next_deal(game) if game.deal.winner else game.rolled()
    save_betting_game(game, Output.at(folder / f"{deals}.json", force=False))
    client = make_site(folder).test_client()
    query = f"?game=./{deals}.json"
    page = client.get(f"/betting{query}").text

    def throw() -> None:
        nonlocal page
        form = {"total": game.deal.missed_cut[0], "version": re.search(r'data-version="(\w+)"', page)[1]}
        reply = client.post(f"/betting/throw{query}", data=form).json
        assert "refused" not in reply, reply
        page = client.get(f"/betting{query}").text

    return throw


def throw() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        late, early = (seconds(_thrower(Path(folder), deals), times=10) for deals in (1000, 10))
        yield Row("A throw and its page at 1,000 deals / at 10: time", ratios(late, early), at_most=2)
