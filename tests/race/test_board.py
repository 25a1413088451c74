"""The search for the fairest board, against exhaustive searches."""

import itertools

import numpy as np
import pytest

from quickplay_sim.race.board import BoardSearch, unfairness


@pytest.mark.parametrize("longest", [1, 2, 4, 9])
def test_no_mirrored_board_is_fairer(quickplay, longest):
    found = quickplay.json("board", "--longest", longest)
    win = np.array(list(found["win"].values()))
    search = BoardSearch(longest)
    assert search.win(tuple(found["track"])) == pytest.approx(win, abs=1e-6)  # the search's is a numerical integral
    assert max(found["track"]) <= longest

    lengths = range(1, longest + 1)
    if longest < 5:
        halves = itertools.product(lengths, repeat=6)
    else:
        halves = itertools.combinations_with_replacement(lengths, 6)
    # A chance that is out by 1e-6 moves the sum of squares by about a tenth of that.
    assert unfairness(win) <= min(search.loss(half + half[-2::-1]) for half in halves) + 1e-7
