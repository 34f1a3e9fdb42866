"""The answer to a line that only asks. It is shown, and never logged."""

from datetime import datetime

from tenfoot.engine.game import Game
from tenfoot.engine.language.controls import Query
from tenfoot.model.viewer import Viewer
from tenfoot.views import guide, text
from tenfoot.views.entries import Entry, info
from tenfoot.views.room_key import key_named, key_text
from tenfoot.views.sites import restocking_text, sites_text
from tenfoot.views.view_building import view_of

# Rules and recaps are imported where they are used, so that `tenfoot do` starts quickly.


def answer_to(query: Query, game: Game, viewer: Viewer, time: datetime | None) -> Entry:
    has_private_words = query.about == "recap" and (viewer.referee or viewer.character is not None)
    secret = has_private_words or query.about in ("read", "restocking")
    return info(_words(query, game, viewer, time), game.state.turn, secret=secret)


def _words(query: Query, game: Game, viewer: Viewer, time: datetime | None) -> str:
    now = game.situation(viewer)
    match query.about:
        case "rule":
            return _rule(game, query.topic, referee=viewer.referee)
        case "recap":
            return _recap(game, viewer, query.topic, time)
        case "read":
            return key_text(key_named(now, query.topic))
        case "sites":
            return sites_text(now)
        case "restocking":
            return restocking_text(now)
        case "prices":
            return text.price_list(game.rules.town)
        case "help":
            return guide.help_text(query.topic, game.rules)
        case "party":
            return text.sheets(view_of(now, time))
    return text.overview(view_of(now, time))


def _rule(game: Game, rule: str, *, referee: bool) -> str:
    from tenfoot.rulesets.describe import reference_sheet, rule_text

    return rule_text(game.rules, rule, referee=referee) if rule else reference_sheet(game.rules, referee=referee)


def _recap(game: Game, viewer: Viewer, number: str, time: datetime | None) -> str:
    from tenfoot.views.recap.lines import recap_text
    from tenfoot.views.recap.spans import session_meant, spans_of
    from tenfoot.views.recap.whole import recap_of

    return recap_text(recap_of(game, viewer, session_meant(spans_of(game, time), int(number) if number else None)))
