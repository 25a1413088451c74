"""This project's own shot-by-shot game: one throw a stroke."""
