"""Users' files to domain values, and back."""
