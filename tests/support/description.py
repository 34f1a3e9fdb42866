"""Holds a server's answers to the OpenAPI description that the manual keeps."""

import json
from functools import cache

from jsonschema import Draft202012Validator
from starlette.routing import compile_path

from support import ROOT


def _closed(schema):
    """The description lets a later release add fields. This one must send none that it does not describe."""
    return {"additionalProperties": False} | schema if "properties" in schema and "title" in schema else schema


@cache
def description():
    return json.loads((ROOT / "docs/openapi.json").read_text(encoding="utf-8"), object_hook=_closed)


def operations(document):
    return {(method.upper(), path) for path, methods in document["paths"].items() for method in methods}


def check_value(value, schema):
    Draft202012Validator(schema | {"components": description()["components"]}).validate(value)


def check_answer(answer):
    """Fails unless an httpx response is as described. Gives the method and the path that describe it."""
    document, request = description(), answer.request
    matches = (path for path in document["paths"] if compile_path(path)[0].match(request.url.path))
    path = min(matches, key=lambda path: path.count("{"))
    operation = document["paths"][path][request.method.lower()]
    assert str(answer.status_code) in operation["responses"], (path, answer.status_code)
    described = operation["responses"][str(answer.status_code)]
    if "$ref" in described:
        described = document["components"]["responses"][described["$ref"].rpartition("/")[2]]
    media_type = answer.headers["content-type"].partition(";")[0]
    assert media_type in described["content"], (path, media_type)
    if media_type == "application/json":
        check_value(json.loads(answer.read()), described["content"][media_type]["schema"])
    if answer.is_success:
        assert set(request.url.params) <= {one["name"] for one in operation["parameters"] if one["in"] == "query"}
        if request.headers.get("content-type") == "application/json":
            check_value(json.loads(request.read()), operation["requestBody"]["content"]["application/json"]["schema"])
    return request.method, path
