"""Odds in a few words, quick enough to work out for every action on a screen. Call these on a fresh game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.dice.distribution import OutOfReach
from tenfoot.engine.game import Game
from tenfoot.engine.language.lines import Line
from tenfoot.engine.odds.branch import Position
from tenfoot.engine.odds.enumeration import Chances, enumerated, sampled
from tenfoot.engine.odds.outcomes import Focus, focus_of
from tenfoot.engine.odds.setup import orders_of, position_of
from tenfoot.errors import Refused
from tenfoot.model.events import clock, encounters, party
from tenfoot.model.orders import Duration, Fight, Order, Rest, Wait
from tenfoot.model.viewer import Viewer
from tenfoot.views.phrasing import percent

QUICK = 250
"""The branches that a caption is worth. Looking several turns ahead is worth twice as many."""

SAMPLES = 100
"""The plays behind a caption that takes more branches than that."""

_AIMS = {
    "opened": "to open", "found": "to find", "heard": "to hear", "disarmed": "to disarm", "success": "to succeed",
    "peace": "peace", "escaped": "to escape", "won": "to win", "trap": "to fire",
    "lucky_find": "a lucky find",
}  # fmt: skip
_RISKS = {"trap": "trap", "encounter": "encounter", "harmed": "harm", "signs": "signs"}
"""The gravest first."""
_PARTS = 3
_STEPS = 6 * SAMPLES
_NTH = ("first", "second", "third")
_AHEAD = Focus(
    naming={
        encounters.EncounterBegan: lambda e: {"encounter": True},
        clock.TurnPassed: lambda e: {"turn": True},
        clock.LightFailed: lambda e: {f"the {e.name} fails": True},
        party.Died: lambda e: {"death": not e.who.is_foe},
        clock.RestDue: lambda e: {"rest falls due": True},
    },
    idle=Focus().idle - {"sign"},
    onward=True,
)


class Caption(NamedTuple):
    parts: list[str]
    """Each chance worth telling, the chief one first."""
    death: str = ""
    """The chance that someone dies, if there is any."""


def chances(game: Game, line: Line, viewer: Viewer) -> str:
    """A caption such as "33% to open · 17% death · 17% encounter". It is empty unless there are odds worth telling."""
    return " · ".join(caption_parts(game, line, viewer))


def caption_parts(game: Game, line: Line, viewer: Viewer) -> list[str]:
    parts, death = caption(game, line, viewer)
    return list(filter(None, (*parts[:1], death, *parts[1:])))[:_PARTS]


def caption(game: Game, line: Line, viewer: Viewer) -> Caption:
    try:
        orders = orders_of(line)
        position = position_of(game, orders, viewer)
        if isinstance(orders[0], Fight):
            return _of_a_fight(position, orders[0])
        # A rest goes on after signs of an encounter, as the turns of the forecast do.
        focus = _AHEAD if isinstance(orders[0], Rest) else focus_of(orders)
        found = _chances(position, orders, focus, 2 * QUICK if focus is _AHEAD else QUICK)
    except Refused as refusal:
        return Caption([], "death is possible" if refusal.code == "secret" else "")
    told = _worth_telling(
        found, focus, knows_what_is_there=viewer.referee and position.atlas.charted(game.state.site.room)
    )
    parts = [f"{_chance_words(chance, found)} {words}" for chance, words in told[:_PARTS]]
    if not viewer.referee and "trap" in found.chances:  # Players do not know what a trap does.
        return Caption(parts, "the trap may kill")
    if "caught" in found.chances:  # Those odds end as the round of blows begins.
        found = sampled(position, orders, focus._replace(until=None), _STEPS, SAMPLES)
    return Caption(parts, _death(found))


def _chances(position: Position, orders: Sequence[Order], focus: Focus, budget: int) -> Chances:
    try:
        return enumerated(position, orders, focus, budget)
    except OutOfReach:
        return sampled(position, orders, focus, _STEPS, SAMPLES)


def _of_a_fight(position: Position, order: Fight) -> Caption:
    """The chance of winning is the whole fight's. The chance of a death is for as much of it as the order plays."""
    focus = focus_of([order])
    whole = sampled(position, [replace(order, to_the_end=True)], focus._replace(through_fight=True), _STEPS, SAMPLES)
    won = f"{_chance_words(whole.chances.get('won', Fraction(0)), whole)} to win"
    return Caption([won], _death(sampled(position, [order], focus, _STEPS, SAMPLES)))


def _worth_telling(found: Chances, focus: Focus, *, knows_what_is_there: bool) -> list[tuple[Fraction, str]]:
    aims = ("lucky_find",) if "lucky_find" in found.chances and "found" not in found.chances else focus.aims
    shown = {aim: _AIMS[aim] for aim in aims}
    shown |= {risk: words for risk, words in _RISKS.items() if risk in found.chances and risk not in shown}
    told = [(found.chances.get(name, Fraction(0)), words) for name, words in shown.items()]
    # What is certain only because an answer is taken to be yes, or a secret to be there, is no news.
    if found.questions or ("found" in aims and not knows_what_is_there):
        return [(chance, words) for chance, words in told if chance < 1]
    return told


def _death(found: Chances) -> str:
    # A sample can miss a rare death, so it rules one out only if nobody was even hurt.
    possible = "death" in found.chances or (found.samples and "harmed" in found.chances)
    return f"{_chance_words(found.chances.get('death', Fraction(0)), found)} death" if possible else ""


def _chance_words(chance: Fraction, found: Chances) -> str:
    """An estimate is given to the nearest 5, and never as certain."""
    if not found.samples:
        return percent(chance)
    nearest = 5 * round(20 * chance)
    return "under 5%" if nearest == 0 else "over 95%" if nearest == 100 else f"about {nearest}%"


def forecast(game: Game, viewer: Viewer) -> str:
    """What three more turns of searching or waiting would bring. It is empty when the party cannot spend them."""
    orders = [Wait(Duration(len(_NTH)))]
    try:
        found = enumerated(position_of(game, orders, viewer), orders, _AHEAD, 2 * QUICK).chances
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
            if when == str(turn) and what not in ("turn", "encounter", "death") and chance == found[f"turn@{turn}"]:
                yield f"{what} on the {nth}"
