"""Reading a course's conditions table."""

import re

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import KINDS, Condition, ConditionsTable, Kind, parse_letter, unrolled
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.forms import Form, header_key
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.table import Table
from quickplay_sim.files.shipped import CARDS

TYPE = "Modifier Type"
NAME = "Condition"
LETTER = "Modifier"
CHANCES = "Roll Chances (1-6)"
CONDITIONS = Form("conditions", (TYPE, NAME, LETTER, CHANCES), headings={CHANCES: "rollchances"})
_KINDS = {header_key(kind): kind for kind in KINDS} | {"course": Kind.GROUND, "courseconditions": Kind.GROUND}


def parse_kind(text: str) -> Kind:
    if header_key(text) not in _KINDS:
        raise InputError(f"{quoted(text)} is an unknown type of condition: use {listed(KINDS)}")
    return _KINDS[header_key(text)]


def parse_faces(text: str) -> tuple[int, ...]:
    text = re.sub(r"^([1-6]),0+$", r"\1", text)  # a decimal comma, not a list
    parts = [typed.span(part.strip(), 1, 6) for part in re.split(r"[,;&]|\band\b|\bor\b", text)]
    return tuple(sorted({face for low, high in parts for face in range(low, high + 1)}))


def read_conditions(table: Table) -> ConditionsTable | None:
    """Return the conditions, or log what is wrong with them and return None."""
    conditions: list[Condition] = []
    kind = None
    earlier_faults = len(table.log.faults)
    for row in table.rows:
        if row.text(TYPE) or kind is None:  # an empty type is the type above
            kind = row.read(TYPE, parse_kind)
        name = row.read(NAME, typed.name)
        letter = row.read_optional(LETTER, parse_letter) or ""
        faces = row.read_optional(CHANCES, parse_faces) or ()
        if kind is None or name is None:
            continue
        condition = Condition(kind, name, letter, faces)
        for cause in condition.name_faults(conditions):
            row.fault(f"{quoted(row.text(NAME))} {cause}", NAME)
        for cause in condition.roll_faults(conditions):
            row.fault(f"{quoted(row.text(CHANCES))} {cause}", CHANCES)
        if sum(each.kind == kind for each in conditions) < limits.CONDITIONS_OF_A_KIND:
            conditions.append(condition)
    if len(table.log.faults) == earlier_faults:
        for cause in unrolled(conditions):
            table.fault(cause)
    return ConditionsTable(tuple(conditions)) if len(table.log.faults) == earlier_faults else None


def default_conditions() -> ConditionsTable:
    """Return the table that a new course starts with."""
    table = read_table(CARDS / "charts" / "default-conditions.csv", CONDITIONS)
    conditions = read_conditions(table)
    table.log.faults.raise_any()
    assert conditions is not None
    return conditions
