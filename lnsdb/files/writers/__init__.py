"""Arrow batches to CSV, JSON and Parquet. No database."""
