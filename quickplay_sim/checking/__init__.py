"""References, intervals, verdicts, and comparing ratings."""
