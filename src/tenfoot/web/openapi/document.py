"""Puts the described routes together as an OpenAPI 3.1 document."""

import inspect
import re
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType
from starlette.routing import BaseRoute, Route

from tenfoot.errors import RefusalCode
from tenfoot.model.fields import about
from tenfoot.web.openapi.operations import JSON, OPERATIONS, Operation
from tenfoot.web.openapi.schemas import Schema, schemas_of

_ABOUT = (
    "Tenfoot keeps the clock of a tabletop dungeon crawl. The key in a link is all that a request needs. "
    "A later release may add routes, fields, types of entry and codes, so pass over those that you do not know."
)

_LINK_PARTS = {
    "referee": Annotated[str, about("The key in the referee's link.")],
    "players": Annotated[str, about("The key in the players' link.")],
    "character": Annotated[str, about("The key in the link to one character's seat, which `POST api/seats` gives.")],
    "crawl": Annotated[str, about("A crawl's `name`.")],
    "seat": Annotated[Literal["solo"], about("The solo player, who sees what the party knows and gives its lines.")],
}

_ERRORS = {
    400: "The request has the wrong shape.",
    403: "This link may not do that. Or, in plain text, the Host or Origin is another site's.",
    404: "The key, or what the address names, is unknown, archived, deleted or freed.",
    409: "The token is stale, or the point in the log has been taken back.",
    413: "The body is too large.",
    422: "It was refused, or a file is bad.",
    503: "The crawl cannot be read or saved just now.",
}


class ErrorAnswer(Struct):
    """Why a request was not carried out. Nothing has changed."""

    error: str
    """What went wrong, and what to do. Its wording may change."""
    code: RefusalCode | UnsetType = UNSET
    """Which kind of refusal it is, if it is one."""


def openapi_document(routes: Iterable[BaseRoute], server: str, link: str = "") -> dict[str, Any]:
    """The public routes under a link, such as "/p/{players}", or else all. `server` is that link's address."""
    public = [
        route
        for route in routes
        if isinstance(route, Route) and route.endpoint in OPERATIONS and route.path.startswith(f"{link}/")
    ]
    shapes = [shape for route in public for shape in _shapes_in(OPERATIONS[route.endpoint])]
    schemas, named = schemas_of([ErrorAnswer, str, *_LINK_PARTS.values(), *shapes])
    paths: dict[str, dict[str, Any]] = {}
    for route in public:
        path = route.path.removeprefix(link)
        for method in sorted((route.methods or set()) - {"HEAD"}):
            paths.setdefault(path, {})[method.lower()] = _operation(route, path, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tenfoot", "version": version("tenfoot"), "description": _ABOUT},
        "servers": [{"url": server}],
        "paths": paths,
        "components": {"schemas": named, "responses": {str(status): _error(status, schemas) for status in _ERRORS}},
    }


def _shapes_in(operation: Operation) -> list[Any]:
    parts = (*operation.gives.values(), operation.takes, operation.path, operation.query)
    return [shape for part in parts for shape in part.values()]


def _operation(route: Route, path: str, schemas: Mapping[Any, Schema]) -> dict[str, Any]:
    operation, in_path = OPERATIONS[route.endpoint], re.findall(r"\{(\w+)\}", path)
    link_parts = {name: _LINK_PARTS[name] for name in in_path if name not in operation.path}
    responses: dict[int, Any] = {
        status: {"description": "Done.", "content": _content(shapes, schemas)}
        for status, shapes in operation.gives.items()
    }
    responses |= {status: {"$ref": f"#/components/responses/{status}"} for status in _errors_of(route, operation)}
    parts = {
        # One function serves several links, so the link's last part tells them apart.
        "operationId": "_".join([*list(link_parts)[-1:], route.name]),
        "summary": operation.summary,
        "description": inspect.getdoc(route.endpoint),
        "parameters": [
            *(_parameter(name, "path", schemas[shape]) for name, shape in {**link_parts, **operation.path}.items()),
            *(_parameter(name, "query", schemas[shape]) for name, shape in operation.query.items()),
        ],
        "requestBody": operation.takes and {"required": True, "content": _content(operation.takes, schemas)},
        "responses": {str(status): responses[status] for status in sorted(responses)},
    }
    return {key: part for key, part in parts.items() if part}


def _errors_of(route: Route, operation: Operation) -> set[int]:
    errors = {400, 403, 404, 422, *operation.errors}
    if operation.takes:
        errors.add(413)
    if "players" in route.param_convertors:
        errors.add(503)
    return errors


def _parameter(name: str, place: str, schema: Schema) -> dict[str, Any]:
    return {
        "name": name,
        "in": place,
        "required": place == "path",
        "description": schema.get("description", ""),
        "schema": {key: value for key, value in schema.items() if key != "description"},
    }


def _error(status: int, schemas: Mapping[Any, Schema]) -> dict[str, Any]:
    shapes = {JSON: ErrorAnswer, "text/plain": str} if status == 403 else {JSON: ErrorAnswer}
    return {"description": _ERRORS[status], "content": _content(shapes, schemas)}


def _content(shapes: Mapping[str, Any], schemas: Mapping[Any, Schema]) -> dict[str, Any]:
    return {media_type: {"schema": schemas[shape]} for media_type, shape in shapes.items()}
