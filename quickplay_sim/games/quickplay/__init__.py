"""Quick Play: one throw of three dice settles a hole."""
