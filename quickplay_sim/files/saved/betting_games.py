"""The saved betting game: its players and rules, and all that was entered. See docs/files.md."""

import re
from dataclasses import asdict, replace
from pathlib import Path

from quickplay_sim.domain.betting import BettingRules
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.json_file import Content
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.game import Setup
from quickplay_sim.race.live import Entry, EntryKind, LiveBetting, deal_entries, deal_text


def _from_pairs(pairs: list[tuple[str, list[int]]]) -> list[Entry]:
    return [Entry(EntryKind(kind), tuple(numbers)) for kind, numbers in pairs]


def _entries(content: Content) -> list[Entry]:
    if "entries" in content:  # format 1
        return _from_pairs(content["entries"])
    return [entry for text in content["deals"] for entry in (Entry(EntryKind.DEAL), *deal_entries(str(text)))][1:]


def _rules(content: Content) -> BettingRules:
    """Return the rules. A saved stake's point is a decimal point, so `1.125` gets a zero that puts it beyond doubt."""
    stake = content["stake"] and re.sub(r"^(\D*[1-9]\d{0,2}\.\d{3})(\D*)$", r"\g<1>0\2", str(content["stake"]))
    rules: Content = content | {"stake": stake}
    return BettingRules(**rules)


def _replayed(content: Content, file: str) -> LiveBetting:
    rules = _rules(content["rules"])
    setup = Setup(tuple(content["players"]), rules, content["real_cards"], content["seed"], content["currency"])
    return replace(LiveBetting.start(setup, _entries(content)), to_redo=tuple(_from_pairs(content.get("to_redo", []))))


def save_betting_game(game: LiveBetting, out: Output) -> None:
    deals = [*(closed.text for closed in game.closed), deal_text(game.entries)]
    content: Content = {**asdict(game.setup), "deals": deals, "to_redo": game.to_redo}
    stake = game.setup.rules.stake
    content["rules"]["stake"] = None if stake is None else str(stake)
    saved.save("sitting", content, out)


def load_betting_game(path: Path) -> LiveBetting:
    return saved.load("sitting", path, _replayed)
