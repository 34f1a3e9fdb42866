"""Sends files with types of our own. Python would take them from the system's registry, which can be wrong."""

from collections.abc import Mapping
from os import PathLike, stat_result
from pathlib import PurePath

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
}


def served_file(
    path: str | PathLike[str], headers: Mapping[str, str] | None = None, *, status: int = 200
) -> FileResponse:
    return FileResponse(path, status, headers, MEDIA_TYPES.get(PurePath(path).suffix, "application/octet-stream"))


class ServedFolder(StaticFiles):
    def file_response(
        self, full_path: str | PathLike[str], stat_result: stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        return served_file(full_path, status=status_code)
