"""Things to print or pass round: a crawl's journal and map, and a turn sheet."""

from tenfoot import maps
from tenfoot.crawl import Crawl, Source, locked_game, name_or_path, viewer_of
from tenfoot.rulesets.loading import load_rules
from tenfoot.views.entries import Role
from tenfoot.views.handouts import journal, sheet
from tenfoot.views.view import view_of


def journal_markdown(crawl: Crawl, role: Role = "referee") -> str:
    """The story so far. A player's holds only what players were told."""
    viewer = viewer_of(role)
    with locked_game(crawl) as game:
        title = (game.atlas.dungeon.title or "The referee's journal") if viewer.referee else "The party's journal"
        view = view_of(game.situation(viewer), game.journal.now)
        return journal.journal(title, game.journal.records(0, game.journal.head), view, viewer)


def map_svg(crawl: Crawl, role: Role = "referee") -> str:
    """Every level that the audience knows, as one SVG file."""
    with locked_game(crawl) as game:
        return maps.crawl_svg(game, viewer_of(role))


def turn_sheet(rules_or_crawl: Source | Crawl = "old-school") -> str:
    """One page of HTML to print, for a ruleset's name or file, or for the rules in force in a crawl."""
    if not isinstance(rules_or_crawl, Crawl):
        return sheet.turn_sheet(load_rules(name_or_path(rules_or_crawl)))
    with locked_game(rules_or_crawl) as game:
        return sheet.turn_sheet(game.rules)
