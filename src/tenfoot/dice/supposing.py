"""What the sources of chance behind odds share: they answer their own questions, and can be stopped."""

from collections.abc import Callable

from tenfoot.dice.sources import Answer, Question

CheckTime = Callable[[], None]
"""Is called often while odds are worked out, and stops them by raising. The engine reads no clock of its own."""

_YES = Answer(1)


class OutOfTime(Exception):
    """The time allowed for some odds has passed."""


class Supposing:
    """Answers every question yes, which for a choice is its first way, and remembers what it was asked."""

    def __init__(self, check_time: CheckTime) -> None:
        self.check_time = check_time
        self._asked: dict[str, Question] = {}

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self._asked.values())

    def answer(self, question: Question) -> Answer:
        self._asked[question.text] = question
        return _YES
