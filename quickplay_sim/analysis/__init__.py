"""Questions put to the games: play, score, check, compare and bet."""
