"""The report's sections. Each is a function of an Analysis, and is left out if it has no data."""
