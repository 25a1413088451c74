"""What Quick Play should match. `base.py` has the base class, and the other modules have its kinds."""
