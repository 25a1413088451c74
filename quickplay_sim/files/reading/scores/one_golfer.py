"""Naming the golfer of a table that has no column of names, once it is clear that the rounds are one person's."""

import re
from collections import Counter

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.scores.nines import LEAST_NINE
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import column_letters

NO_FILE_NAME = "Golfer"
MOST_IN_A_DAY = 2  # rounds, on one person's usual day
_PEOPLE = "(golfer|player|member(ship)?|person|user|ghin|cdh)(id|no|num|number|code)? initials? nick(name)?"
_NOT_PEOPLE = (
    ".*(notes?|remarks?|comments?|weather|wind|conditions?|type|format|partners?|opponents?|with|marker|course|club"
    "|location|place|city|town|state|country|status|result|month|day|date|time|tees?|balls?|mode|method|used).* "
    "where game comp(etition)? greens? fairways? transport cart gender sex source"
)
_NOT_A_NAME = "yes no y n true false home away walk(ed|ing)? r[io]de cart sunny cloudy rainy? windy calm wet dry e"
_NAME = re.compile(r"[^\W\d_]\S*(?: \S+){0,3}")
_NINES = "out in .*(front|back|first|second|nine|9).*"
_SUMMARY = "(scoring|season)?(average|avg|mean|median|best|worst|lowest|highest|min|max|totals?)(score|round)?"
_SCORE = "scores? strokes gross"


def _could_name_golfers(title: str, texts: list[str]) -> bool:
    different = {text for text in texts if not typed.is_nothing(text)}
    if len(different) < 2 or matches(title, _NOT_PEOPLE):
        return False
    names = [text for text in different if _NAME.fullmatch(text) and not matches(text, _NOT_A_NAME)]
    is_an_id = matches(title, "id") and len(different) < len(texts)
    return matches(title, _PEOPLE) or is_an_id or (bool(texts[0]) and 2 * len(names) > len(different))


def _refuse_several_golfers(table: Table) -> None:
    unused = {index: title for index, title in table.account.ignored.items() if index not in table.account.unwanted}
    for index, title in unused.items():
        texts = [row.at(index) for row in table.rows]
        if _could_name_golfers(title, texts):
            names = listed(filter(None, dict.fromkeys(texts)), 3)
            cause = f"no column golfer, and {title} could name several ({names}): say so, or leave that column out"
            way_out = [Pick("column", table.header[index] or column_letters(index), "golfer")]
            raise table.refusal(cause, way_out, table.header_row)
    dated = [row for row in table.rows if any(row.texts(("round", "date")))]
    occasions = Counter(
        row.texts(("event", "year", "round", "date", "hole")) for row in dated if "date" not in row.carried
    )
    if 2 * sum(count for count in occasions.values() if count > MOST_IN_A_DAY) > occasions.total():
        cause = f"no column golfer, and a day has up to {max(occasions.values())} rounds, as if of several golfers"
        raise table.refusal(cause, [Pick("column", next(iter(unused.values()), "HEADING"), "golfer")], table.header_row)


def _refuse_a_column_each(table: Table) -> None:
    """Refuse a total that adds up several golfers' rounds, which have a column each."""
    first = table.rows[0]
    others = {title: first.at(index) for index, title in table.other_columns().items() if not matches(title, _NINES)}
    rounds = {
        title: int(text) for title, text in others.items() if typed.is_number(text, 3) and int(text) >= LEAST_NINE
    }
    if len(rounds) > 1 and sum(rounds.values()) == first.whole("total"):
        cause = f"{table.title('total')} adds up {listed(rounds)}, which may be golfers: give each round a row"
        raise table.refusal(f"{cause}, under golfer, date and score", row=table.header_row)


def leave_out_summaries(table: Table) -> None:
    """Leave out rows such as Average and Best, whose label stands where a round has its day or its course."""
    labelled = [column for column in ("date", "round", "course") if table.has(column)]

    def is_a_round(row: Row) -> bool:
        labels = row.texts(labelled) if table.has("golfer") else (row.at(0), *row.texts(labelled))
        return not any(label[:1].isalpha() and matches(label, _SUMMARY) for label in labels)

    table.keep(is_a_round, "a summary of the rounds")


def _name_of_file(table: Table) -> str:
    words = re.split(r"[-_\s]+", table.sheet.path.stem) if table.sheet.path else []
    name = " ".join(word.capitalize() if word.islower() else word for word in words if word)
    return name[: limits.NAME_LETTERS].strip() or NO_FILE_NAME


def name_the_golfer(table: Table) -> None:
    """Give a table with no names its one golfer, who is named after the file."""
    if not table.rows or not all(matches(name, _SCORE) for name in table.values("golfer")):
        return
    _refuse_several_golfers(table)
    _refuse_a_column_each(table)
    name = _name_of_file(table)
    if not table.has("golfer"):
        table.indexes["golfer"] = len(table.header)
        table.header += ("golfer",)
    for row in table.rows:
        row.fill("golfer", name)
    ours = f"played by {name}, since no column names a golfer"
    table.add_notice(Code.READ_AS, theirs="every round", ours=ours)
