"""The report's sections. Each is a function of a Draft, and is left out if it has no data."""
