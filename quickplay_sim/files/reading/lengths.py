"""Holes' lengths: which column holds them, and whether it is in yards or metres."""

import re

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.values import is_number
from quickplay_sim.files.reading.ways_out import supplying

YARDS_IN_A_METRE = 1 / 0.9144
UNITS = ("yards", "metres")
SHORTEST_TEE = 40  # a column of smaller numbers is not lengths
_TEE = re.compile(
    r"black|blue|white|gold|red|yellow|green|silver|orange|purple|bronze|copper|tan|gr[ae]y|platinum|"
    r"champ|tournament|medal|back|middle|forward|member|senior|ladies|wom[ae]n|men|tees?|yards|yardage|yds|met(re|er)s"
)
_IN_METRES = re.compile(r"(?i:met(re|er)s)|\bm\b")  # a capital M marks the men's tees
_IN_YARDS = re.compile(r"yards|yardage|\byds?\b", re.I)
_NO_UNIT = "length distance"


def unit_of(table: Table) -> str | None:
    return next(filter(table.has, UNITS), None)


def _likely_unit(table: Table, title: str) -> str:
    in_caption = any(re.search(r"\bmet(re|er)s\b", text, re.I) for _, text in table.account.loose)
    return "metres" if in_caption or _IN_METRES.search(title) else "yards"


def tee_picks(table: Table) -> dict[int, Pick]:
    """Return, by index, a pick for each unused column that holds lengths under the name of a tee."""
    picks = {}
    for index, title in table.other_columns().items():
        texts = (row.at(index) for row in table.rows)
        if _TEE.search(header_key(title)) and all(is_number(text, 4) and int(text) >= SHORTEST_TEE for text in texts):
            picks[index] = Pick("column", title, _likely_unit(table, title))
    return picks


def choose_lengths(table: Table) -> None:
    """Leave the table with at most one column of lengths. Yards win over metres. With neither, a lone tee is taken."""
    chosen = table.picked("column")
    has_no_unit = table.has("yards") and matches(table.title("yards"), _NO_UNIT)
    if table.has("yards") and table.has("metres"):
        table.ignore("yards" if chosen & {"metres", "meters"} or has_no_unit else "metres")
    if unit := unit_of(table):
        is_guessed = not chosen and not matches(table.title(unit), f"{unit} yardage yds")
        if is_guessed and not all(text.isdecimal() for text in table.values(unit)):
            table.ignore(unit, "not whole numbers")
    if not unit_of(table) and len(tees := tee_picks(table)) == 1:
        index, pick = tees.popitem()
        table.use(index, pick.value)
    elif table.has("yards") and has_no_unit and "yards" not in chosen:
        index = table.indexes.pop("yards")
        table.use(index, _likely_unit(table, table.header[index]))


def unit_picks(table: Table) -> list[Pick]:
    """Return the two ways to read a column of lengths, if nothing says whether it is in yards or metres."""
    if not table.has("yards") or "yards" in table.picked("column") | table.picked("where"):
        return []
    title = table.title("yards")
    is_vague = matches(title, _NO_UNIT) or table.form.meaning(title) is None
    if not is_vague or _IN_YARDS.search(title) or any(_IN_YARDS.search(text) for _, text in table.account.loose):
        return []
    return [Pick("column", title, unit) for unit in UNITS]


def read_yards(row: Row) -> int | None:
    if metres := row.read_optional("metres", typed.decimal, 1, int(limits.YARDS / YARDS_IN_A_METRE)):
        return round(metres * YARDS_IN_A_METRE)
    return row.read_optional("yards", typed.whole, 1, limits.YARDS)


def require_lengths(table: Table, rows_by_hole: dict[int, Row]) -> None:
    if unit := unit_of(table):
        for number, row in rows_by_hole.items():
            if typed.is_nothing(row.text(unit)):
                row.fault(f"hole {number} has no {unit}", unit)
    elif tees := list(tee_picks(table).values()):
        table.fault(f"the yards stand under several tees ({listed(tee.heading for tee in tees)}): choose one", tees[:1])
    else:
        table.fault("no column yards: every hole needs its yards or metres", supplying(table, "yards"))
