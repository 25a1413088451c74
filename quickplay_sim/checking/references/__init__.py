"""What Quick Play is held to. `base.py` has the protocol, and each kind of reference has a module."""
