"""A golfer's name in two columns."""

from quickplay_sim.files.reading.table import Table

NAME_PARTS = {"first name": "(player)?(first|given|fore)(name)?", "last name": "(player)?(last|family|sur)(name)?"}


def join_names(table: Table) -> None:
    """The whole name takes the first name's place."""
    if table.has("golfer") or not all(map(table.has, NAME_PARTS)):
        for part in NAME_PARTS:
            table.ignore(part)
        return
    table.places["golfer"] = table.places["first name"]
    for row in table.rows:
        row.fill("golfer", " ".join(filter(None, map(row.text, NAME_PARTS))))
    for part in NAME_PARTS:
        del table.places[part]
