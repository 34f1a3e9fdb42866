"""Takes several files in one request, and answers with progress while they are read."""

import asyncio
import re
import zipfile
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from threading import Event
from typing import IO, Annotated, Any

import msgspec
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tenfoot.errors import TenfootError
from tenfoot.formats.file_names import plain_file_name
from tenfoot.formats.isolation import Progress, progress_reports
from tenfoot.formats.source_folder import MAX_FILES
from tenfoot.web.importing import Received
from tenfoot.web.routes.common import chunks_of, json

MAX_UPLOAD_BYTES = 500_000_000
"""For an adventure and all its maps together."""

_LINES = "application/x-ndjson"
_EACH_LINE = (
    'Lines of JSON. Each is like {"progress": {"doing": "Reading pages", "done": 3, "total": 40}}, '
    "but for the last, which is the usual answer or an error."
)
PROGRESS = {_LINES: Annotated[str, Meta(description=_EACH_LINE)]}
"""How to describe what `with_progress` streams."""
_MAX_LIST_BYTES = 2_000_000
_REPORT_SECONDS = 0.1


class SentFile(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=1000)]
    size: Annotated[int, Meta(ge=0)]


class SentFiles(Struct, forbid_unknown_fields=True):
    """The first line of a body. The files' bytes follow it, one straight after another."""

    files: Annotated[list[SentFile], Meta(min_length=1, max_length=MAX_FILES)]
    folder: str = ""
    """The name of the folder that they are the whole of, if they are."""


class _Abandoned(TenfootError):
    """Nobody is waiting for the work any more."""


async def receive(request: Request, folder: Path) -> Received:
    """Write a request's files into an empty folder. With `?name=`, the body is that one file."""
    name, pages = request.query_params.get("name"), request.query_params.get("pages", "")
    body = folder / (".body" if name is None else plain_file_name(name))
    with body.open("wb") as file:
        async for chunk in chunks_of(request, MAX_UPLOAD_BYTES):
            file.write(chunk)
    return Received(folder, await run_in_threadpool(_unpacked, body) if name is None else [body.name], pages)


async def with_progress(request: Request, work: Callable[[], dict[str, Any]], status: int) -> Response:
    """What the work gives. A request that accepts lines of JSON gets its progress first, and any error last."""
    if _LINES not in request.headers.get("accept", ""):
        return json(await run_in_threadpool(work), status)
    steps, abandoned = list[Progress](), Event()

    def note(step: Progress) -> None:
        if abandoned.is_set():
            raise _Abandoned
        steps[:] = [step]

    def reported() -> dict[str, Any]:
        try:
            with progress_reports(note):
                return work()
        except TenfootError as error:
            return {"error": str(error)}

    job = asyncio.ensure_future(run_in_threadpool(reported))

    async def lines() -> AsyncIterator[bytes]:
        try:
            while not (await asyncio.wait([job], timeout=_REPORT_SECONDS))[0]:
                if steps:
                    yield msgspec.json.encode({"progress": steps.pop()._asdict()}) + b"\n"
            yield msgspec.json.encode(job.result()) + b"\n"
        finally:
            abandoned.set()

    return StreamingResponse(lines(), media_type=_LINES)


def _unpacked(body: Path) -> list[str]:
    """Part the body into its files. A folder's go into one zip, so that none of their paths is ever followed."""
    with body.open("rb") as data:
        try:
            sent = msgspec.json.decode(data.readline(_MAX_LIST_BYTES), type=SentFiles)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise HTTPException(400, f"Give ?name=, or begin the body with a list of its files: {error}.") from None
        if data.tell() + sum(file.size for file in sent.files) != body.stat().st_size:
            raise HTTPException(400, "The files are not of the sizes that are listed. Send them again.")
        if sent.folder:
            return [_zipped(sent, data, body.with_name(plain_file_name(f"{sent.folder}.zip")))]
        names = [plain_file_name(file.name) for file in sent.files]
        if len({name.casefold() for name in names}) < len(names):
            raise HTTPException(400, "Two of the files have the same name. Rename one.")
        for name, file in zip(names, sent.files, strict=True):
            body.with_name(name).write_bytes(data.read(file.size))
        return names


def _zipped(sent: SentFiles, data: IO[bytes], path: Path) -> str:
    with zipfile.ZipFile(path, "w") as archive:
        for file in sent.files:
            archive.writestr(re.sub(r"[\0\\]", "/", file.name), data.read(file.size))
    return path.name
