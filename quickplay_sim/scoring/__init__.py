"""What golfers score on a course, and what its cards and conditions do to their scores."""
