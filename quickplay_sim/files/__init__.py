"""Users' files and frames to values, and back."""
