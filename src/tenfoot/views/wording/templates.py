"""How a wording is written: as a template, or as a function of the facts.

In a template, `{who!c}` takes a capital, `{words!s}` becomes a sentence, and `{turns:turn}` is counted.
"""

from collections.abc import Callable
from string import Formatter
from typing import Any

from tenfoot.knowledge.facts import Facts
from tenfoot.words import capital, count, sentence

Wording = str | Callable[[Any], str]


class Known:
    """Facts as attributes. One that the viewer was not given is None."""

    def __init__(self, facts: Facts) -> None:
        self.__dict__ = facts

    def __getattr__(self, name: str) -> Any:
        return None


class _Template(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return capital(value) if conversion == "c" else sentence(value) if conversion == "s" else value

    def format_field(self, value: Any, format_spec: str) -> str:
        return count(value, format_spec) if format_spec else str(value)


_TEMPLATE = _Template()


def worded(wording: Wording, facts: Facts) -> str:
    return _TEMPLATE.vformat(wording, (), facts) if isinstance(wording, str) else wording(Known(facts))


def joined(*parts: str | None, joint: str = " ") -> str:
    return joint.join(filter(None, parts))


def is_phrase(words: str) -> bool:
    """Whether an author's words can go in the middle of a sentence, as "heavy steps" can and "They snore." cannot."""
    return words[:1].islower() and not words.endswith((".", "!", "?"))
