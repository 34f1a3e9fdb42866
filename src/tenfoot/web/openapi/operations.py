"""What a public route takes and gives, said beside its function."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

JSON = "application/json"
BYTES = "application/octet-stream"

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


class Operation(NamedTuple):
    summary: str
    gives: Mapping[int, Mapping[str, Any]]
    """The type of the answer, by its status and its media type."""
    takes: Mapping[str, Any]
    """The type of the body, by its media type."""
    path: Mapping[str, Any]
    """The type of each part of the path that is below the link."""
    query: Mapping[str, Any]
    errors: Sequence[int]
    """Those that not every route can give."""


OPERATIONS: dict[Callable[..., Any], Operation] = {}


def described(
    summary: str,
    *,
    gives: Any,
    takes: Any = None,
    status: int = 200,
    path: Mapping[str, Any] | None = None,
    query: Mapping[str, Any] | None = None,
    errors: Sequence[int] = (),
    streams: Mapping[str, Any] | None = None,
) -> Callable[[Endpoint], Endpoint]:
    """Make a route public. Its function's name and docstring become part of the description.

    `gives` and `takes` are each a type that goes as JSON, or a dictionary of types by media type.
    `streams` is such a dictionary, for what a request can have instead by accepting it. That always has status 200.
    """
    answers = {status: _by_media_type(gives)}
    if streams:
        answers[200] = {**answers.get(200, {}), **streams}

    def register(endpoint: Endpoint) -> Endpoint:
        OPERATIONS[endpoint] = Operation(summary, answers, _by_media_type(takes), path or {}, query or {}, errors)
        return endpoint

    return register


def _by_media_type(shape: Any) -> dict[str, Any]:
    return {} if shape is None else shape if isinstance(shape, dict) else {JSON: shape}
