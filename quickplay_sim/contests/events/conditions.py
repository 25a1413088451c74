"""The conditions of a round, on which the user's choice and the table's scorecards must agree."""

from quickplay_sim.domain.conditions import AS_ROLLED, KINDS, NO_CONDITIONS, Conditions, ConditionsTable, Kind
from quickplay_sim.domain.dice import Throw
from quickplay_sim.domain.text import listed


def as_spelled(choice: Conditions, table: ConditionsTable) -> Conditions:
    """Return the choice with each name as the course's table has it. An unknown name is refused."""
    ground, wind, rough = (name and table.find(kind, name).name for kind, name in zip(KINDS, choice.names))
    return Conditions(ground, wind, rough, choice.off)


def joined(first: Conditions, second: Conditions) -> Conditions | None:
    """Return the choice that says all that these two do, or None if they disagree."""
    if first.off or second.off:
        return None if first.chosen or second.chosen else NO_CONDITIONS
    pairs = list(zip(first.names, second.names))
    if any(ours and theirs and ours != theirs for ours, theirs in pairs):
        return None
    ground, wind, rough = (ours or theirs for ours, theirs in pairs)
    return Conditions(ground, wind, rough)


def kinds_to_throw(choice: Conditions, table: ConditionsTable) -> list[Kind]:
    """Return the kinds of condition that the choice leaves to the dice."""
    rolled = {row.kind for row in table.rows if row.faces}
    return [kind for kind, name in zip(KINDS, choice.names) if kind in rolled and name is None and not choice.off]


def as_thrown(choice: Conditions, table: ConditionsTable, faces: Throw) -> Conditions:
    """Fill in what the choice leaves to the dice, from a face for each kind."""
    kinds = kinds_to_throw(choice, table)
    face_of = dict(zip(KINDS, faces))
    thrown = {row.kind: row.name for row in table.rows if row.kind in kinds and face_of[row.kind] in row.faces}
    ground, wind, rough = (name or thrown.get(kind) for kind, name in zip(KINDS, choice.names))
    return Conditions(ground, wind, rough, choice.off)


def who_chose_what(choices: dict[str, Conditions]) -> str:
    return listed(
        f"{who} ({', '.join(filter(None, choice.names)) or 'none'})"
        for who, choice in choices.items()
        if choice != AS_ROLLED
    )
