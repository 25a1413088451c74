"""Who wins, given hole scores: formats, matches, events and seasons."""
