"""The report's sections. Each is a function of an Analysis, and yields nothing if it has no data."""
