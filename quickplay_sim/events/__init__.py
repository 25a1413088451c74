"""Tournaments and match bets."""
