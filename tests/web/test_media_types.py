"""No type that is served depends on the system's registry."""

import asyncio
import mimetypes
from pathlib import Path

from support.in_process import served

from tenfoot import web
from tenfoot.web.served_files import MEDIA_TYPES

WEB = Path(web.__file__).parent


def test_scripts_styles_and_pictures_keep_their_types_where_the_registry_is_wrong(tmp_path, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"

    async def types(*names):
        async with served(tmp_path) as server:
            return [(await server.get(f"/static/{name}")).headers["content-type"].split(";")[0] for name in names]

    found = asyncio.run(types("page.js", "base.css", "map.css", "report.css", "torch.svg"))
    assert found == ["text/javascript", "text/css", "text/css", "text/css", "image/svg+xml"]


def test_every_kind_of_static_file_has_a_type():
    assert {path.suffix for path in (WEB / "static").rglob("*.*")} - {".ts"} <= set(MEDIA_TYPES)
