"""Saved events, seasons and betting games."""
