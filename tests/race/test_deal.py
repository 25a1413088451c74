"""One deal, throw by throw."""

import pytest

import quickplay_sim as qp
from quickplay_sim.race.deal import Deal, deal_hands
from quickplay_sim.sampling.dice import stream


def dealt(rules):
    return Deal.dealt(deal_hands(4, rules, stream(1)), rules)


def test_a_deal_is_not_changed_by_the_throws_after_it():
    start = dealt(qp.BettingRules())
    cut = start.after((2, 3))
    again = cut.after((1, 4))
    assert (start.pot, start.missed_cut, start.turns) == (0, (), ())
    assert (cut.pot, cut.missed_cut, cut.seat) == (4, (5,), 2)
    assert (again.pot, again.seat, len(again.turns)) == (4, 2, 2)


@pytest.mark.parametrize(
    ("house", "pots"),
    [({}, [4, 8, 12, 16]), ({"card_fee": "rising"}, [4, 12, 24, 40]), ({"decks": 2}, [8, 16, 24, 32])],
)
def test_discards_fill_the_pot_and_the_winners_cards_share_it(house, pots):
    deal = dealt(qp.BettingRules([1] * 6, **house))
    for throw in ((1, 1), (1, 2), (1, 3), (1, 4)):
        deal = deal.after(throw)
    assert [turn.pot for turn in deal.turns] == pots

    won = deal.after((3, 4))
    a_card = pots[-1] / (4 * deal.rules.decks)
    collected = [after - before for before, after in zip(deal.chips, won.chips)]
    assert collected == [a_card * hand[7 - 2] for hand in deal.hands]
    assert won.pot == 0
