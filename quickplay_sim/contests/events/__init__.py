"""Stroke-play events of several rounds: played, entered from the table, and simulated."""
