"""The betting board game, in which eleven golfers race to the hole."""
