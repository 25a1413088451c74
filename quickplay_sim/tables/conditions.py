"""The conditions table, from and to a table."""

import re

from quickplay_sim.domain.conditions import GROUND, KINDS, ROUGH, Condition, ConditionsTable, condition_key
from quickplay_sim.domain.dice import FACES
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import listed, quoted, spans
from quickplay_sim.tables import values
from quickplay_sim.tables.reader import Form, Table, header_key, raise_any, read_table
from quickplay_sim.tables.shipped import CARDS
from quickplay_sim.tables.writing import Grid

TYPE, NAME, LETTER, CHANCES = "Modifier Type", "Condition", "Modifier", "Roll Chances (1-6)"
CONDITIONS = Form("conditions", (TYPE, NAME, LETTER, CHANCES))
MOST_OF_A_KIND = 8
_KINDS = {header_key(kind): kind for kind in KINDS} | {"course": GROUND, "courseconditions": GROUND}


def _kind(text: str) -> str:
    if header_key(text) not in _KINDS:
        raise InputError(f"{quoted(text)} is an unknown type of condition: use {listed(KINDS)}")
    return _KINDS[header_key(text)]


def _letter(text: str) -> str:
    if not re.fullmatch("[A-Za-z]", text):
        raise InputError(f"{quoted(text)} is not a modifier: use one letter, or None")
    return text


def _faces(text: str) -> tuple[int, ...]:
    text = re.sub(r"^([1-6]),0+$", r"\1", text)  # a decimal comma, not a list
    parts = [values.span(part.strip(), 1, 6) for part in re.split(r"[,;&]|\band\b|\bor\b", text)]
    return tuple(sorted({face for low, high in parts for face in range(low, high + 1)}))


def read_conditions(table: Table) -> ConditionsTable:
    conditions: list[Condition] = []
    kind, unreadable = None, len(table.faults)
    for row in table.rows:
        if row.text(TYPE) or kind is None:  # an empty type is the type above
            kind = row.read(TYPE, _kind)
        name = row.read(NAME, values.name)
        letter, faces = row.read_optional(LETTER, _letter), row.read_optional(CHANCES, _faces) or ()
        if kind is None or name is None:
            continue
        others = [other for other in conditions if other.kind == kind]
        if len(others) == MOST_OF_A_KIND:
            row.fault(f"{kind} is over the limit of {MOST_OF_A_KIND} conditions", NAME)
            continue
        if kind == ROUGH and faces:
            row.fault(f"{quoted(row.text(CHANCES))}: rough is chosen, never rolled, so write N/A", CHANCES)
        for other in others:
            if condition_key(other.name) == condition_key(name):
                row.fault(f"{quoted(name)} repeats the condition {other.name}", NAME)
            elif shared := set(faces) & set(other.faces):
                row.fault(f"{quoted(row.text(CHANCES))} overlaps {other.name} on {listed(spans(shared))}", CHANCES)
        conditions.append(Condition(kind, name, letter or "", faces))
    if len(table.faults) == unreadable:
        for kind in KINDS:
            rolled = {face for each in conditions if each.kind == kind for face in each.faces}
            if rolled and (missing := set(FACES) - rolled):
                table.fault(f"{kind} has a gap: no condition for a roll of {listed(spans(missing))}")
    return ConditionsTable(tuple(conditions))


def default_conditions() -> ConditionsTable:
    """The table that a new course starts with."""
    table = read_table(CARDS / "charts" / "default-conditions.csv", CONDITIONS)
    conditions = read_conditions(table)
    raise_any(table.faults)
    return conditions


def conditions_grid(conditions: ConditionsTable) -> Grid:
    return [
        list(CONDITIONS.required),
        *(
            [row.kind, row.name, row.letter or "None", " and ".join(spans(row.faces)) or "N/A"]
            for row in conditions.rows
        ),
    ]
