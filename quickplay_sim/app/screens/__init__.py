"""Each screen's routes. Its pages are in `templates/`."""
