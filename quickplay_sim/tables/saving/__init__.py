"""Putting files on disk: all of them or none, and never over the user's own unless asked."""
