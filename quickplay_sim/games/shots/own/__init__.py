"""A course's own shot-by-shot game, which its owner wrote as a `shots` table."""
