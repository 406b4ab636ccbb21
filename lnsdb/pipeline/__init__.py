"""One verb a module. Each takes a Store and owns its transaction."""
