"""Reading users' files and frames into values."""
