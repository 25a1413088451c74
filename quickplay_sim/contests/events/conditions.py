"""The conditions of a round, on which the user's choice and the table's scorecards must agree."""

from quickplay_sim.domain.conditions import AS_ROLLED, KINDS, NO_CONDITIONS, Conditions, ConditionsTable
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


def who_chose_what(choices: dict[str, Conditions]) -> str:
    return listed(
        f"{who} ({', '.join(filter(None, choice.names)) or 'none'})"
        for who, choice in choices.items()
        if choice != AS_ROLLED
    )
