"""Seeds, dice, blocks and workers, for every game."""
