"""Rounds, matches and tournaments."""
