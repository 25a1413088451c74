"""What Quick Play should match. `base.py` has the base class, and each kind of reference has a module."""
