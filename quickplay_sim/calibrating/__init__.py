"""Hole cards and QP ratings fitted to a reference."""
