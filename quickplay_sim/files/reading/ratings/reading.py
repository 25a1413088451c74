"""Reading the stroke index, rating and slope that are a course's own, and the name of its tees."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import SLOPE_ALONE, rating_fault
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.handicaps import SLOPES
from quickplay_sim.domain.holes import FULL_ROUND, Hole, stroke_index_faults
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.holes import RATINGS, HoleRow, own_text, tee_columns, unit_of
from quickplay_sim.files.reading.ratings.choosing import Chooser, differ
from quickplay_sim.files.reading.ratings.offers import Offer, headings, in_column, in_text
from quickplay_sim.files.reading.ratings.wording import RATING, SLOPE, STROKE_INDEX, TEES, heading_of, pieces, tees_in
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import is_broken


class Ratings(NamedTuple):
    tees: str = ""
    rating: float | None = None
    slope: int | None = None


def _tees_named(table: Table) -> tuple[str, int | None]:
    """Return the tees that a column or a line of text names, with the index of that column."""
    for index, title in enumerate(table.header):
        is_free = index not in {*table.indexes.values(), *table.account.unwanted}
        if table.indexes.get(TEES) == index or (is_free and matches(title, "tees?(name|colou?r|box|set)?")):
            names = {row.at(index) for row in table.rows} - {""}
            if len(names) == 1 and not is_broken(name := names.pop()) and (title == TEES or not name.isdecimal()):
                return name[: limits.NAME_LETTERS], index
    names = {tees_in(text) for _, text in own_text(table)} - {""}
    return names.pop()[: limits.NAME_LETTERS] if len(names) == 1 else "", None


class _Reader:
    """A reader takes what is sound. The rest is a fault if it is `strict`, and is otherwise left unused."""

    def __init__(self, table: Table, rows: Sequence[HoleRow], picks: Sequence[Pick], strict: bool) -> None:
        self.table = table
        self.rows = rows
        self.holes = [each.hole for each in rows if each.hole]
        self.strict = strict
        self.taken: list[Offer] = []
        self.refused: set[str] = set()  # kinds of figure
        lengths = tee_columns(table)
        names = list(lengths.values())
        table.account.loose = [(row, piece) for row, text in table.account.loose for piece in pieces(text, names)]
        self.named, self.tees_column = _tees_named(table)
        self.headings = headings(table, names)
        self.chooser = Chooser(table, self._all_offers(lengths), lengths, picks)

    def _all_offers(self, lengths: dict[int, str]) -> list[Offer]:
        """Gather what the table offers. Where it names its tees, a rating with no name is theirs."""
        table = self.table
        names = [*lengths.values(), self.named]
        offers = [offer for loose in own_text(table) for offer in in_text(loose, names)]
        for index, heading in self.headings.items():
            offers += in_column(table, index, heading, [each.row for each in self.rows], names)
        ours = table.indexes.get(unit_of(table) or "", -1)
        if lengths.get(ours):
            offers = [
                each if each.tees or each.kind == STROKE_INDEX else replace(each, tees=self.named) for each in offers
            ]
        elif self.named:
            offers = [each for each in offers if fold(each.tees) in ("", fold(self.named))]
        if ours not in lengths:
            return offers
        cell = table.rows[0].cell(unit_of(table) or "")
        label = (cell.row if table.account.is_transposed else table.header_row, table.header[ours])
        return [*(replace(offer, tees=lengths[ours]) for offer in in_text(label, names)), *offers]

    def refuse(self, offers: Sequence[Offer], cause: str, way_out: Sequence[Pick] = (), row: Row | None = None) -> None:
        table = self.table
        offer = offers[-1]
        row = row or offer.row
        self.refused.add(offer.kind)
        if self.strict and offer.index is not None:
            table.use(offer.index, offer.kind)
            (row or self.rows[0].row).fault(cause, offer.kind, way_out or table.leaving_out(offer.kind))
        elif self.strict:
            table.fault(cause, way_out, offer.loose and offer.loose[0])
        elif offer.loose:
            table.add_notice(Code.READ_AS, theirs=quoted(offer.loose[1]), ours=f"plain text, since {cause}")
        else:
            table.ignore(offer.kind)
            table.account.why_ignored.update((each.index, cause) for each in offers if each.index is not None)

    def offers(self, kind: str) -> list[Offer]:
        try:
            return self.chooser.chosen(kind)
        except InputError as error:
            offers = [offer for offer in self.chooser.offers if offer.kind == kind]
            self.refuse(offers[::-1], error.cause, error.faults[0].way_out)
            return []

    def only(self, offers: Sequence[Offer]) -> Offer | None:
        """Return the offer that all agree on."""
        if not differ(offers):
            return offers[0] if offers else None
        first = offers[0]
        other = next(offer for offer in offers if offer.value != first.value)
        if first.kind == STROKE_INDEX:
            titles = listed(self.table.header[each.index or 0] for each in (first, other))
            cause = f"there is more than one stroke index ({titles})"
        else:
            cause = f"the {first.kind} is given as {quoted(first.texts[0])} and as {quoted(other.texts[0])}"
        if first.index is None or first.index == other.index:
            self.refuse([first, other], f"{cause}: a course has one")
        else:
            self.refuse([first, other], f"{cause}: choose one", [self.chooser.pick_for(first)])
        return None

    def stroke_indexes(self) -> dict[int, int | None]:
        offers = self.offers(STROKE_INDEX)
        if not (offer := self.only(offers)):
            return {}
        indexes: dict[int, int | None] = {}
        faults = {}
        highest = max(len(self.rows), FULL_ROUND)
        for (number, _, _), text in zip(self.rows, offer.texts):
            try:
                indexes[number] = None if typed.is_nothing(text) else typed.whole(text, 1, highest)
            except InputError as error:
                faults[number] = f"hole {number}'s stroke index {error.cause}"
        faults = faults or dict(stroke_index_faults(indexes))
        for number, _, row in self.rows if self.strict else self.rows[::-1]:
            if number in faults:
                self.refuse([offer], faults[number], row=row)
        if faults:
            return {}
        self.taken += offers
        return indexes

    def _fits(self, offer: Offer, share: float = 1) -> bool:
        rating = typed.parsed_or_none(typed.decimal, offer.texts[0], 0, 9999)
        return rating is not None and not rating_fault(rating * share, self.holes)

    def rating_and_slope(self) -> tuple[float | None, int | None]:
        """Read the rating and its slope. Of a nine's figures and the whole round's, take those that fit the holes."""
        ratings = self.offers(RATING)
        fitting = [each for each in ratings if self._fits(each)]
        others = [each for each in ratings if each not in fitting]
        kept = fitting if fitting and all(self._fits(each, 2) or self._fits(each, 0.5) for each in others) else ratings
        if not (offer := self.only(kept)):
            if RATING not in self.refused and (slopes := self.offers(SLOPE)):
                self.refuse(slopes, SLOPE_ALONE)
            return None, None
        rating = self._rating(offer)
        slopes = self.offers(SLOPE)
        if len(slopes) == len(ratings):
            slopes = [slope for slope, each in zip(slopes, ratings) if each in kept]
        slope = self._slope(slopes)
        if rating is None:
            return None, None
        self.taken += [*kept, *(slopes if slope else [])]
        return rating, slope

    def _rating(self, offer: Offer) -> float | None:
        try:
            rating = typed.decimal(offer.texts[0], -9999, 9999)
        except InputError as error:
            self.refuse([offer], f"the rating {error.cause}")
            return None
        if 2 * len(self.holes) == FULL_ROUND and not self._fits(offer) and self._fits(offer, 0.5):
            ours = f"that of 18 holes, and is halved to {rating / 2:g} for these nine"
            self.table.add_notice(Code.READ_AS, theirs=f"the rating {rating:g}", ours=ours)
            return rating / 2
        if cause := rating_fault(rating, self.holes):
            self.refuse([offer], cause)
            return None
        return rating

    def _slope(self, offers: Sequence[Offer]) -> int | None:
        if offer := self.only(offers):
            try:
                return typed.whole(offer.texts[0], *SLOPES)
            except InputError as error:
                self.refuse([offer], f"the slope {error.cause}")
        return None

    def tees(self) -> str:
        account = self.table.account
        rated = next((offer.tees for offer in self.taken if offer.kind == RATING), "")
        tees = self.chooser.tees or self.named or rated
        if self.named and fold(tees) == fold(self.named):
            if self.tees_column is not None:
                self.table.use(self.tees_column, TEES)
            only_the_name = f"(tees?(played)?)?{header_key(tees)}(tees?)?"
            account.loose = [each for each in account.loose if not matches(each[1], only_the_name)]
        return tees[: limits.NAME_LETTERS]

    def account(self) -> None:
        """Note what was used. A blank column under one of our own headings needs no notice."""
        account = self.table.account
        for offer in self.taken[::-1]:
            if offer.index is not None:
                self.table.use(offer.index, offer.kind)
            elif offer.loose in account.loose:
                account.loose.remove(offer.loose)
                account.rows.add(offer.loose[0])
        for index, title in account.ignored.items():
            if title in (STROKE_INDEX, RATING, SLOPE, TEES) and not any(row.at(index) for row in self.table.rows):
                account.used[index] = title
        if self.taken:
            self.chooser.remark()

    def kept(self, hole: Hole) -> tuple[tuple[str, str], ...]:
        """Return the user's own columns. Another tee's rating is renamed, since it would pass for ours once saved."""
        header = self.table.header
        used = {header[index] for index, ours in self.table.account.used.items() if ours in RATINGS}
        is_one_of_several = self.chooser.tees and self.chooser.others
        unnamed = {header[index] for index, heading in self.headings.items() if is_one_of_several and not heading.tees}
        kept = (each for each in hole.extras if each[0] not in used)
        return tuple((f"own {title}" if title in unnamed else title, text) for title, text in kept)


def is_for_ratings(pick: Pick) -> bool:
    """Return whether a pick may name a figure that has no column, as `women's rating=rating` does."""
    return pick.argument == "column" and bool(heading_of(pick.value))


def read_ratings(
    table: Table, rows: Sequence[HoleRow], picks: Sequence[Pick], *, strict: bool
) -> tuple[list[HoleRow], Ratings]:
    """Return the rows with their stroke indexes, and the figures of the whole course."""
    if not rows or not all(each.hole for each in rows) or (tee_columns(table) and not unit_of(table) and strict):
        return list(rows), Ratings()
    reader = _Reader(table, rows, picks, strict)
    indexes = reader.stroke_indexes()
    rating, slope = reader.rating_and_slope()
    tees = reader.tees()
    reader.account()
    for pick in picks:
        asked = heading_of(pick.heading, [tees])
        offers = [each for each in reader.chooser.offers if asked and each.kind in asked.kinds]
        if asked and any(asked.sex in ("", each.sex) and fold(asked.tees) in ("", fold(each.tees)) for each in offers):
            table.account.picks.add(pick)
    holes = [replace(hole, stroke_index=indexes.get(hole.number), extras=reader.kept(hole)) for hole in reader.holes]
    return [each._replace(hole=hole) for each, hole in zip(rows, holes)], Ratings(tees, rating, slope)
