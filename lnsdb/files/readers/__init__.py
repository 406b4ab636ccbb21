"""Files to Arrow batches. No database."""
