"""One module for each page. Its function takes the Reader and returns a View, which the template of its name shows."""
