class LnsdbError(Exception):
    """A mistake that the user can fix. The message is one line: where, what, and what to do."""


def is_interruption(error: BaseException) -> bool:
    """Whether this is Ctrl-C, which DuckDB and Arrow turn into errors of their own."""
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
        return True
    return str(error).startswith(("Query interrupted", "INTERRUPT Error")) or "KeyboardInterrupt" in str(error)
