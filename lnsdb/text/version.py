# Raise this, and rebuild data/calibration, whenever a change gives any text other words.
RULES_VERSION = 1
