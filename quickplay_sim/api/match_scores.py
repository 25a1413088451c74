"""What a bet takes from real scorecards: one round of it, its holes, handicaps and conditions."""

from dataclasses import replace

from quickplay_sim.api.reading import conditions_of
from quickplay_sim.api.strokes import place_among
from quickplay_sim.contests.events.conditions import as_spelled, joined, who_chose_what
from quickplay_sim.domain import given
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.golfers import Golfers, Names
from quickplay_sim.domain.handicaps import Basis, Handicap
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.strokes import course_handicap
from quickplay_sim.domain.text import fold, grouped, listed


def bare_course(scorecards: Scorecards) -> Course:
    """Return holes for a bet in which their pars play no part."""
    numbers = range(min(scorecards.numbers), max(scorecards.numbers) + 1)
    return Course(scorecards.origin.name, tuple(Hole(number, 4) for number in numbers))


def as_the_card_rates_it(course: Course, own: Course | None) -> Course:
    """Give a course the rating on its scorecards, which is that of the tees that were played."""
    if own is None or own.rating is None:
        return course
    rating = course.par + (own.rating - own.par) * len(course.holes) / len(own.holes)
    return replace(course, rating=rating, slope=own.slope)


def holes_played(course: Course, scorecards: Scorecards) -> tuple[Hole, ...]:
    """Return the holes in the order of play. A card's numbers from 1 may only count those of a back nine."""
    is_numbered_alike = set(scorecards.numbers) <= set(course.numbers)
    holes = []
    for number in scorecards.numbers:
        hole = course.hole(number if is_numbered_alike else number - 1 + course.numbers[0])
        holes.append(replace(hole, stroke_index=scorecards.stroke_index.get(number, hole.stroke_index)))
    return tuple(holes)


def handicaps(cards: list[Scorecard], whole_set: Golfers, scorecards: Scorecards) -> dict[str, Handicap]:
    """Return the handicaps on the scorecards, or else on the golfers' own cards, each for the golfer's own tees."""
    found = {}
    for card in cards:
        on_own_card = whole_set[card.golfer].handicap if card.golfer in whole_set else None
        handicap = card.plays_off or (None if on_own_card is None else Handicap(on_own_card))
        if handicap and handicap.basis is Basis.INDEX and card.rating and scorecards.own_course:
            tees = replace(scorecards.own_course, rating=card.rating, slope=card.slope)
            share = scorecards.holes / len(tees.holes)
            handicap = Handicap(share * course_handicap(handicap.figure, tees), Basis.COURSE)
        if handicap:
            found[card.golfer] = handicap
    return found


def _by_team(cards: list[Scorecard], scorecards: Scorecards, *, are_named: bool) -> list[Scorecard]:
    """Put partners side by side, if the scorecards say who they are."""
    teams = grouped(cards, lambda card: fold(card.team))
    if list(teams) == [""] or len(cards) != 4:
        return cards
    in_teams = [card for team in teams.values() for card in team]
    if list(map(len, teams.values())) != [2, 2] or (are_named and in_teams != cards):
        theirs = listed(f"{card.golfer} ({card.team or 'none'})" for card in cards)
        raise InputError(scorecards.origin.fault(f"the first two must be partners, and the teams are {theirs}"))
    return in_teams


def one_round(scorecards: Scorecards, golfer: Names) -> list[Scorecard]:
    """Return the scorecards of the golfers named, in that order, or else everyone's."""
    by_golfer = grouped(scorecards.rounds, lambda card: name_key(card.golfer))
    names = [cards[0].golfer for cards in by_golfer.values()]
    wanted = given.names("each golfer", golfer) or names
    places = dict.fromkeys(place_among(names, name, "is named for the bet") for name in wanted)
    cards = [card for place in places for card in by_golfer[name_key(names[place])]]
    if len({card.event for card in cards}) > 1:
        fault = scorecards.origin.fault("a bet is on one round, and the scorecards are from several events")
        raise InputError(replace(fault, way_out=scorecards.one_event))
    if len(cards) > len(places) or len({card.round for card in cards}) > 1:
        first = cards[0]
        pick = Pick("where", "date", first.day) if first.day else Pick("where", "round", str(first.round))
        fault = scorecards.origin.fault("a bet is on one round, and the scorecards are from several")
        raise InputError(replace(fault, way_out=(pick,)))
    return _by_team(cards, scorecards, are_named=bool(given.several(golfer)))


def with_extra_holes(cards: list[Scorecard], scorecards: Scorecards) -> tuple[tuple[int, ...], ...]:
    entered = []
    for card in cards:
        strokes = card.strokes
        for extra in scorecards.cards:
            if extra.round is None and name_key(extra.golfer) == name_key(card.golfer):
                if len(strokes) % scorecards.holes:
                    cause = f"{card.golfer} has extra holes, and the holes before them are not all entered"
                    raise InputError(scorecards.origin.card_fault(cause, extra))
                strokes += extra.strokes
        entered.append(strokes)
    return tuple(entered)


def agreed_conditions(chosen: Conditions, cards: list[Scorecard], course: Course) -> Conditions:
    """Return what the user's choice and the scorecards say together of the conditions."""
    choices = {"the conditions chosen": conditions_of(chosen)}
    choices |= {f"{card.golfer}'s scorecard": card.conditions for card in cards}
    agreed = as_spelled(chosen, course.conditions)
    for choice in choices.values():
        both = joined(agreed, as_spelled(choice, course.conditions))
        if both is None:
            raise InputError(f"the conditions disagree: {who_chose_what(choices)}")
        agreed = both
    return agreed
