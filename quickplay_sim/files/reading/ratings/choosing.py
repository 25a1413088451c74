"""Choosing, among a scorecard's figures, those that go with the tees and the par in use."""

from collections.abc import Sequence
from dataclasses import replace

from quickplay_sim.domain.errors import Fault, InputError, Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, listed
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.layouts.grid import BLANK
from quickplay_sim.files.reading.ratings.offers import Offer
from quickplay_sim.files.reading.ratings.wording import MEN, RATING, SLOPE, STROKE_INDEX, WOMEN, heading_of, sex_of
from quickplay_sim.files.reading.table import Table
from quickplay_sim.files.reading.workbooks.cells import column_letters

_OTHER = {MEN: WOMEN, WOMEN: MEN}
_USUALLY = {MEN: "black blue white yellow back medal champ.* tournament", WOMEN: "red forward"}
_PAR_OF_ONE_SEX = "(wom[ae]ns?|lad(y|ies)|mens?|gents?|[mwl])par par(wom[ae]ns?|lad(y|ies)|mens?|gents?|[mwl])"


def _usual_sex(tees: str) -> str:
    return sex_of(tees) or next((sex for sex, names in _USUALLY.items() if matches(tees, names)), "")


def differ(offers: Sequence[Offer]) -> bool:
    return len({offer.value for offer in offers}) > 1


class Chooser:
    """A chooser narrows a table's offers to the course's own, and raises `InputError` where that is not clear."""

    def __init__(self, table: Table, offers: Sequence[Offer], lengths: dict[int, str], picks: Sequence[Pick]) -> None:
        """`lengths` names the tees of each column of lengths, and `picks` are the user's for these figures."""
        self.table = table
        self.lengths = lengths
        self.index = next((index for index in lengths if index in table.indexes.values()), None)
        self.tees = "" if self.index is None else lengths[self.index]
        self.others = {fold(name) for name in lengths.values()} - {fold(self.tees)}
        self.offers = [self._with_tees(offer) for offer in offers]
        self.asked = [heading for pick in picks if (heading := heading_of(pick.heading, list(lengths.values())))]
        self.is_confirmed = any(pick.value != STROKE_INDEX for pick in picks)
        self.wanted = next((each.tees for each in self.asked if each.tees), self.tees)
        self.sex, self.reason = self._sex()
        self.left: list[Offer] = []  # those that are for the other sex

    def _with_tees(self, offer: Offer) -> Offer:
        """Give a men's or women's rating to its tees, where only one of several could be theirs."""
        names = set(self.lengths.values())
        theirs = [name for name in names if _usual_sex(name) != _OTHER.get(offer.sex)]
        if offer.kind != STROKE_INDEX and offer.sex and not offer.tees and len(theirs) == 1 < len(names):
            return replace(offer, tees=theirs[0])
        return offer

    def _pars(self) -> dict[str, str]:
        """Return the headings of the men's and the women's par, if the table has them."""
        return {sex_of(title.title()): title for title in self.table.header if matches(title, _PAR_OF_ONE_SEX)}

    def _sex(self) -> tuple[str, str]:
        """Return whether the course is the men's or the women's, if anything shows it, and what does."""
        par = self.table.title("par")
        pars = self._pars()
        by_par = sex_of(par) or (_OTHER.get(next(iter(pars)), "") if len(pars) == 1 else "")
        rated = [offer for offer in self._of_these_tees(RATING) if offer.tees or not self.others]
        rated_for = {offer.sex for offer in rated}
        tees = f"the {self.tees} tees"
        clues = [
            *((each.sex, "") for each in self.asked),
            (by_par if "par" in self.table.picked("column") else "", par),
            (sex_of(self.table.header[self.index]) if self.tees and self.index is not None else "", tees),
            (next(iter(rated_for)) if len(rated_for) == 1 else "", "the rating"),
            (by_par, par),
            (_usual_sex(self.tees) if len(rated_for) < 2 else "", tees),
        ]
        return next((clue for clue in clues if clue[0]), ("", ""))

    def _of_these_tees(self, kind: str) -> list[Offer]:
        offers = [offer for offer in self.offers if offer.kind == kind]
        if picked := [offer for offer in offers if offer.index == self.table.indexes.get(kind, -1)]:
            return picked
        if not self.wanted:
            as_saved = [each for each in offers if each.index is not None and self.table.header[each.index] == kind]
            return as_saved or [each for each in offers if not (each.tees and fold(each.tees) in self.others)]
        named = [offer for offer in offers if fold(offer.tees) == fold(self.wanted)]
        return named or [offer for offer in offers if not offer.tees]

    def pick_for(self, offer: Offer) -> Pick:
        """Return the pick that chooses an offer: by its column if that has no other, and else by whose it is."""
        beside = [each for each in self.offers if (each.index, each.kind) == (offer.index, offer.kind)]
        if offer.index is None or len({each.sex for each in beside}) > 1:
            return Pick("column", " ".join(filter(None, [offer.tees, offer.sex, offer.kind])), offer.kind)
        title = self.table.header[offer.index]
        is_repeated = list(map(header_key, self.table.header)).count(header_key(title)) > 1
        return Pick("column", column_letters(offer.index) if is_repeated else title, offer.kind)

    def _pick_for_sex(self, offer: Offer) -> Pick:
        par = self._pars().get(offer.sex)
        return Pick("column", par, "par") if par else self.pick_for(offer)

    def _of_this_sex(self, offers: list[Offer]) -> list[Offer]:
        by_sex = {sex: [offer for offer in offers if offer.sex == sex] for sex in (MEN, WOMEN, "")}
        kept = by_sex[self.sex] or by_sex[""]
        if kept and differ(offers):
            self.left += [offer for offer in offers if offer.sex not in ("", self.sex)]
        elif by_sex[MEN] and by_sex[WOMEN] and differ(offers):
            men, women = (self._pick_for_sex(by_sex[sex][0]) for sex in (MEN, WOMEN))
            cause = f"there is a men's and a women's {offers[0].kind}: choose {men.heading} or {women.heading}"
            raise InputError(Fault(cause, way_out=(men,)))
        return kept or (offers if not self.sex or offers[0].kind == STROKE_INDEX else [])

    def _place(self, index: int | None, loose: tuple[int, str] | None = None) -> int | None:
        """Return where a column or a text stands among the tees: across a plain table, or down a scorecard."""
        record = self.table.rows[0].record
        if record is None:
            return index
        return record.cells.get(self.table.header[index], BLANK).row if index is not None else loose and loose[0]

    def _after_these_tees(self, offers: list[Offer]) -> list[Offer]:
        """Return the offers that follow our tees, where each follows tees of its own. Tees may share a stroke index."""
        places = [self._place(offer.index, offer.loose) or 0 for offer in offers]
        owned = {}
        for index in self.lengths:
            following = [place for place in places if place > (self._place(index) or 0)]
            owned[index] = min(following, default=max(places))
        may_share = offers[0].kind == STROKE_INDEX or len(set(places)) == len(owned)
        if self.index is None or set(owned.values()) != set(places) or not may_share:
            return []
        return [offer for offer, place in zip(offers, places) if place == owned[self.index]]

    def chosen(self, kind: str) -> list[Offer]:
        offers = self._of_these_tees(kind)
        offers = offers and self._of_this_sex(offers)
        if not offers or kind in self.table.indexes:
            return offers
        if len(names := list(dict.fromkeys(each.tees for each in offers))) > 1 and differ(offers):
            cause = f"the {kind} is given for several tees ({listed(filter(None, names))}): choose one"
            raise InputError(Fault(cause, way_out=(self.pick_for(offers[0]),)))
        if not (self.tees and self.others) or offers[0].tees:
            return offers
        if following := self._after_these_tees(offers):
            return following
        if kind in (RATING, SLOPE) and not self.is_confirmed and not (kind == SLOPE and RATING in self.table.indexes):
            cause = f"nothing says which tees have the {kind} {offers[0].texts[0]}"
            advice = f"name them beside it, or confirm that it is {self.tees}'s"
            raise InputError(Fault(f"{cause}: {advice}", way_out=(self.pick_for(offers[0]),)))
        return offers

    def remark(self) -> None:
        """Say whose figures were taken, unless the user chose them."""
        if self.left and self.reason:
            self.table.add_notice(
                Code.READ_AS,
                theirs=f"the {' and the '.join(dict.fromkeys(each.kind for each in self.left if each.kind != SLOPE))}",
                ours=f"the {self.sex}, to go with {self.reason}",
                otherwise=self._pick_for_sex(self.left[0]),
                instead=f"the {self.left[0].sex}",
            )
