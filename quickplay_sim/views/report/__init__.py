"""The report: one HTML page that works offline, with its tables beside it."""
