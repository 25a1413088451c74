"""Cards, charts and a score sheet on paper."""
