"""What every golf game offers: a hole goes a throw at a time, and describes itself."""

import pytest

import quickplay_sim as qp
from quickplay_sim.api.arguments import shots_game
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.sampling.dice import RandomDice
from tests.helpers import hole_of, plain_golfer

DICE = {2: "two dice", 3: "three dice"}


@pytest.mark.parametrize("game", [QUICK_PLAY, shots_game()], ids=lambda game: str(game.name))
def test_a_hole_takes_one_throw_at_a_time_and_any_can_be_undone(game, example):
    course, golfers = example
    dice = RandomDice(1)
    for hole in course.holes:
        states = [game.tee_off(golfers["Tiger Woods"], hole, Combination())]
        throws = []
        while wanted := states[-1].wanted:
            assert DICE[wanted.dice] in states[-1].prompt().what
            throws.append(dice.throw(*wanted))
            states.append(states[-1].after(throws[-1]))
        assert [state.after(throw) for state, throw in zip(states, throws)] == states[1:]
        told = qp.play(*example, golfer="Tiger Woods", hole=hole.number, game=game.name, dice=throws)
        assert told.total == states[-1].score
    with pytest.raises(qp.InputError, match="play is over"):
        states[-1].after((1, 1))


def test_a_hole_asks_for_its_re_roll_and_refuses_the_wrong_dice():
    marked = QUICK_PLAY.tee_off(plain_golfer(), hole_of({(1, 36): "5+"}), Combination()).after((1, 1, 1))
    assert marked.wanted == (2, "the + re-roll on hole 1")
    assert (marked.after((4, 4)).score, marked.after((1, 2)).score) == (7, 5)
    for throw in ((1, 1, 1), (0, 7)):
        with pytest.raises(qp.InputError, match="needs 2 dice"):
            marked.after(throw)
