"""The saved betting game: its players and rules, and all that was entered. See docs/files.md."""

from dataclasses import asdict
from pathlib import Path

from quickplay_sim.domain.betting import BettingRules
from quickplay_sim.files.saved import json_file as saved
from quickplay_sim.files.saved.json_file import Content
from quickplay_sim.files.writing.output import Output
from quickplay_sim.race.table import Entry, EntryKind, LiveBetting, Players

FORMAT = saved.Format("sitting", 1)


def _table(content: Content, file: str) -> LiveBetting:
    rules = BettingRules(**content["rules"])
    company = Players(tuple(content["players"]), rules, content["real_cards"], content["seed"], content["currency"])
    return LiveBetting.start(company, [Entry(EntryKind(said), tuple(numbers)) for said, numbers in content["entries"]])


def save_betting_game(table: LiveBetting, out: Output) -> None:
    content: Content = {**asdict(table.company), "entries": table.entries}
    stake = table.company.rules.stake
    content["rules"]["stake"] = None if stake is None else str(stake)
    saved.save(FORMAT, content, out)


def load_betting_game(path: Path) -> LiveBetting:
    return saved.load(FORMAT, path, _table)
