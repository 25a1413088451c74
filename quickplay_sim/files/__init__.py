"""Reading users' files and frames as values, and writing values back."""
