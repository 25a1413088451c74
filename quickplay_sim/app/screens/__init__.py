"""The routes of each screen, whose pages are in `templates/`."""
