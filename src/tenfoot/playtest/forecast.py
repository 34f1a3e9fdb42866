"""Odds in a few words, quick enough to work out for every action on a screen."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.dice.supposing import OutOfTime
from tenfoot.engine.language.lines import Line
from tenfoot.engine.odds.chances import Chances
from tenfoot.engine.odds.estimation import QUICK_FIGHT, FightChances, SampleSize, sampled, sampled_fight
from tenfoot.engine.odds.outcomes import Focus, focus_of
from tenfoot.engine.odds.position import Position
from tenfoot.engine.odds.setup import GameCopy, orders_of, position_of
from tenfoot.errors import Refused
from tenfoot.model.events import clock, encounters, party
from tenfoot.model.orders import Act, Duration, Fight, Order, Rest, Wait
from tenfoot.model.viewer import Viewer
from tenfoot.playtest.odds import exact_or_sampled
from tenfoot.playtest.time_limit import GiveWay, TimeLimit, carry_on
from tenfoot.views.phrasing import percent

QUICK = 250
"""The branches that a caption is worth. Looking several turns ahead is worth twice as many."""

_SAMPLE = SampleSize(most=100, work=10_000, least=30)
"""For a caption that takes more branches than that."""
_SHARP_FIGHT = SampleSize(most=400, work=40_000, least=100)
"""For a fight's second caption, which follows the quick one."""
_TOO_FEW_PLAYS = 20

_AIMS = {
    "opened": "to open", "found": "to find", "heard": "to hear", "disarmed": "to disarm", "success": "to succeed",
    "peace": "peace", "escaped": "to escape", "won": "to win", "trap": "to fire",
    "lucky_find": "a lucky find",
}  # fmt: skip
_RISKS = {"trap": "trap", "encounter": "encounter", "harmed": "harm", "signs": "signs"}
"""The gravest first."""
_PARTS = 3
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


_GAVE_UP = Caption(["odds gave up"])
_BLOWS = "death is possible"
"""What is true of any round of a fight, with no odds worked out."""


class Forecaster:
    """Tells one viewer's odds in a game. Each caption has a time limit of its own."""

    def __init__(self, game: GameCopy, viewer: Viewer, give_way: GiveWay = carry_on, *, sharp: bool = False) -> None:
        """With `sharp`, a fight is played several times as often."""
        self._game, self._viewer, self._give_way = game, viewer, give_way
        self._fight_size = _SHARP_FIGHT if sharp else QUICK_FIGHT
        self._fights: dict[Fight, FightChances] = {}
        """The button for a round and the one for the whole fight share their plays."""

    def caption(self, line: Line) -> Caption:
        """It is empty unless there are odds worth telling."""
        limit = TimeLimit(self._give_way)
        try:
            orders = orders_of(line)
            position = position_of(self._game, orders, self._viewer)
            if isinstance(orders[0], Fight):
                return self._of_a_fight(position, orders[0], limit)
            return _of_a_line(position, orders, limit)
        except Refused as refusal:
            return Caption([], _BLOWS if refusal.code == "secret" else "")
        except OutOfTime:
            return _GAVE_UP._replace(death=_BLOWS) if isinstance(line.orders[0], Fight) else _GAVE_UP

    def ahead(self) -> str:
        """What three more turns of searching or waiting would bring. It is empty if the party cannot spend them."""
        orders, limit = [Wait(Duration(len(_NTH)))], TimeLimit(self._give_way)
        try:
            position = position_of(self._game, orders, self._viewer)
            found = exact_or_sampled(position, orders, _AHEAD, 2 * QUICK, _SAMPLE, limit)
        except (Refused, OutOfTime):
            return ""
        if _is_too_rough(found):
            return ""
        met = found.chances.get("encounter", Fraction(0))
        if found.samples:  # A sample cannot show that anything is sure.
            news = [f"{_chance_words(met, found)} to meet something"]
        else:
            news = [f"{percent(met)} to meet something" if met else "no encounter", *_sure_things(found.chances)]
        *most, last = news
        return f"Three more turns here: {', '.join(most)}{', and ' if most else ''}{last}."

    def _of_a_fight(self, position: Position, order: Fight, limit: TimeLimit) -> Caption:
        """The chance of winning is the whole fight's. The chance of a death is for as much of it as the order plays."""
        if (fight := replace(order, to_the_end=True)) not in self._fights:
            self._fights[fight] = sampled_fight(position, fight, self._fight_size, limit.for_plays())
        first_round, whole = self._fights[fight]
        if _is_too_rough(whole):
            return _GAVE_UP._replace(death=_BLOWS)
        won = f"{_chance_words(whole.chances.get('won', Fraction(0)), whole)} to win"
        return Caption([won], _death(whole if order.to_the_end else first_round))


def _of_a_line(position: Position, orders: Sequence[Order], limit: TimeLimit) -> Caption:
    # A rest goes on after signs of an encounter, as the turns of the forecast do.
    focus, referee = _AHEAD if isinstance(orders[0], Rest) else focus_of(orders), position.viewer.referee
    found = exact_or_sampled(position, orders, focus, 2 * QUICK if focus is _AHEAD else QUICK, _SAMPLE, limit)
    if _is_too_rough(found):
        return _GAVE_UP
    if isinstance(orders[0], Act) and "success" in found.chances:  # Not every action has a roll.
        focus = focus._replace(aims=("success",))
    told = _worth_telling(
        found, focus, knows_what_is_there=referee and position.atlas.charted(position.state.site.room)
    )
    parts = [f"{_chance_words(chance, found)} {words}" for chance, words in told[:_PARTS]]
    if not referee and "trap" in found.chances:  # Players do not know what a trap does.
        return Caption(parts, "the trap may kill")
    if "caught" in found.chances:  # Those odds end as the round of blows begins.
        found = sampled(position, orders, focus._replace(until=None), _SAMPLE, limit.for_plays())
    return Caption(parts, _BLOWS if _is_too_rough(found) else _death(found))


def _is_too_rough(found: Chances) -> bool:
    """A caption has no room for a margin."""
    return 0 < found.samples < _TOO_FEW_PLAYS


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


def _sure_things(found: dict[str, Fraction]) -> Iterator[str]:
    """What happens on a turn whenever the party gets that far."""
    for turn, nth in enumerate(_NTH, start=1):
        for name, chance in sorted(found.items()):
            what, _, when = name.rpartition("@")
            if when == str(turn) and what not in ("turn", "encounter", "death") and chance == found[f"turn@{turn}"]:
                yield f"{what} on the {nth}"
