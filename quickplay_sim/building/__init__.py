"""Golfer cards and layouts, from real figures."""
