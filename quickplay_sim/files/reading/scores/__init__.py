"""Recorded scores, from tables: scorecards, round totals and counts of each hole's scores."""
