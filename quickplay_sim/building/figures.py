"""Published figures that the shot-by-shot charts are made from."""

# Mark Broadie (2012), Table B.1: expected strokes to hole
# out, 2003 to 2010, as transcribed in mixxen/golf-strokes-gained. The tee row starts at 100 yards.
# fmt: off
BASELINE_YARDS = (*range(10, 100, 10), *range(100, 401, 20))
BASELINE = {
    "tee": (2.92, 2.99, 2.97, 2.99, 3.05, 3.12, 3.17, 3.25, 3.45, 3.65, 3.71, 3.79, 3.86, 3.92,
        3.96, 3.99),
    "fairway": (2.18, 2.40, 2.52, 2.60, 2.66, 2.70, 2.72, 2.75, 2.77, 2.80, 2.85, 2.91, 2.98, 3.08,
        3.19, 3.32, 3.45, 3.58, 3.69, 3.78, 3.84, 3.88, 3.95, 4.03, 4.11),
    "rough": (2.34, 2.59, 2.70, 2.78, 2.87, 2.91, 2.93, 2.96, 2.99, 3.02, 3.08, 3.15, 3.23, 3.31,
        3.42, 3.53, 3.64, 3.74, 3.83, 3.90, 3.95, 4.02, 4.11, 4.21, 4.30),
    "sand": (2.43, 2.53, 2.66, 2.82, 2.92, 3.15, 3.21, 3.24, 3.24, 3.23, 3.21, 3.22, 3.28, 3.40,
        3.55, 3.70, 3.84, 3.93, 4.00, 4.04, 4.12, 4.26, 4.41, 4.55, 4.69),
    "recovery": (3.45, 3.51, 3.57, 3.71, 3.79, 3.83, 3.84, 3.84, 3.82, 3.80, 3.78, 3.80, 3.81, 3.82,
        3.87, 3.92, 3.97, 4.03, 4.10, 4.20, 4.31, 4.44, 4.56, 4.66, 4.75),
}

# Putting by distance, from dandxy89/kratos. It is within 0.02 of figures attributed to Broadie.
PUTT_FEET = (1, 3, 5, 7, 10, 12, 15, 20, 25, 30, 40, 50, 60)
ONE_PUTT = (1.00, 0.96, 0.76, 0.56, 0.38, 0.31, 0.23, 0.15, 0.10, 0.07, 0.04, 0.03, 0.02)
EXPECTED_PUTTS = (1.001, 1.046, 1.245, 1.440, 1.625, 1.701, 1.784, 1.874, 1.931, 1.977, 2.058, 2.138, 2.214)
# fmt: on

# PGA Tour, 2024, through victorianeustel/PGATourDataScraping. The ends of the first and last bands are ours.
DRIVE_BANDS = (210, 240, 260, 280, 300, 320, 345)  # yards
DRIVES_IN_BAND = (4.11, 7.61, 17.23, 30.29, 26.23, 14.53)  # percent
DRIVE_LIES = {"fairway": 61.41, "rough": 28.86, "sand": 5.4, "recovery": 5.3}  # percent; "other" is recovery
MEASURED_DRIVE = 300.75  # yards

# Insurers quote 2,500 to 3,000 to 1 on a par 3.
ACE_CHANCE = 1 / 2750
