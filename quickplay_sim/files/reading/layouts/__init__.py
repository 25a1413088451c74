"""The ways that people lay a table out. Each module reshapes one of them into the plain table, and checks nothing."""
