"""The course and golfer that the shot-by-shot game is measured by."""

import numpy as np

from quickplay_sim.domain.golfers import COLUMNS, WORST_READING
from quickplay_sim.domain.holes import Hole

_PARS = (4, 5, 4, 3, 4, 4, 3, 5, 4, 4, 4, 3, 5, 4, 4, 3, 5, 4)
_YARDS = (405, 540, 440, 175, 460, 380, 215, 570, 425, 450, 350, 160, 525, 475, 415, 200, 585, 430)

# The course is a par 72 of 7,200 yards with the default layout.
STANDARD_HOLES = tuple(Hole(number, *hole) for number, hole in enumerate(zip(_PARS, _YARDS), 1))
# Every column of the tour's average golfer runs 1 to 36. This has the chance of each reading, by column.
AVERAGE_CARD = np.full((len(COLUMNS), WORST_READING), 1 / WORST_READING)
