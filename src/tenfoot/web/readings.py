"""What requests read from a crawl's log. Each may be run in another process, so it gives its answer ready to send."""

from datetime import datetime

import msgspec
from markupsafe import Markup

from tenfoot.crawl import Crawl, do_line, locked_game, log_for
from tenfoot.engine.language.lines import Line
from tenfoot.model.viewer import Viewer
from tenfoot.views.gist import gist_of
from tenfoot.web.pages import render
from tenfoot.web.screen_model import Screen, ScreenModel


def log_json(crawl: Crawl, viewer: Viewer, last: int | None, after: str | None) -> bytes:
    return msgspec.json.encode([entry.as_dict() for entry in log_for(crawl, viewer, last, after)])


def query_json(crawl: Crawl, viewer: Viewer, line: Line, token: str) -> bytes:
    """The answer to a line that only asks, such as `log 500`."""
    entries = do_line(crawl, line, viewer, now=datetime.now().astimezone())
    answer = {
        "entries": [entry.as_dict() for entry in entries],
        "token": token,
        "notice": "\n".join(entry.text for entry in entries),
    }
    return msgspec.json.encode(answer | {"gist": gist_of(entries)} if line.sent else answer)


def story_part(crawl: Crawl, viewer: Viewer, screen: Screen) -> Markup:
    with locked_game(crawl) as game:
        return render("parts/story", model=ScreenModel(game, screen, datetime.now().astimezone(), viewer=viewer))
