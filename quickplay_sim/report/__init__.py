"""Plots, the HTML report and printable cards."""
