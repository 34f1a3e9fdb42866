"""What a screen would be given, for a crawl in a test."""

from tenfoot.crawl import locked_game, viewer_of
from tenfoot.views.offers import offers_of
from tenfoot.views.story import story_of
from tenfoot.views.upcoming import upcoming


def offers(crawl, role="referee"):
    view = crawl.view(role)
    with locked_game(crawl) as game:
        return offers_of(game.situation(viewer_of(role)), view)


def lines(crawl, role="referee"):
    return [offer.line for offer in offers(crawl, role) if not offer.why_not]


def coming(crawl, role="referee"):
    view = crawl.view(role)
    with locked_game(crawl) as game:
        return upcoming(game.situation(viewer_of(role)), view)


def story(crawl, role="referee", most=120):
    with locked_game(crawl) as game:
        return story_of(game.journal, viewer_of(role), most=most)
