"""The papers' mathematics on arrays. No database, no files."""
