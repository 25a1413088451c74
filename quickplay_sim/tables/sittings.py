"""The saved betting game: its players and rules, and all that was entered. See docs/files.md."""

from dataclasses import asdict
from pathlib import Path

from quickplay_sim.betting.table import BettingTable, Company, Entry, Said
from quickplay_sim.domain.betting import BettingRules
from quickplay_sim.tables import saved
from quickplay_sim.tables.saved import Content
from quickplay_sim.tables.saving.output import Output

FORMAT = saved.Format("sitting", 1)


def _table(content: Content, file: str) -> BettingTable:
    rules = BettingRules(**content["rules"])
    company = Company(tuple(content["players"]), rules, content["real_cards"], content["seed"], content["currency"])
    return BettingTable.start(company, [Entry(Said(said), tuple(numbers)) for said, numbers in content["entries"]])


def save_sitting(table: BettingTable, out: Output) -> None:
    content: Content = {**asdict(table.company), "entries": table.entries}
    stake = table.company.rules.stake
    content["rules"]["stake"] = None if stake is None else str(stake)
    saved.save(FORMAT, content, out)


def load_sitting(path: Path) -> BettingTable:
    return saved.load(FORMAT, path, _table)
