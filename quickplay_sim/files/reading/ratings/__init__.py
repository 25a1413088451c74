"""A course's tees, stroke index, rating and slope, wherever its scorecard gives them."""
