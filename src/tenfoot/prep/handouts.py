"""Things to print or pass round: a crawl's journal and map, and a turn sheet."""

from tenfoot import maps
from tenfoot.crawl import Crawl, Source, locked_game, name_or_path, viewer_of
from tenfoot.engine.game import Game
from tenfoot.rulesets.loading import load_rules
from tenfoot.views.entries import Role
from tenfoot.views.handouts import chat, journal, sheet
from tenfoot.views.recap.spans import SessionSpan, session_meant, spans_of


def journal_markdown(crawl: Crawl, role: Role = "referee", *, session: int | None = None) -> str:
    """The story so far, or that of one session. A player's holds only what players were told."""
    with locked_game(crawl) as game:
        return journal.journal_for(game, viewer_of(role), *_sessions(game, session))


def chat_text(crawl: Crawl, role: Role = "referee", *, session: int | None = None) -> str:
    """The same in short, as messages for a chat with an empty line after each."""
    with locked_game(crawl) as game:
        return "\n\n".join(chat.chat_for(game, viewer_of(role), *_sessions(game, session))) + "\n"


def _sessions(game: Game, number: int | None) -> tuple[list[SessionSpan], SessionSpan | None]:
    spans = spans_of(game, game.journal.now)
    return spans, None if number is None else session_meant(spans, number)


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
