"""The errors that a user can cause. Each message says what to do next."""


class TenfootError(Exception):
    """Something that the user can mend. Front ends show the message and no traceback."""


class Refused(TenfootError):
    """A line that was not taken. It changed nothing."""

    def __init__(self, message: str, aside: str = "") -> None:
        super().__init__(message)
        # Kept apart from the message because it may tell a secret: only the referee is shown it.
        self.aside = aside


class BadRoll(Refused):
    """A total given by hand that the dice cannot make."""


class BadFile(TenfootError):
    """A file that cannot be read or written. The message names the file, the place and the mend."""
