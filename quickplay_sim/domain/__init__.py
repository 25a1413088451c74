"""Immutable values in the game's words. No files and no randomness."""
