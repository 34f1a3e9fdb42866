"""The party's accounts, as the town screen and a player's seat show them. None of it is secret."""

from typing import NamedTuple

from tenfoot.model.coins import GOLD, by_metal, sum_in_words
from tenfoot.model.party import Character
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town import haul
from tenfoot.procedures.town.days import days_served
from tenfoot.procedures.town.purses import PACKS, PARTY_PURSE, coins_held, means, own_purses
from tenfoot.procedures.town.rules import in_town, keeps_accounts
from tenfoot.words import count


class Ware(NamedTuple):
    gear: str
    number: int
    name: str
    price: str


class Valuable(NamedTuple):
    name: str
    worth: str
    """Empty if it is for the referee to say."""
    in_town: bool


class KitLine(NamedTuple):
    gear: str
    held: int
    full: int


class Account(NamedTuple):
    """One character's part."""

    name: str
    dead: bool
    money: str
    """All that is their own, wherever it is. Empty if they have none."""
    health: tuple[int, int] | None
    """What they have, and their full figure."""
    kit: list[KitLine]
    hireling: bool
    wage: str
    days_served: int
    loyalty: int | None

    @property
    def lacks(self) -> list[str]:
        return [count(line.full - line.held, line.gear) for line in self.kit if line.held < line.full]


class TownView(NamedTuple):
    carried: list[str]
    """The coins of each metal."""
    purse: list[str]
    debt: str
    valuables: list[Valuable]
    accounts: list[Account]
    wares: list[Ware]
    usual_wage: str
    coin: str
    """What this game calls its usual coin."""


def town_of(now: Situation) -> TownView | None:
    """None away from town, and for a table that keeps its accounts on paper."""
    if not (in_town(now) and keeps_accounts(now)) or now.state.party.over:
        return None
    party, town = now.state.party, now.rules.town
    return TownView(
        carried=by_metal(coins_held(now, PACKS), town.coin),
        purse=by_metal(coins_held(now, PARTY_PURSE), town.coin),
        debt=_sum(now, now.marked(haul.DEBT)),
        valuables=[Valuable(loot.name, _sum(now, GOLD * loot.value), loot.banked) for loot in party.loot],
        accounts=[account_of(now, one) for one in party.members],
        wares=[
            Ware(gear, number, count(number, gear) if number > 1 else gear, sum_in_words(coppers, town.coin))
            for gear, (coppers, number) in town.price_list().items()
        ],
        usual_wage=_sum(now, town.usual_wage(1)),
        coin=town.coin,
    )


def account_of(now: Situation, who: Character) -> Account:
    rules, figures = now.rules, who.figures
    health = rules.sheet.health
    return Account(
        name=who.name,
        dead=who.dead,
        money=_sum(now, means(now, own_purses(who)) + (0 if who.dead else haul.own_coins(now, who))),
        health=(figures[health], figures[health] + rules.sheet.lost(who, health)) if health in figures else None,
        kit=[KitLine(gear, who.gear.get(gear, 0), who.kit.get(gear, 0)) for gear in who.kit | who.gear],
        hireling=who.hireling,
        wage=_sum(now, rules.town.wage_for(who, 1)) if who.hireling else "",
        days_served=days_served(now, who) if who.hireling else 0,
        loyalty=rules.loyalty.of(now, who) if who.hireling and rules.loyalty.dice else None,
    )


def _sum(now: Situation, coppers: int) -> str:
    return sum_in_words(coppers, now.rules.town.coin) if coppers else ""
