"""Making cards: charts, golfers, layouts, hole cards and ratings."""
