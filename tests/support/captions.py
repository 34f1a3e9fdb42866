"""The odds on a screen, for a game as it stands."""

from tenfoot.engine.odds.setup import GameCopy
from tenfoot.playtest.forecast import Forecaster


def caption(game, line, viewer):
    return Forecaster(GameCopy.of(game), viewer).caption(line)


def chances(game, line, viewer):
    """A caption as one line, such as "33% to open · 17% death · 17% encounter"."""
    parts, death = caption(game, line, viewer)
    return " · ".join(filter(None, (*parts[:1], death, *parts[1:])))


def forecast(game, viewer):
    return Forecaster(GameCopy.of(game), viewer).ahead()
