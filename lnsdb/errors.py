from lnsdb.messages import Message, Parameter, Part


class LnsdbError(Exception):
    """A mistake that the user can fix. The message is one line: where, what, and what to do."""

    def __init__(self, *parts: Part) -> None:
        self.message = Message(*parts)
        super().__init__(self.message)

    @property
    def parameter(self) -> str | None:
        """The first parameter that the message names."""
        return next((part.name for part in self.message.parts if isinstance(part, Parameter)), None)


def is_interruption(error: BaseException) -> bool:
    """Whether this is Ctrl-C, which DuckDB and Arrow turn into errors of their own."""
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
        return True
    if isinstance(error, LnsdbError):  # It may quote anything that a user typed.
        return False
    return str(error).startswith(("Query interrupted", "INTERRUPT Error")) or "KeyboardInterrupt" in str(error)
