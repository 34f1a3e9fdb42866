"""The lines that players have lately given at their seats, which must not cost the referee a tap."""


class OwnLines:
    """The latest unbroken run of them. They are notes, rolls and gear, and change nothing that a button means."""

    def __init__(self) -> None:
        self._revisions = range(0)
        """Those from which only such lines lead to the end of the run."""

    def note(self, before: int, after: int) -> None:
        """Add one, which took the crawl from one revision to the next."""
        unbroken = self._revisions and self._revisions.stop == before
        self._revisions = range(self._revisions.start if unbroken else before, after)

    def are_all_since(self, token: str, revision: int) -> bool:
        """Whether nothing else has happened since the referee was given this token."""
        return self._revisions.stop == revision and token in map(str, self._revisions)
