"""Takes a price list for one crawl. Its prices go into the crawl's rules, so the file itself is not kept."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.engine.language.lines import line_from
from tenfoot.formats.file_names import plain_file_name
from tenfoot.formats.text import MAX_BYTES
from tenfoot.model.orders import UsePrices
from tenfoot.store.drafts import draft_in
from tenfoot.web.folder import explained
from tenfoot.web.routes.common import chunks_of, played, seated, server_of


async def use_prices(request: Request) -> Response:
    (open_crawl, _), folder = seated(request), server_of(request).folder
    name = plain_file_name(request.query_params.get("name", "prices.txt"))
    data = b"".join([chunk async for chunk in chunks_of(request, MAX_BYTES)])
    # A served crawl can read only within the folder of added files.
    with explained(folder.path), draft_in(folder.files) as draft:
        draft.mkdir(mode=0o700)
        (draft / name).write_bytes(data)
        order = UsePrices(f"{draft.name}/{name}")
        return await played(request, open_crawl, line_from(f"prices {name}", [order], {}), None)


ROUTES = [Route("/prices", use_prices, methods=["POST"])]
