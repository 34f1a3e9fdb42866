"""What a link needs on a phone's home screen: its manifest, and a way back where there is no browser bar."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tenfoot.web.routes.common import server_of

NIGHT = "#110f0b"
"""The dark theme's page, which is also the icons' ground."""
ICON_SIZES = (192, 512)

_WAY_BACK = (
    "<style>@media print, (display-mode: browser) { #way-back { display: none } }</style>"
    '<nav id="way-back"><a href="../" style="display: block; padding: 1em 0; color: inherit">Back</a></nav>'
)


def with_way_back(document: str) -> str:
    """A handout or a report, for an address one step below the page that opens it."""
    return document.replace("<body>", f"<body>{_WAY_BACK}", 1)


async def manifest(request: Request) -> Response:
    """Its addresses are relative, so an icon holds the key of the link that it was made from, and no other."""
    server_of(request)
    given = request.path_params
    name = "Tenfoot" if "referee" in given else "Tenfoot seat" if "character" in given else "Tenfoot table"
    icons = [
        {"src": f"/static/icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": name,
        "start_url": "./",
        "scope": "../../" if "character" in given else "./",  # A seat that is freed leads to the players' screen.
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


ROUTES = [Route("/manifest.json", manifest)]
