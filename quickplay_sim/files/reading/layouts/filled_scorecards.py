"""Filled-in scorecards: a row a golfer under the round and its conditions, or on their side with a column a golfer."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from quickplay_sim.domain import typed
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.names import is_like_a_name
from quickplay_sim.domain.text import grouped
from quickplay_sim.files.reading.forms import HOLE_HEADINGS, ROUND_LABEL, header_key, matches
from quickplay_sim.files.reading.layouts.grid import BLANK, Record, Reshaped, SheetCell, SheetGrid, SheetRow
from quickplay_sim.files.reading.layouts.printed_scorecards import Nine, find_scorecards
from quickplay_sim.files.reading.ratings.wording import has_figures, heading_of

TITLE = "card title"  # a column for the text over one golfer's own card, which may be their name
_COLUMN_OF = {"scoresheet": "course", "coursecondition": "course condition", "player": "golfer", "name": "golfer"}
_LABEL = re.compile(
    r"\b(course condition|score sheet|course|wind|rough|round|date|event|golfer|player|name)\b(:?)", re.I
)
_NEEDS_NO_COLON = (*CONDITION_COLUMNS, "round", "date")
_MOST_WORDS = 2  # after a label with no colon; any more are a title, such as Wind River Golf Club
_SCORE = re.compile(r"[1-9](?:[.,]0+)?")
_FEW_HOLES = 6
_NOT_GOLFERS = (
    "pars? eagles? birdies? bogeys? doubles? worse others? round tees? putts? .*(shift|hazard) "
    "handicap hcp si (stroke)?index rank"
)
_NOT_A_NAME = (
    ".*(signature|signed|scorer|marker|attest|witness).* notes? remarks? comments? date time weather tees? totals? "
    "(front|back|first|second)(9|nine) out in (player|golfer|name)[a-f1-6]?"
)
_WORDS_IN_A_NAME = 4


class _Caption(NamedTuple):
    labelled: dict[str, SheetCell]  # by our column
    others: list[SheetCell]


def _labelled(cells: Sequence[SheetCell]) -> dict[str, SheetCell]:
    """Parse a row of labels and values, as `Round 2  Wind: Strong` in one cell or several. Other text gives none."""
    text = " ".join(f"{each.text}:" if _LABEL.fullmatch(each.text) else each.text for each in cells)
    before, *pieces = _LABEL.split(text.replace("_", " ").replace("::", ":"))
    values: dict[str, str] = {}
    column = ""
    for label, colon, value in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        named = _COLUMN_OF.get(header_key(label), label.lower())
        if colon or (named in _NEEDS_NO_COLON and len(value.split()) <= _MOST_WORDS):
            column = named
            values[column] = value
        elif column:  # the word is part of the value before it
            values[column] += label + value
        else:
            return {}
    labelled = {column: cells[0].with_text(" ".join(value.split()).strip(",;")) for column, value in values.items()}
    names_a_round = labelled.get("round", BLANK).text[:1] in "0123456789pP"  # by its number, as a playoff or not at all
    return labelled if names_a_round and not before.strip() else {}


def _caption(cells: Sequence[SheetCell]) -> _Caption:
    caption = _Caption({}, [])
    for row in grouped(cells, lambda cell: cell.row).values():
        labelled = _labelled(row)
        if not labelled:  # a name may stand before the labels
            labelled = _labelled(row[1:])
            caption.others.extend(row[:1] if labelled else row)
        caption.labelled.update({column: cell for column, cell in labelled.items() if cell.text})
    return caption


def _move_conditions_up(captions: Sequence[_Caption]) -> None:
    """Give each card the conditions under it, if they follow the last card and do not stand over the first."""
    for column in CONDITION_COLUMNS:
        if column in captions[-1].labelled and column not in captions[0].labelled:
            for caption, following in itertools.pairwise(captions):
                if column in following.labelled:
                    caption.labelled[column] = following.labelled.pop(column)


def _is_one_golfers(label: SheetCell) -> bool:
    return bool(ROUND_LABEL.fullmatch(label.text)) or matches(label.text, "scores? strokes gross")


def _take_title(texts: list[SheetCell], sheet_title: str) -> SheetCell:
    """Remove and return the text over one golfer's own card that is likeliest to be their name."""
    if not texts:
        return SheetCell(sheet_title if is_like_a_name(sheet_title) else "")
    names = [each for each in texts if is_like_a_name(each.text)] or texts
    return texts.pop(texts.index(names[-1]))


def _is_yet_to_score(label: str, scores: Collection[str]) -> bool:
    """Return whether a line of a card is a golfer's, though it has no number for any hole."""
    is_short = len(label.split()) <= _WORDS_IN_A_NAME and label[:1].isalpha() and ":" not in label
    is_a_name = is_short and not (matches(label, _NOT_A_NAME) or heading_of(label))
    return is_a_name and all(typed.is_no_score(text) or typed.is_pick_up(text) for text in scores)


def _names_a_golfer(nine: Nine, row: SheetRow) -> bool:
    is_a_caption = _labelled(row.filled()) or has_figures(", ".join(row.cells))
    return not is_a_caption and _is_yet_to_score(row.text(nine.label_column() or 0), list(map(row.text, nine.holes)))


def _is_marked(nine: Nine, row: SheetRow) -> bool:
    """Return whether a row has a name and a mark such as DNS."""
    name, *others = row.cells[nine.label_column() or 0 :] or ("",)
    return _is_yet_to_score(name, ()) and any(typed.is_withdrawal(text) or typed.is_absence(text) for text in others)


def reshape_scores_across(grid: SheetGrid, keeps_everyone: bool = False) -> Reshaped | None:
    """`keeps_everyone` is for a bet or an event, which must know of a golfer who has no score."""
    cards, after = find_scorecards(grid, _is_marked if keeps_everyone else None)
    if keeps_everyone and len(cards) == 1:  # between several cards, a lone name is the next one's title
        cards, after = find_scorecards(grid, lambda nine, row: _is_marked(nine, row) or _names_a_golfer(nine, row))
    if not cards:
        return None
    reshaped = Reshaped(cards[0].header_row, ["golfer"])
    captions = [*(_caption(card.above) for card in cards), _caption(after)]
    _move_conditions_up(captions)
    cards_so_far = Counter[str]()
    for card, (labelled, others) in zip(cards, captions):
        rows = card.rows()
        if "golfer" not in labelled and any(_is_one_golfers(label) for label, _ in rows):
            labelled[TITLE] = _take_title(others, grid.sheet.title)
        reshaped.unused += [*others, *card.unheaded()]
        owner = labelled.get("golfer", labelled.get(TITLE, BLANK)).text
        cards_so_far[owner] += 1
        if len(cards) > 1 and "date" not in labelled:
            labelled.setdefault("round", SheetCell(str(cards_so_far[owner])))
        for label, record in rows:
            cells = labelled | {"golfer": label} | record.cells
            if _is_one_golfers(label):
                cells["golfer"] = labelled.get("golfer", BLANK)
            if ROUND_LABEL.fullmatch(label.text):
                cells["round"] = label
            reshaped.records.append(Record(cells, record.rows))
    labelled, others = captions[-1]
    reshaped.unused += others + [cell.with_text(f"{column} {cell.text}") for column, cell in labelled.items()]
    return reshaped


def _has_scores(column: Collection[SheetCell]) -> bool:
    """Return whether a column has small numbers, which over many holes repeat as a stroke index does not."""
    scores = [cell.text[0] for cell in column if _SCORE.fullmatch(cell.text)]
    return len(scores) > len(column) / 2 and (len(set(scores)) < len(scores) or len(column) <= _FEW_HOLES)


def _bears_on_play(label: str, cells: dict[str, SheetCell]) -> bool:
    """Return whether a column is the stroke index, or a golfer's however few holes they have played."""
    texts = [cell.text for hole, cell in cells.items() if matches(hole, "h[0-9]+")]
    has_a_score = any(map(_SCORE.fullmatch, texts))
    if matches(label, _NOT_GOLFERS):
        return has_a_score and bool(heading_of(label))
    return has_a_score or _is_yet_to_score(label, texts)


def reshape_scores_down(grid: SheetGrid, keeps_everyone: bool = False) -> Reshaped | None:
    above, rows = grid.split(lambda row: matches(row.cells[0], HOLE_HEADINGS))
    if not rows:
        return None
    header, *body = rows
    holes = {row.text(0): row for row in body}
    if len(holes) < len(body) or any(matches(title, "readings? birdies") for title in header.cells):
        return None
    reshaped = Reshaped(header.number, ["golfer", *holes], unused=above, is_transposed=True)
    has_golfers = False
    for label in header.filled()[1:]:
        cells = {hole: row.cell(label.column) for hole, row in holes.items()}
        is_golfer = not matches(label.text, _NOT_GOLFERS)
        is_filled = _has_scores(cells.values()) and (is_golfer or matches(label.text, "par"))
        if is_filled or (keeps_everyone and _bears_on_play(label.text, cells)):
            reshaped.records.append(Record(cells | {"golfer": label}, [header.number]))
            has_golfers |= is_golfer
        else:
            reshaped.unused.append(label)
    return reshaped if has_golfers else None
