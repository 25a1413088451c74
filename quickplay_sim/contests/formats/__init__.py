"""The formats, which say who wins and what they are paid. `base.py` has what a format must give."""
