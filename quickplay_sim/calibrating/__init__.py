"""Hole cards and QP ratings fitted to a reference. docs/methods/calibrating.md has the method.

The commands start in `calibrate`, `design` and `mend`. The first two share a local search, which uses these
words. Read its modules in this order.

problem      The *target* says how each golfer should score on each hole under each *combination* of conditions. The
             *field* is the golfers' weighted average. *Reach* is the chance that a throw lands on a reading.
candidates   The *candidates* are the cells that a hole may use, best first. The search holds a cell as its index.
loss         A *term* is one measure of the cards, and its *miss* is its distance from the target's.
swaps        A *band* is neighbouring readings of a column that share a cell. A *swap* changes one band's cell.
moves        A *segment* is the bands between two locks. A *move* takes out one of its cells, puts in a candidate,
             and keeps the cells in order.
first_draft  The segments are first filled from the hole's card, or with plain scores.
search       A *sweep* makes the best move in every segment. A *stage* sweeps until no move gains enough.
fitting      Searches are repeated to fit ratings too, or to shorten the cards.

`mend` corrects the slips that `mend_slips` finds, and has a search of its own in `mend_search`.
"""
