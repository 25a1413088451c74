"""Seasons of events, with their money and points."""
