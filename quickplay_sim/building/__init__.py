"""Charts, golfer cards and layouts, from real figures."""
