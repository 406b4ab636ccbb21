"""DuckDB mechanics: connect, migrate, build sql/, register UDFs."""
