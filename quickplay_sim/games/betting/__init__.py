"""The golf betting game: eleven golfers race to the hole."""
