class LnsdbError(Exception):
    """A mistake that the user can fix. The message is one line: where, what, and what to do."""
