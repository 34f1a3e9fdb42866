"""A dungeon exported as JSON, with checks that name the place of whatever is wrong."""

import json
import re
from collections.abc import Iterator, Sized
from typing import Any, NoReturn

from tenfoot.errors import BadFile
from tenfoot.formats.document import Place, dotted
from tenfoot.model.dungeon import MAX_ROOMS
from tenfoot.words import harmless

MAX_NAME, MAX_TEXT = 200, 10_000
# A few bytes can claim a vast floor, and each square of it is visited.
MAX_SQUARES = 500_000

Group = dict[str, Any]


class JsonFile:
    def __init__(self, name: str, text: str) -> None:
        self._name = name
        data = self._parse(text)
        self.data: Group = data if isinstance(data, dict) else {}

    def refuse(self, place: Place, message: str) -> NoReturn:
        raise BadFile(f"{self._name}: {f'{dotted(place)}: ' if place else ''}{message}") from None

    def must_be(self, place: Place, wanted: str) -> NoReturn:
        self.refuse(place, f"it must be {wanted}. Correct it, or export it again.")

    def must_fit(self, rooms: Sized, doors: Sized) -> None:
        if len(rooms) > MAX_ROOMS or len(doors) > 3 * MAX_ROOMS:
            self.refuse((), f"it has more than {MAX_ROOMS:,} rooms or {3 * MAX_ROOMS:,} doors. Split it up.")

    def entries(self, value: Any, place: Place) -> list[Any]:
        """A list, which may be left out."""
        if not isinstance(value, list | None):
            self.must_be(place, "a list in [brackets]")
        return value or []

    def group(self, value: Any, place: Place) -> Group:
        if not isinstance(value, dict):
            self.must_be(place, "a group of keys in { braces }")
        return value

    def each(self, value: Any, place: Place) -> Iterator[tuple[Group, Place]]:
        """The groups in a list, each with its place."""
        for at, entry in enumerate(self.entries(value, place)):
            yield self.group(entry, (*place, at)), (*place, at)

    def number(self, value: Any, place: Place, low: int, high: int) -> float:
        value = figure(value)
        if not isinstance(value, float) or not low <= value <= high:
            self.must_be(place, f"a number from {low:,} to {high:,}")
        return value

    def _parse(self, text: str) -> Any:
        try:
            # As floats, numbers of any length are read quickly, and one range check serves for all.
            return json.loads(text, parse_int=float, strict=False)
        except json.JSONDecodeError as error:
            raise BadFile(
                f"{self._name}, line {error.lineno}, column {error.colno}: this is not valid JSON "
                f"({error.msg.lower()}). Export it again."
            ) from None
        except RecursionError:
            self.refuse((), "its brackets are nested too deeply. Export it again.")


def figure(value: Any) -> Any:
    """A number, even one that is written in quotes. Anything else is left as it is."""
    quoted = isinstance(value, str) and re.fullmatch(r" ?-?[0-9]{1,16}(?:\.[0-9]+)? ?", value)
    return float(value) if quoted else value


def text_of(value: Any, limit: int = MAX_TEXT) -> str:
    """Text as a dungeon may hold it. Anything else counts as none."""
    return harmless(value.replace("\r\n", "\n")).strip()[:limit].rstrip() if isinstance(value, str) else ""
