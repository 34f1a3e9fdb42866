"""Odds in a few words, quick enough to work out for every action on a screen. Call these on a fresh game."""

from collections.abc import Iterator
from fractions import Fraction

from tenfoot.dice.distribution import OutOfReach
from tenfoot.engine.game import Game
from tenfoot.engine.language.lines import Line
from tenfoot.engine.odds.enumeration import enumerated
from tenfoot.engine.odds.outcomes import Focus, focus_of
from tenfoot.engine.odds.setup import orders_of, position_of
from tenfoot.errors import Refused
from tenfoot.model.events import clock, encounters
from tenfoot.model.orders import Duration, Wait
from tenfoot.model.viewer import Viewer
from tenfoot.views.phrasing import percent

QUICK = 64
"""The branches that a caption is worth. A screen has many captions and one forecast, which gets more."""

_AIMS = {
    "opened": "to open", "found": "to find", "heard": "to hear", "disarmed": "to disarm", "success": "to succeed",
    "peace": "peace", "escaped": "to escape", "won": "to win", "trap": "to fire",
}  # fmt: skip
_RISKS = {"death": "death", "trap": "trap", "encounter": "encounter", "harmed": "harm", "signs": "signs"}
"""The gravest first."""
_PARTS = 3
_NTH = ("first", "second", "third")
_AHEAD = Focus(
    naming={
        encounters.EncounterBegan: lambda e: {"encounter": True},
        clock.TurnPassed: lambda e: {"turn": True},
        clock.LightFailed: lambda e: {f"the {e.name} fails": True},
        clock.RestDue: lambda e: {"rest falls due": True},
    },
    idle=Focus().idle - {"sign"},
    onward=True,
)


def chances(game: Game, line: Line, viewer: Viewer) -> str:
    """A caption such as "33% to open · 17% encounter". It is empty unless there are exact odds worth telling."""
    return " · ".join(caption_parts(game, line, viewer))


def caption_parts(game: Game, line: Line, viewer: Viewer) -> list[str]:
    """Each chance of a caption, the chief one first."""
    try:
        orders = orders_of(line)
        focus = focus_of(orders)
        found = enumerated(position_of(game, orders, viewer), orders, focus, QUICK)
    except (Refused, OutOfReach):
        return []
    shown = {aim: _AIMS[aim] for aim in focus.aims}
    shown |= {risk: words for risk, words in _RISKS.items() if risk in found.chances and risk not in shown}
    told = [(found.chances.get(name, Fraction(0)), words) for name, words in shown.items()]
    # What is certain only because an answer is taken to be yes, or a secret to be there, is no news.
    if found.questions or ("found" in focus.aims and not (viewer.referee and game.atlas.charted(game.state.site.room))):
        told = [(chance, words) for chance, words in told if chance < 1]
    return [f"{percent(chance)} {words}" for chance, words in told[:_PARTS]]


def forecast(game: Game, viewer: Viewer) -> str:
    """What three more turns of searching or waiting would bring. It is empty when the party cannot spend them."""
    orders = [Wait(Duration(len(_NTH)))]
    try:
        found = enumerated(position_of(game, orders, viewer), orders, _AHEAD, 7 * QUICK).chances
    except (Refused, OutOfReach):
        return ""
    met = found.get("encounter")
    news = [f"{percent(met)} to meet something" if met else "no encounter", *_sure_things(found)]
    *most, last = news
    return f"Three more turns here: {', '.join(most)}{', and ' if most else ''}{last}."


def _sure_things(found: dict[str, Fraction]) -> Iterator[str]:
    """What happens on a turn whenever the party gets that far."""
    for turn, nth in enumerate(_NTH, start=1):
        for name, chance in sorted(found.items()):
            what, _, when = name.rpartition("@")
            if when == str(turn) and what not in ("turn", "encounter") and chance == found[f"turn@{turn}"]:
                yield f"{what} on the {nth}"
