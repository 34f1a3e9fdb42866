"""What a crawl is called, and the little else that the pages around it need to know."""

from typing import NamedTuple

from tenfoot.crawl import Crawl, locked_game
from tenfoot.store.crawl_file import CrawlFile


class About(NamedTuple):
    title: str
    """The crawl's display name, or its present dungeon's. It may give a secret away, so players do not get it."""
    mapped: bool
    solo: bool


def about(crawl: Crawl) -> About:
    with locked_game(crawl) as game:
        file, state = file_of(crawl), game.state
        title = (file.display_name() or game.atlas.dungeon.shown_title) if state.site_id else file.title()
        return About(title, bool(game.atlas.rooms), state.table.solo)


def file_of(crawl: Crawl) -> CrawlFile:
    with locked_game(crawl) as game:
        assert isinstance(game.journal, CrawlFile)
        return game.journal
